//! The screen saver, and so the screen lock, comes as usual unless someone plays with a gamepad.

use arcade_tests::{Gamepad, Home, XServer, keys, wait_until};
use std::time::Duration;

#[test]
fn the_screen_saver_comes_in_the_menu_with_every_lib_open_or_prepared() {
    let server = XServer::start();
    let home = Home::with("witness terminal gl3d sdl2").on(&server).with_virtual_gamepads();
    let tty = home.play("terminal --scale 1");
    let _gamepad = Gamepad::plug(&home, 0);
    tty.wait_for("is player 1");
    tty.send(keys::F3);
    for (opened, lib) in (2..).zip(["gl3d", "sdl2", "terminal"]) {
        assert_eq!(home.wait_for_entry("lib_opened", opened)["lib"], lib);
        server.hasten_screen_saver();
        wait_until(&format!("the screen saver over {lib}"), || server.shows_screen_saver());
        server.press("F3");
    }
}

#[test]
fn a_gamepad_player_gets_no_screen_saver() {
    for lib in ["minifb", "sdl2", "gl3d"] {
        let server = XServer::start();
        let home = Home::with("witness minifb sdl2 gl3d").on(&server).with_virtual_gamepads();
        let _tty = home.play(&format!("{lib} --game witness --scale 1 --sound off"));
        let gamepad = Gamepad::plug(&home, 0);
        server.hasten_screen_saver();
        wait_until("the screen saver", || server.shows_screen_saver());
        crate::witness::wait_for_ticks(&home, 1);
        gamepad.tap("left");
        wait_until(&format!("{lib} to stay awake for longer than the screen saver waits"), || {
            (0..15).all(|_| {
                std::thread::sleep(Duration::from_millis(100));
                !server.shows_screen_saver()
            })
        });
    }
}
