//! These tests cover what reaches a game from keys and the mouse.

use crate::witness::{self, printed, wait_until_printed};
use arcade_tests::{Home, Tty, Window, XServer, keys};

const WINDOW_LIBS: [&str; 2] = ["minifb", "sdl2"];

fn start_in_a_window<'a>(home: &Home, server: &'a XServer, arguments: &str) -> (Tty, Window<'a>) {
    let tty = home.play(&format!("{arguments} --game witness"));
    home.wait_for_entry("lib_opened", 1);
    let window = server.window();
    server.press("Return");
    witness::wait_for_ticks(home, 1);
    (tty, window)
}

#[test]
fn in_a_plain_terminal_each_tap_counts_in_order_and_a_release_is_made_up() {
    let home = Home::with("witness terminal");
    let tty = witness::start(&home, "");
    tty.send(&[keys::UP, keys::LEFT, " ", " "].concat());
    wait_until_printed(&home, "press", &["p1 up", "p1 left", "p1 a", "p1 a"]);
    wait_until_printed(&home, "release", &["p1 up", "p1 left", "p1 a"]);
}

#[test]
fn with_the_kitty_protocol_a_press_with_its_release_counts_once_and_a_key_stays_held() {
    let home = Home::with("witness terminal");
    let tty = witness::start(&home, "");
    tty.send("\x1b[32;1:1u\x1b[32;1:3u");
    wait_until_printed(&home, "release", &["p1 a"]);
    tty.send("\x1b[1;1:1A\x1b[1;1:2A\x1b[1;1:2A");
    witness::wait_for_ticks(&home, 40);
    assert_eq!(printed(&home, "release"), ["p1 a"]);
    tty.send("\x1b[1;1:3A");
    wait_until_printed(&home, "release", &["p1 a", "p1 up"]);
    assert_eq!(printed(&home, "press"), ["p1 a", "p1 up"]);

    // A hotkey's release is no second press.
    tty.send("\x1b[19;1:1~\x1b[19;1:3~\x1b[27;1:1u\x1b[27;1:3u");
    tty.wait_for("PAUSED");
    assert_eq!(home.logged("game_started").len(), 2);
}

#[test]
fn f3_as_the_kitty_protocol_spells_it_swaps() {
    let home = Home::with("witness terminal");
    let tty = witness::start(&home, "");
    tty.send("\x1b[13~");
    tty.wait_for("There is no other graphics lib.");
}

#[test]
fn keys_are_released_when_the_terminal_loses_the_focus() {
    let home = Home::with("witness terminal");
    let tty = witness::start(&home, "");
    tty.send("\x1b[32;1:1u\x1b[32;1:3u\x1b[1;1:1C\x1b[O\x1b[I");
    wait_until_printed(&home, "release", &["p1 right", "p1 a"]);
}

#[test]
fn wasd_is_player_two_in_a_game_for_two_and_else_player_one() {
    let home = Home::with("witness terminal");
    for (mode, expected) in [("solo", ["p1 up", "p1 a"]), ("pair", ["p2 up", "p2 a"])] {
        let tty = witness::start(&home, &format!("--mode {mode}"));
        tty.send("wf");
        wait_until_printed(&home, "press", &expected);
    }
}

#[test]
fn a_sequence_that_is_cut_short_or_a_flood_does_not_stop_the_game() {
    let home = Home::with("witness terminal");
    let tty = witness::start(&home, "");
    tty.send("\x1b[");
    witness::wait_for_ticks(&home, 20);
    tty.send(&format!("A{} ", "z".repeat(3000)));
    wait_until_printed(&home, "press", &["p1 up", "p1 a"]);
}

#[test]
fn the_mouse_arrives_in_the_games_pixels_wherever_the_frame_lies() {
    let home = Home::with("witness terminal");
    let tty = home.on_a_terminal("./arcade terminal --game witness --log log", (120, 40));
    witness::skip_countdown(&home, &tty);
    tty.click_on("tick ");
    wait_until_printed(&home, "pointer", &["180 216"]);

    let server = XServer::start();
    for lib in WINDOW_LIBS {
        let home = Home::with(&format!("witness {lib}")).on(&server);
        let (_tty, window) = start_in_a_window(&home, &server, "--scale 2");
        window.click(360, 432);
        wait_until_printed(&home, "pointer", &["180 216"]);
        wait_until_printed(&home, "press", &["p1 click"]);
    }
}

