//! These tests cover a core that asks for its picture to be turned.

use super::{Screenshot, WHITE, home_with, install_odd};
use arcade_tests::{XServer, wait_for};

const RED: u32 = 0xff_0000;
const GREEN: u32 = 0xff00;

#[test]
fn the_picture_turns_anticlockwise_by_quarters() {
    let home = home_with("");
    // The core draws red in its top left corner, and green to the right of that.
    for (turns, size, red, green) in [
        (0, (6, 4), (0, 0), (1, 0)),
        (1, (4, 6), (0, 5), (0, 4)),
        (2, (6, 4), (5, 3), (4, 3)),
        (3, (4, 6), (3, 0), (3, 1)),
    ] {
        install_odd(&home, "odd", &format!("-DROTATION={turns}"));
        let shot = Screenshot::of(&home, "--option core=odd --ticks 5 --record run.replay", "");
        assert_eq!(
            (shot.size, shot.row(red.1)[red.0], shot.row(green.1)[green.0]),
            (size, RED, GREEN),
            "{turns}"
        );
        assert_eq!(shot.pixels.iter().filter(|pixel| **pixel == WHITE).count(), 2);
        home.json("replay run.replay");
    }
}

#[test]
fn a_state_holds_the_rotation_of_its_moment() {
    let home = home_with("");
    install_odd(&home, "odd", "-DROTATION=1 -DROTATES_AT=20");
    let size = |ticks| Screenshot::of(&home, &format!("--option core=odd --ticks {ticks}"), "").size;
    assert_eq!([size(20), size(21)], [(6, 4), (4, 6)]);
    let (_, found) = crate::check::findings(&home, "retro --option core=odd");
    let finding = found.iter().find(|finding| finding["check"] == "save-load").unwrap();
    assert_eq!(finding["status"], "passed", "{finding}");
}

#[test]
fn a_released_replay_verifies_on_a_core_whose_rotation_was_ignored_then() {
    let home = home_with("");
    install_odd(&home, "odd", "-DROTATION=1");
    crate::formats::install(&home, "1/odd.replay", "odd.replay");
    assert_eq!(home.json("replay odd.replay")["checksum"], "a02e1ac6c7f1387e");
}

#[test]
fn the_aspect_that_a_core_gives_is_that_of_the_turned_picture() {
    let server = XServer::start();
    let home = home_with("sdl2").on(&server);
    install_odd(&home, "odd", "-DROTATION=3");
    let _tty = home.play("sdl2 --game retro --option core=odd --option odd_habit=changes --sound off");
    let window = server.window();
    window.resize((480, 400));
    // The picture has 8x12 pixels once it is turned, and must show three times as wide as high.
    let red = || window.picture().extent_of(RED);
    let is_right =
        |[x, _, width, height]: &[_; 4]| *x > 400 && (56..=60).contains(width) && (12..=14).contains(height);
    wait_for(|| format!("a wide pixel on the right, not {:?}", red()), || red().filter(is_right));
}
