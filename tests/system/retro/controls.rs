//! These tests cover where a gamepad's face buttons are for a core.

use super::home_with;
use super::interactive::{quit, start, wait_for_square};
use arcade_api::GamepadButton;
use arcade_tests::{Gamepad, Home, PageClient, Tty};

fn plug<'a>(home: &'a Home, tty: &Tty) -> Gamepad<'a> {
    let gamepad = Gamepad::plug(home, 0);
    tty.wait_for("is player 1");
    gamepad
}

/// Returns the gamepad's buttons that the help gives for the game's A and B.
fn help_for_a_and_b(tty: &Tty, gamepad: &Gamepad) -> String {
    gamepad.tap("back+y");
    tty.wait_for("P1 A, B");
    let text = tty.text();
    let words: Vec<_> = text.split_once("P1 A, B").unwrap().0.split_whitespace().collect();
    words[words.len() - 2..].join(" ")
}

#[test]
fn the_right_button_is_a_in_the_game_and_the_bottom_one_in_menus() {
    let home = home_with("terminal sdl2").with_virtual_gamepads();
    let tty = start(&home, "");
    let gamepad = plug(&home, &tty);
    tty.wait_for("INSERT A CARTRIDGE");
    gamepad.tap("a");
    tty.wait_for("a.gba");
    // The last three entries are a.gb, a.gba and a.nes.
    gamepad.tap("rb up up");
    gamepad.tap("a");
    wait_for_square(&tty, 0);
    gamepad.tap("b");
    wait_for_square(&tty, 8);
    assert_eq!(help_for_a_and_b(&tty, &gamepad), "B A");
}

#[test]
fn a_binding_that_the_user_has_saved_means_what_it_says() {
    let home = home_with("terminal sdl2").with_virtual_gamepads();
    home.write(".config/arcade/settings.json", r#"{"gamepad": {"a": "A"}}"#);
    let tty = start(&home, "a.gb");
    let gamepad = plug(&home, &tty);
    wait_for_square(&tty, 0);
    gamepad.tap("a");
    wait_for_square(&tty, 8);
    assert_eq!(help_for_a_and_b(&tty, &gamepad), "A B");
}

#[test]
fn a_guest_is_the_second_player_of_a_console() {
    let home = home_with("terminal web");
    let (tty, link) = crate::web::share(&home, "--game retro --content a.nes --record run.replay");
    let mut guest = PageClient::join(&link, "Ann");
    assert_eq!(guest.get_pad(|| tty.send("y")), 2);
    let is_green =
        || matches!(tty.screen().cell(12, 40).unwrap().bgcolor(), vt100::Color::Rgb(r, g, b) if g > r.max(b));
    assert!(!is_green());
    guest.hold(&[GamepadButton::START.0]);
    guest.receive_until(|_| is_green());
    quit(tty);
    home.json("replay run.replay");
}
