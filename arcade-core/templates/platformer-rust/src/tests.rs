//! These tests play the game with a stand-in for the arcade.

use super::*;
use arcade_api::Standalone;

#[test]
fn running_and_jumping_leads_through_every_level() {
    let mut run = Standalone::<Platformer>::demo(1, "classic").unwrap();
    run.run(3000);
    assert_eq!((run.outcome(), run.game.lives), (Outcome::WON, 3));
}

#[test]
fn the_flag_opens_the_next_level_for_later_runs() {
    let mut run = Standalone::<Platformer>::new(1, "classic").unwrap();
    run.tap(Buttons::RIGHT | Buttons::START);
    run.tick();
    assert_eq!(run.game.level, 0);
    (run.game.fox.x, run.game.fox.y) = (run.game.flag.x, run.game.flag.y);
    run.tick();

    run.restart(2, "classic").unwrap();
    run.tap(Buttons::RIGHT);
    run.tick();
    assert_eq!((run.game.on_title, run.game.level), (true, 1));
}
