use super::harness::Harness;
use super::online::in_a_match;
use super::replay::watching;
use crate::app::LibEvent;
use arcade_api::abi::WindowFlags;
use arcade_api::{Event, EventKind, GamepadButton, Key};

const WAITING: &str = "Click here or press a key";
/// The countdown after a swap or an absence has so many ticks.
const COUNTDOWN: u32 = 90;

fn focus(has_it: bool) -> Event {
    Event::new(EventKind::FOCUS, has_it.into())
}

fn hidden(is_it: bool) -> Event {
    Event::new(EventKind::HIDDEN, is_it.into())
}

fn swap(arcade: &mut Harness, to_terminal: bool) {
    arcade.function_key(3);
    arcade.output.has_terminal = to_terminal;
    arcade.open_lib();
}

fn tap_gamepad(arcade: &mut Harness) {
    arcade.send_gamepad(Event::gamepad_plug(7, true));
    for down in [true, false] {
        arcade.send_gamepad(Event::gamepad_button(7, GamepadButton::UP, down));
    }
}

fn keeps_awake(arcade: &Harness) -> bool {
    arcade.app.window_flags().has(WindowFlags::KEEP_AWAKE)
}

#[track_caller]
fn assert_waits(arcade: &mut Harness) {
    arcade.tick(300);
    arcade.assert_shows(WAITING);
    arcade.assert_shows("tick 1,");
    assert_eq!(arcade.app.tick_rate(), None);
}

#[track_caller]
fn assert_goes_on_after_a_countdown(arcade: &mut Harness) {
    for _ in 0..COUNTDOWN {
        assert!(!arcade.shows(WAITING));
        arcade.tick(1);
    }
    arcade.assert_shows("tick 1,");
    arcade.tick(1);
    arcade.assert_shows("tick 2,");
}

#[test]
fn a_game_waits_without_the_focus_or_minimised_until_any_sign_of_the_player() {
    let (key, click) = (Event::new(EventKind::KEY_DOWN, 'q'.into()), Event::new(EventKind::MOUSE_DOWN, 0));
    for (leave, come_back) in [
        (focus(false), focus(true)),
        (hidden(true), hidden(false)),
        (focus(false), key),
        (focus(false), click),
    ] {
        let mut arcade = Harness::in_game();
        arcade.send(leave);
        arcade.send(Event::new(EventKind::MOUSE_MOVE, 0));
        assert_waits(&mut arcade);
        arcade.send(come_back);
        assert_goes_on_after_a_countdown(&mut arcade);
    }
}

#[test]
fn a_gamepad_that_is_used_in_another_window_does_not_start_the_game_again() {
    let mut arcade = Harness::in_game();
    arcade.send(focus(false));
    tap_gamepad(&mut arcade);
    assert_waits(&mut arcade);
    assert!(!keeps_awake(&arcade));
}

#[test]
fn the_pause_menu_stays_when_the_player_comes_back() {
    let mut arcade = Harness::in_game();
    arcade.press(Key::ESCAPE);
    [false, true].into_iter().for_each(|has_it| arcade.send(focus(has_it)));
    arcade.assert_shows("Resume");
}

#[test]
fn after_a_window_a_silent_terminal_waits_for_its_focus_a_key_or_a_gamepad() {
    let signs: [fn(&mut Harness); 3] = [|it| it.send(focus(true)), |it| it.press(Key::UP), tap_gamepad];
    for sign in signs {
        let mut arcade = Harness::in_game();
        swap(&mut arcade, true);
        assert_waits(&mut arcade);
        sign(&mut arcade);
        assert_goes_on_after_a_countdown(&mut arcade);
    }
}

#[test]
fn a_swap_within_the_terminal_or_to_a_window_that_tells_nothing_goes_on() {
    for to_terminal in [true, false] {
        let mut arcade = Harness::in_game();
        swap(&mut arcade, true);
        swap(&mut arcade, to_terminal);
        assert_goes_on_after_a_countdown(&mut arcade);
    }
}

#[test]
fn a_terminal_goes_on_after_a_lib_that_never_had_the_focus() {
    let mut arcade = Harness::in_game();
    swap(&mut arcade, true);
    swap(&mut arcade, false);
    arcade.lib_event(LibEvent::Failed("it broke".into()));
    arcade.output.has_terminal = true;
    arcade.open_lib();
    assert_goes_on_after_a_countdown(&mut arcade);
}

#[test]
fn the_focus_passing_between_two_windows_never_shows_a_pause() {
    let mut arcade = Harness::in_game();
    arcade.function_key(3);
    arcade.send(focus(false));
    assert!(!arcade.shows(WAITING));
    arcade.open_lib();
    for event in [Event::new(EventKind::AWAITS_FOCUS, 0), focus(true), focus(false), focus(true)] {
        arcade.send(event);
        assert!(!arcade.shows(WAITING));
    }
    assert_goes_on_after_a_countdown(&mut arcade);
}

#[test]
fn a_window_that_never_gets_the_focus_waits_and_a_gamepad_can_start_it() {
    let mut arcade = Harness::in_game();
    swap(&mut arcade, false);
    arcade.send(Event::new(EventKind::AWAITS_FOCUS, 0));
    assert_waits(&mut arcade);
    tap_gamepad(&mut arcade);
    assert_goes_on_after_a_countdown(&mut arcade);
}

#[test]
fn a_replay_goes_on_beside_another_window_and_keeps_the_screen_awake_until_it_is_hidden_or_over() {
    let mut arcade = watching();
    arcade.send(focus(false));
    arcade.tick(5);
    assert!(keeps_awake(&arcade));
    arcade.send(hidden(true));
    arcade.tick(5);
    assert!(!keeps_awake(&arcade));
    arcade.send(hidden(false));
    arcade.tick(5);
    arcade.assert_shows("tick 10,");
    arcade.tick(600);
    assert!(!keeps_awake(&arcade));
}

#[test]
fn a_network_match_goes_on_while_minimised() {
    let (mut host, _guest) = in_a_match();
    [focus(false), hidden(true)].into_iter().for_each(|event| host.send(event));
    assert!(host.app.tick_rate().is_some() && !host.shows(WAITING));
}

#[test]
fn a_gamepad_keeps_the_screen_awake_for_minutes_in_a_game_and_briefly_elsewhere() {
    for (mut arcade, seconds) in [(Harness::in_game(), 300), (Harness::in_menu(), 30)] {
        arcade.press(Key::UP);
        assert!(!keeps_awake(&arcade));
        tap_gamepad(&mut arcade);
        arcade.wait(seconds - 1);
        assert!(keeps_awake(&arcade));
        arcade.wait(1);
        assert!(!keeps_awake(&arcade));
    }
}
