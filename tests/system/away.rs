//! A game waits while its player is in another window.

use crate::witness::{self, wait_for_ticks, wait_until_still};
use arcade_tests::{ChildGuard, Home, XServer, keys, wait_for};

#[test]
fn a_game_waits_while_its_window_lacks_the_focus_or_is_minimised() {
    let server = XServer::start().with_a_window_manager();
    let elsewhere = Home::with("").on(&server);
    let _xterm = ChildGuard::start(&mut elsewhere.command("xterm -T other -e sleep 600"));
    let other = wait_for(|| "xterm".to_owned(), || server.windows("other").pop());
    for lib in ["minifb", "sdl2", "gl3d"] {
        let home = Home::with(&format!("witness {lib}")).on(&server);
        let mut tty = home.play("--game witness --scale 1 --sound off");
        home.wait_for_entry("lib_opened", 1);
        let window = server.window();
        for (target, command) in [(other, "windowactivate"), (window, "windowminimize")] {
            server.press("Return");
            wait_for_ticks(&home, 1);
            target.command(command);
            wait_until_still(&home);
            window.command("windowactivate");
            wait_for_ticks(&home, 1);
        }
        server.press("ctrl+c");
        assert_eq!(tty.wait_for_exit(), Some(0), "{lib}");
    }
}

#[test]
fn swaps_between_windows_go_on_by_themselves_and_one_to_a_silent_terminal_waits() {
    let server = XServer::start().with_a_window_manager();
    let home = Home::with("witness terminal gl3d minifb sdl2").on(&server);
    let tty = witness::start(&home, "--scale 1 --sound off");
    tty.send(keys::F3);
    for opened in 2..5 {
        home.wait_for_entry("lib_opened", opened);
        wait_for_ticks(&home, 2);
        server.press("F3");
    }
    tty.wait_for("Click here or press a key");
    assert_eq!(home.wait_for_entry("lib_opened", 5)["tick"], witness::ticks(&home).len());
    tty.send(keys::FOCUS_IN);
    witness::wait_until_running(&tty);
    tty.send(keys::FOCUS_OUT);
    tty.wait_for("Click here or press a key");
}

#[test]
fn demos_scripts_and_counted_runs_need_no_focus() {
    let home = Home::with("witness terminal");
    home.write("script", "5 a\n");
    for options in ["--demo", "--input script", "--ticks 6000"] {
        let tty = home.play(&format!("terminal --game witness {options}"));
        tty.wait_for("Start now");
        tty.send(&[keys::ENTER, keys::FOCUS_OUT].concat());
        wait_for(|| tty.text(), || witness::shown_tick(&tty).filter(|tick| *tick > 10));
    }
}
