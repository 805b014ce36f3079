use super::harness::Harness;
use arcade_api::Key;

/// Returns an arcade at the start of a replay of 602 ticks.
pub(super) fn watching() -> Harness {
    let mut arcade = Harness::in_game();
    arcade.play(Key::SPACE);
    arcade.tick(599);
    arcade.play(Key::LEFT);
    arcade.function_key(9);
    arcade.press(Key::UP);
    arcade.press(Key::ENTER);
    arcade.assert_shows("0:00 / 0:10");
    arcade
}

#[test]
fn a_replay_pauses_speeds_up_and_starts_again_from_its_end() {
    let mut arcade = watching();
    arcade.tick(5);
    arcade.press(Key::SPACE);
    arcade.tick(5);
    arcade.assert_shows("tick 5, score 10.");
    arcade.press(Key::SPACE);
    arcade.press(Key::UP);
    arcade.tick(5);
    arcade.assert_shows("tick 15,");
    arcade.tick(300);
    arcade.assert_shows("tick 602,");
    arcade.press(Key::SPACE);
    arcade.assert_shows("tick 0,");
}

#[test]
fn a_seek_goes_only_as_far_as_each_frame_has_time_for() {
    let mut arcade = watching();
    arcade.press(Key::RIGHT);
    arcade.app.tick(1, &|| false);
    arcade.assert_shows("tick 1,");
    arcade.tick(1);
    arcade.assert_shows("tick 300,");
}
