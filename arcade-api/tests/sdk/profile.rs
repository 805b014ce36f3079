//! The profile under `Standalone`.

use arcade_api::{Standalone, prelude::*};

/// Unlocks the next level in each tick, and quits once it has five.
struct Climber {
    first: u32,
}

impl Game for Climber {
    const INFO: GameInfo = GameInfo::new("climber", "").with_profile();

    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { first: setup.profile("unlocked") })
    }

    fn tick(&mut self, _: &Input, cx: &mut Context) {
        cx.update_profile("unlocked", |unlocked: &mut u32| *unlocked += 1);
        if cx.profile::<u32>("unlocked") == 5 {
            cx.quit_to_menu();
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn it_lasts_through_a_restart_and_a_value_of_another_type_gives_a_warning() {
    let mut run = Standalone::<Climber>::new(0, "").unwrap();
    run.run(100);
    assert_eq!((run.game.first, run.profile::<u32>("unlocked"), run.outcome()), (0, 5, Outcome::QUIT));
    run.restart(0, "").unwrap();
    assert_eq!((run.game.first, run.take_warnings()), (5, vec![]));

    run.set_profile("unlocked", "all");
    run.tick();
    assert_eq!(run.profile::<u32>("unlocked"), 1);
    assert!(run.take_warnings()[0].starts_with("the profile's \"unlocked\": invalid type"));
}
