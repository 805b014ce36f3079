use super::harness::{Harness, catalog};
use arcade_api::Key;

fn with_many_games() -> Harness {
    let (mut arcade, mut catalog) = (Harness::in_menu(), catalog());
    let copy = |number| {
        let mut game = catalog.games[0].clone();
        (game.info.id, game.info.name) = (format!("game-{number:02}"), format!("Game {number:02}"));
        game
    };
    let copies: Vec<_> = (1..=20).map(copy).collect();
    catalog.games.splice(1..1, copies);
    arcade.app.set_catalog(catalog);
    arcade
}

#[test]
fn a_click_never_scrolls_the_games_so_a_double_click_starts_the_one_under_it() {
    for (steps, name) in [(0, "Game 07"), (15, "Game 08"), (15, "Game 14")] {
        let mut arcade = with_many_games();
        (0..steps).for_each(|_| arcade.press(Key::DOWN));
        let click = arcade.click_at(name);
        arcade.send(click);
        assert_eq!(arcade.click_at(name), click);
        arcade.send(click);
        assert_eq!(arcade.app.cx.selection.game().unwrap().info.name, name);
        arcade.assert_shows("Start now");
    }
}

#[test]
fn the_second_half_of_a_double_click_does_not_land_on_what_the_first_has_opened() {
    let mut arcade = Harness::in_game();
    arcade.press(Key::ESCAPE);
    let click = arcade.click_at("Screenshot");
    let taken =
        |arcade: &mut Harness| arcade.effects().iter().filter(|effect| *effect == "sound select").count();
    arcade.send(click);
    arcade.send(click);
    assert_eq!(taken(&mut arcade), 1);
    arcade.send(click);
    arcade.tick(30);
    arcade.send(click);
    assert_eq!(taken(&mut arcade), 2);
}