#[test]
fn in_a_window_a_press_with_its_release_counts_once_however_short_or_long() {
    let server = XServer::start();
    for lib in WINDOW_LIBS {
        let home = Home::with(&format!("witness {lib}")).on(&server);
        let _playing = start_in_a_window(&home, &server, "");
        server.run("xdotool key --delay 0 Up Left");
        server.run("xdotool keydown space");
        arcade_tests::wait_until("the key to repeat", || {
            printed(&home, "key").iter().filter(|key| *key == "20").count() > 3
        });
        assert_eq!(printed(&home, "release").len(), 2, "{lib}");
        server.run("xdotool keyup space");
        arcade_tests::wait_until("its release", || printed(&home, "release").len() == 3);
        assert_eq!(printed(&home, "press"), ["p1 up", "p1 left", "p1 a"], "{lib}");
    }
}

#[test]
fn a_key_held_through_a_swap_is_released() {
    let server = XServer::start();
    let home = Home::with("witness terminal minifb").on(&server);
    let (tty, _) = start_in_a_window(&home, &server, "minifb");
    server.run("xdotool keydown Right");
    wait_until_printed(&home, "press", &["p1 right"]);
    server.press("F3");
    home.wait_for_entry("lib_opened", 2);
    tty.send(arcade_tests::keys::FOCUS_IN);
    wait_until_printed(&home, "release", &["p1 right"]);
}

#[test]
fn hotkeys_and_text_work_on_a_french_layout() {
    let server = XServer::start();
    server.run("setxkbmap fr");
    let home = Home::with("witness minifb sdl2").on(&server);
    let (mut tty, _) = start_in_a_window(&home, &server, "minifb");
    // Keys are sent by code: those that say 2 and Q on a US keyboard, then F8, F3, and Ctrl with C.
    for (round, typed) in [(1, ["é", "a"].as_slice()), (2, &["é", "a", "é", "a"])] {
        server.press("11 24");
        wait_until_printed(&home, "text", typed);
        server.press("74");
        home.wait_for_entry("game_started", round + 1);
        server.press("69");
        home.wait_for_entry("lib_opened", round + 1);
        server.window();
        witness::wait_for_ticks(&home, 1);
    }
    server.press("37+54");
    assert_eq!(tty.wait_for_exit(), Some(0));
}

#[test]
fn two_quick_turns_within_one_step_both_count_and_never_reverse_the_snake() {
    let home = Home::with("snake terminal");
    let mut tty = home.play("terminal --game snake --seed 3 --mode wrap --ticks 150");
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    tty.wait_until_gone("Start now");
    tty.send(&[keys::UP, keys::LEFT].concat());
    assert_eq!(tty.wait_for_exit(), Some(0));

    // Some script with the same two turns in one tick ends the same way; none with one turn does.
    let checksum = &home.logged("quit")[0]["checksum"];
    let is_matched_by = |tick: u32, turns: &[&str]| {
        home.write("script", turns.iter().map(|turn| format!("{tick} {turn}\n")).collect::<String>());
        home.json("run snake --seed 3 --mode wrap --ticks 150 --input script --in-process")["checksum"]
            == *checksum
    };
    let tick = (0..150).find(|tick| is_matched_by(*tick, &["up", "left"])).unwrap();
    let lives = |arguments: &str| {
        home.run(&format!("run snake --seed 3 --mode wrap --text {arguments}"))
            .stdout
            .lines()
            .next()
            .unwrap()
            .split_once("LIVES")
            .unwrap()
            .1
            .to_owned()
    };
    assert_eq!(lives("--ticks 150 --input script"), lives("--ticks 0"));
    assert!(!is_matched_by(tick, &["up"]) && !is_matched_by(tick, &["left"]));
}
