//! These helpers run a script as its author does.

use arcade_tests::{Home, Tty, keys};

/// With this, a game starts and goes on with no countdown.
pub const AT_ONCE: &str = "arcade.game { own_opening = true, no_countdown = true } ";
/// This is a press and a release of Space in the kitty keyboard protocol.
pub const TAP: &str = "\x1b[32u\x1b[32;1:3u";

pub fn home() -> Home {
    Home::with("terminal").with_lua()
}

/// Returns the lines that a game prints in a run which goes well.
#[track_caller]
pub fn printed(home: &Home, game_and_options: &str) -> Vec<String> {
    let run = home.run(&format!("run {game_and_options}"));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stderr
        .lines()
        .map(|line| line.split_once("] ").unwrap_or_else(|| panic!("{line}")).1.to_owned())
        .collect()
}

pub fn quit(mut tty: Tty) {
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
}
