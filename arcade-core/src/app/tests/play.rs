use super::harness::Harness;
use arcade_api::{Event, EventFlags, EventKind, GamepadButton, Key};
use std::time::Instant;

#[test]
fn no_tick_is_played_during_the_opening_countdown() {
    let mut arcade = Harness::in_menu();
    arcade.press(Key::ENTER);
    arcade.tick(144);
    arcade.assert_shows("tick 0,");
    assert_eq!(arcade.effects()[2..], ["sound count", "sound count", "sound count", "sound go"]);
    arcade.tick(1);
    arcade.assert_shows("tick 1,");
}

#[test]
fn time_stands_still_under_the_pause_menu_and_in_a_terminal_that_is_too_small() {
    let mut arcade = Harness::in_game();
    arcade.press(Key::ESCAPE);
    assert_eq!(arcade.app.tick_rate(), None);
    arcade.tick(10);
    arcade.press(Key::ESCAPE);
    arcade.tick(48 + 2);
    arcade.assert_shows("tick 3,");

    arcade.output.room = Some((320, 160));
    arcade.send(Event::new(EventKind::RESIZE, 0).at(320, 160));
    arcade.assert_shows("Too small");
    assert_eq!(arcade.app.tick_rate(), None);
}

#[test]
fn the_ranking_ignores_keys_at_first_and_its_score_is_in_the_menu() {
    let mut arcade = Harness::in_game();
    arcade.play(Key::SPACE);
    arcade.play(Key::LEFT);
    arcade.assert_shows("New record: 10");
    arcade.tick(30);
    arcade.press(Key::ENTER);
    arcade.assert_shows("GAME OVER");
    arcade.tick(10);
    arcade.press(Key::ENTER);
    arcade.assert_shows("tick 0, score 0.");
    arcade.function_key(9);
    assert!(
        arcade.text().lines().any(|line| line.contains("Ann") && line.contains("10")),
        "{}",
        arcade.text()
    );
}

#[test]
fn a_saved_state_loads_in_the_game_and_from_the_menu() {
    let mut arcade = Harness::in_game();
    arcade.play(Key::SPACE);
    arcade.function_key(6);
    arcade.assert_shows("Saved.");
    arcade.play(Key::SPACE);
    arcade.function_key(7);
    arcade.assert_shows("tick 2, score 10.");
    arcade.function_key(9);
    arcade.function_key(7);
    arcade.assert_shows("tick 2, score 10.");
}

#[test]
fn rewind_goes_back_three_ticks_a_frame_until_its_key_comes_up() {
    let mut arcade = Harness::in_game();
    arcade.tick(99);
    arcade.send(Event::key(Key::BACKSPACE, true, EventFlags::default()));
    arcade.tick(10);
    arcade.assert_shows("◀◀");
    arcade.send(Event::key(Key::BACKSPACE, false, EventFlags::default()));
    arcade.tick(5);
    arcade.assert_shows("tick 67,");
    assert!(!arcade.shows("◀◀"));
}

#[test]
fn a_run_that_is_quit_is_offered_at_the_next_launch() {
    let mut arcade = Harness::in_game();
    arcade.play(Key::SPACE);
    let mut arcade = arcade.relaunched();
    arcade.assert_shows("with 10 points");
    arcade.press(Key::ENTER);
    arcade.assert_shows("tick 2, score 10.");
}

#[test]
fn a_game_that_fails_can_be_resumed_from_two_seconds_before() {
    let mut arcade = Harness::in_game();
    arcade.tick(199);
    arcade.play(Key::RIGHT);
    arcade.assert_shows("Counter has stopped");
    arcade.tick(40);
    arcade.click("Resume from just before");
    arcade.assert_shows("tick 80,");
}

#[test]
fn unplugging_a_gamepad_that_is_in_use_pauses() {
    let mut arcade = Harness::in_game();
    for event in [Event::gamepad_plug(7, true), Event::gamepad_button(7, GamepadButton::A, true)] {
        arcade.app.handle_gamepad(event, "Pad", Instant::now());
    }
    arcade.tick(1);
    arcade.assert_shows("score 10.");
    arcade.app.handle_gamepad(Event::gamepad_plug(7, false), "", Instant::now());
    arcade.assert_shows("PAUSED");
}

#[test]
fn the_offer_to_continue_stays_with_its_game_while_that_is_rebuilt() {
    let mut arcade = Harness::in_game();
    arcade.play(Key::SPACE);
    let (mut arcade, mut without_it) = (arcade.relaunched(), super::harness::catalog());
    without_it.games.remove(0);
    arcade.app.set_catalog(without_it);
    arcade.app.set_catalog(super::harness::catalog());
    arcade.press(Key::ENTER);
    arcade.assert_shows("tick 2, score 10.");
}
