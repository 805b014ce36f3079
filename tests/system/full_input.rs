//! These tests cover modifier keys, the captured mouse, sticks and a claimed keyboard, with a game in C.

use crate::project::compile_plugin;
use crate::witness::printed;
use arcade_tests::{ChildGuard, Gamepad, Home, Peer, XServer, wait_for, wait_until};
use std::process::Stdio;

fn home(libs: &str) -> Home {
    let home = Home::with(libs);
    compile_plugin(&home, "tests/fixtures/shooter.c", "");
    home
}

#[track_caller]
fn wait_until_seen(home: &Home, text: &str) {
    let is_seen = || printed(home, "sees").pop().filter(|line| line.contains(text));
    wait_for(|| format!("{text:?}; so far {:#?}", printed(home, "sees")), is_seen);
}

#[track_caller]
fn assert_verifies(home: &Home) {
    let checksum = &home.wait_for_entry("quit", 1)["checksum"];
    assert_eq!(&home.json("replay run.replay")["checksum"], checksum);
}

fn hold_modifiers(server: &XServer, home: &Home) {
    for (keys, seen) in [
        ("keydown Control_L", "-C----"),
        ("keydown Left keydown Shift_R", "SC-<--"),
        ("keyup Left keyup Control_L keyup Shift_R keydown Alt_L", "--A---"),
        ("keyup Alt_L keydown F1", "----F-"),
        ("keyup F1", "------"),
    ] {
        server.run(&format!("xdotool {keys}"));
        wait_until_seen(home, seen);
    }
}

fn a_window_gives_all_of_it(lib: &str) {
    let server = XServer::start();
    let home = home(&format!("{lib} terminal")).on(&server);
    let tty = home.play(&format!("{lib} --game shooter --sound off --gamepads off --record run.replay"));
    home.wait_for_entry("lib_opened", 1);
    server.window();
    let wait_for_grab =
        |is_grabbed| wait_until("the grab to change", || server.is_pointer_grabbed() == is_grabbed);
    wait_for_grab(true);
    hold_modifiers(&server, &home);
    // Together these go further than the screen is wide.
    for step in 1..=9 {
        server.run("xdotool mousemove_relative -- 200 -10");
        wait_until_seen(&home, &format!("turned {} {} ", step * 200, step * -10));
    }
    server.run("xdotool mousedown 3");
    wait_until_seen(&home, "-----*");
    server.run("xdotool mouseup 3");
    for is_grabbed in [false, true] {
        server.press("m");
        wait_for_grab(is_grabbed);
    }

    server.run("xdotool keydown Shift_L");
    wait_until_seen(&home, "S-----");
    let _other = ChildGuard::start(home.command("xterm -T other -e cat").stderr(Stdio::null()));
    wait_for(|| "the other window".to_owned(), || server.windows("other").pop()).focus();
    wait_for_grab(false);
    server.run("xdotool keyup Shift_L");
    server.window();
    wait_for_grab(true);
    wait_until_seen(&home, "down ------ turned 1800 -90 ");

    server.run("xdotool keydown Escape");
    wait_for_grab(false);
    server.run("xdotool keyup Escape key F3");
    tty.wait_for("PAUSED");
    tty.send("\x03");
    assert_verifies(&home);
}

#[test]
fn sdl2_gives_modifiers_and_a_captured_mouse_and_lets_go() {
    a_window_gives_all_of_it("sdl2");
}

#[test]
fn minifb_gives_modifiers_and_a_captured_mouse_and_lets_go() {
    a_window_gives_all_of_it("minifb");
}

#[test]
fn gl3d_gives_modifiers_and_a_captured_mouse_and_its_camera_keeps_none() {
    a_window_gives_all_of_it("gl3d");
}

#[test]
fn xterm_and_kitty_give_modifiers_by_themselves() {
    for terminal in ["xterm", "kitty --config NONE -o initial_window_width=900 -o initial_window_height=500"]
    {
        let server = XServer::start();
        let home = home("terminal").on(&server);
        let line = format!("{terminal} -T arcade -e ./arcade terminal --game shooter --sound off --log log");
        let _terminal = ChildGuard::start(home.command(&line).stderr(Stdio::null()));
        server.window();
        wait_until_seen(&home, "------");
        // The first key shows which window is the terminal's, and that kitty reports releases.
        for (keys, seen) in [("keydown Left", "---<--"), ("keyup Left", "------")] {
            server.run(&format!("xdotool {keys}"));
            wait_until_seen(&home, seen);
        }
        for (keys, seen) in
            [("keydown Control_L keydown Alt_L", "-CA---"), ("keyup Control_L keyup Alt_L", "------")]
        {
            server.run(&format!("xdotool {keys}"));
            wait_until_seen(&home, seen);
        }
    }
}

#[test]
fn a_plain_terminal_has_stand_ins_and_a_gamepad_is_analog() {
    let home = home("terminal sdl2").with_virtual_gamepads();
    home.write(".config/arcade/settings.json", r#"{"dead_zone": 20}"#);
    let tty = home.play("terminal --game shooter --sound off --record run.replay");
    tty.wait_for("down ------");
    tty.send("\x1b[1;5D\x1b[<35;10;10M\x1b[<35;13;9M");
    wait_until_seen(&home, "down ------ turned 24 -16 stick 0 0");
    assert!(
        printed(&home, "sees")[1].contains("-C-<--") && printed(&home, "sees")[1].contains("stick -32767 0")
    );

    let gamepad = Gamepad::plug(&home, 0);
    tty.wait_for("is player 1");
    gamepad.tilt(0, 60);
    gamepad.pull_left_trigger(true);
    wait_until_seen(&home, "stick 0 16383 trigger 32767.");
    gamepad.tap("back+start");
    tty.wait_for("PAUSED");
    gamepad.tap("b");
    tty.wait_until_gone("PAUSED");
    tty.send(&"\x1b".repeat(6));
    tty.wait_for("PAUSED");
    tty.send("\x03");
    assert_verifies(&home);
}

#[test]
fn a_script_gives_all_of_it_and_the_check_passes() {
    let home = home("");
    home.write("script", "5-600 key ctrl\n10-19 mouse 3 -1\n20 key m\n30 mouse 99 99\n9-600 stick left 50 0\n9-600 trigger left 100");
    let play = "run shooter --ticks 600 --input script --record run.replay";
    let shown = home.run(&format!("{play} --text")).stdout;
    assert!(shown.contains("down -C---- turned 30 -10 stick 16383 0 trigger 32767."), "{shown}");
    assert_eq!(home.json(play)["checksum"], home.json("replay run.replay")["checksum"]);
    assert!(home.path("run.replay").metadata().unwrap().len() < 600, "what is held is stored once");
    home.json("check lib/compiled.so");
}

#[test]
fn a_network_match_carries_the_pads_and_nothing_else() {
    let [ann, bob] = [home(""), home("")];
    ann.write("pads", "5-50 left\np2 1 a");
    ann.write("script", "5-50 left\n5-50 key ctrl\n5-50 mouse 1 1\n5-50 stick left 10 10");
    bob.write("script", "p2 1 a\n9-20 key alt");
    let game = "shooter --mode duel --seed 1 --ticks 60";
    let (host, address) = Peer::host(&ann, &format!("{game} --input script --fast"));
    let guest = Peer::join(&bob, address, "--input script --fast");
    let offline = ann.json(&format!("run {game} --input pads"));
    assert_eq!([guest.summary(), host.summary()], [offline.clone(), offline]);
}
