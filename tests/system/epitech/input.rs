//! The events that a game is given. Each is printed as its type, action and key.

use super::{figure, home, play, run};
use crate::witness::printed;
use arcade_tests::{Gamepad, Home, keys, wait_until};

fn events(home: &Home) -> Vec<String> {
    printed(home, "event").iter().map(|event| event.trim_end_matches(" at 0 0 by 0 0").to_owned()).collect()
}

#[test]
fn keys_have_the_interfaces_numbers() {
    let home = home("", "");
    let keys = [
        ("a", 0),
        ("z", 25),
        ("9", 35),
        ("left", 36),
        ("down", 39),
        ("enter", 41),
        ("ctrl", 43),
        ("shift", 47),
    ];
    let more = [("tab", 50), ("end", 55), ("f11", 66), ("/", 70), ("=", 97), ("delete", 98)];
    let all = [&keys[..], &more].concat();
    let script: Vec<_> = (1..).zip(&all).map(|(turn, (key, _))| format!("{} key {key}", 3 * turn)).collect();
    assert_eq!(run(&home, &script.join(", "), "--ticks 60").stderr, "");
    let expected: Vec<_> =
        all.iter().flat_map(|(_, code)| [format!("0 0 {code}"), format!("0 1 {code}")]).collect();
    assert_eq!(events(&home), expected);

    run(&home, "3 key a", "--ticks 9 --option releases=off");
    assert_eq!(events(&home), ["0 0 0"]);
    assert!(run(&home, "", "--option releases=never").stderr.contains("it can be on or off"));
}

#[test]
fn a_held_button_repeats_its_key() {
    let home = home("", "");
    run(&home, "10-28 right", "--ticks 40");
    assert_eq!(events(&home), ["0 0 37", "0 0 37", "0 0 37", "0 1 37"]);
}

#[test]
fn a_key_that_is_bound_to_a_button_arrives_once_and_as_itself() {
    let home = home("terminal", "");
    let tty = play(&home, "");
    for (key, count) in [("w", 2), (keys::UP, 4)] {
        tty.send(key);
        wait_until("its release", || events(&home).len() == count);
    }
    assert_eq!(events(&home), ["0 0 22", "0 1 22", "0 0 38", "0 1 38"]);
}

#[test]
fn the_mouse_has_its_place_and_clicks_the_component_beneath_it() {
    let home = home("terminal", "");
    let tty = play(&home, "");
    tty.click_on("oo");
    tty.click_on("clicks 0");
    tty.wait_for("clicks 1");
    tty.send("\x1b[<64;65;13M");
    wait_until("the wheel", || events(&home).iter().any(|event| event.starts_with("1 0 3 ")));
    let pressed =
        |place: &str| events(&home).iter().any(|event| event.starts_with(&format!("1 0 0 at {place}")));
    assert!(pressed("324 200") && pressed("516 200"), "{:?}", events(&home));
    assert!(events(&home).iter().any(|event| event.ends_with("by 192 0")), "{:?}", events(&home));
    assert_eq!(figure(&tty.text(), "clicks"), 1);
}

#[test]
fn a_gamepad_gives_its_own_events_and_presses_keys() {
    let home = home("terminal sdl2", "").with_virtual_gamepads();
    let tty = play(&home, "");
    let gamepad = Gamepad::plug(&home, 0);
    let wait_for =
        |start: &str| wait_until(start, || events(&home).iter().any(|event| event.starts_with(start)));
    wait_for("3 3 -1");
    gamepad.tap("a");
    ["2 0 0", "2 1 0", "0 0 40", "0 1 40"].into_iter().for_each(wait_for);
    tty.wait_for("@@");
    gamepad.tilt(0, 100);
    ["3 2 -1 at 0 1 by 0 1", "0 0 39"].into_iter().for_each(wait_for);
}
