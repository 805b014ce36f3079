//! These tests carry a game from one lib to another.

use crate::witness::{self, MARKER};
use arcade_tests::{Artifacts, Home, XServer, assert_swaps_leak_nothing, keys, wait_until};

const SCRIPT: &str = "0 left\n40 up\n90 right\n130-170 down\n200 left\n260 up\n300 right\n";

#[test]
fn a_game_swapped_through_all_libs_ends_with_the_checksum_of_a_headless_run() {
    let server = XServer::start();
    let home = Home::with("muncher terminal minifb sdl2").on(&server);
    home.write("script", SCRIPT);
    let game = "muncher --seed 7 --input script --ticks 480";
    let mut tty = home.play(&format!("terminal --game {game}"));
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    tty.wait_until_gone("SCORE 0");
    tty.send(keys::F3);
    for opened in [2, 3] {
        home.wait_for_entry("lib_opened", opened);
        let window = server.window();
        // The score line changes only when the game ticks.
        let score = || window.picture().pixels[..1280 * 32].to_vec();
        let before = score();
        server.press("Return");
        arcade_tests::wait_until("the score to rise", || score() != before);
        server.press("F3");
    }
    assert_eq!(tty.wait_for_exit(), Some(0));

    assert_eq!(home.logged_text("lib_opened", "lib"), ["terminal", "minifb", "sdl2", "terminal"]);
    let ticks: Vec<_> =
        home.logged("lib_opened").iter().map(|entry| entry["tick"].as_u64().unwrap()).collect();
    assert!(ticks.is_sorted_by(|a, b| a < b), "every lib had a share of the ticks: {ticks:?}");
    let (quit, headless) = (&home.logged("quit")[0], home.json(&format!("run {game}")));
    assert_eq!((&quit["tick"], &quit["checksum"]), (&headless["ticks"], &headless["checksum"]));
    assert_ne!(quit["checksum"], home.json("run muncher --seed 7 --ticks 480")["checksum"]);
}

#[test]
fn game_time_stands_still_through_a_swap_and_its_countdown() {
    let server = XServer::start();
    let home = Home::with("witness terminal minifb").on(&server);
    let tty = witness::start(&home, "");
    tty.send(keys::F3);
    let swapped_at = home.wait_for_entry("lib_opened", 2)["tick"].as_u64().unwrap() as usize;
    tty.wait_until_restored();
    arcade_tests::wait_until("the game in the window", || {
        server.window().picture().extent_of(MARKER).is_some()
    });
    arcade_tests::wait_until("the game to go on", || witness::ticks(&home).len() > swapped_at);

    let ticks = witness::ticks(&home);
    assert!(ticks.iter().map(|(tick, _)| *tick).eq(0..ticks.len() as u64), "no tick is lost or doubled");
    assert!(ticks[swapped_at].1 - ticks[swapped_at - 1].1 >= 1400);
}

#[test]
fn the_first_frame_in_the_terminal_is_the_game() {
    let server = XServer::start();
    let home = Home::with("witness terminal minifb").on(&server);
    let tty = home.play("minifb --game witness");
    home.wait_for_entry("lib_opened", 1);
    server.window();
    server.press("F2");
    tty.wait_for("score 0");
    let received = String::from_utf8_lossy(&tty.received()).into_owned();
    assert!(received.split("\x1b[?2026l").next().unwrap().contains("score"));
}

#[test]
fn swaps_leak_no_memory_descriptors_or_processes() {
    assert_swaps_leak_nothing(Artifacts::debug(), 8);
}

#[test]
fn libs_that_cannot_open_are_skipped_with_a_notice_and_the_current_one_stays() {
    let home = Home::with("witness terminal minifb sdl2");
    let tty = witness::start(&home, "");
    tty.send(keys::F3);
    tty.wait_for("Minifb and SDL2 cannot open here.");
    witness::wait_for_ticks(&home, 1);
    assert_eq!(home.logged_text("lib_failed", "lib"), ["minifb", "sdl2"]);
    assert_eq!(home.logged_text("lib_opened", "lib"), ["terminal", "terminal"]);
}

#[test]
fn with_no_terminal_a_swap_goes_past_it_to_the_next_window() {
    let server = XServer::start();
    let home = Home::with("witness terminal minifb sdl2").on(&server);
    let mut command = home.command("./arcade sdl2 --log log");
    let _arcade =
        arcade_tests::ChildGuard::start(command.stdout(std::fs::File::create(home.path("out")).unwrap()));
    home.wait_for_entry("lib_opened", 1);
    server.window();
    server.press("F3");
    assert_eq!(home.wait_for_entry("lib_opened", 2)["lib"], "minifb");
    assert!(home.logged_text("lib_failed", "reason")[0].contains("no terminal"));
    assert_eq!(home.read("out"), "");
}

#[test]
fn it_starts_with_a_libs_id_or_its_path_and_remembers_the_last_one() {
    let server = XServer::start();
    let home = Home::with("witness terminal minifb sdl2").on(&server);
    for (lib, expected) in [
        ("", "sdl2"),
        ("minifb", "minifb"),
        ("", "minifb"),
        ("./lib/arcade_terminal.so", "terminal"),
        ("", "terminal"),
    ] {
        assert_eq!(home.play(&format!("{lib} --ticks 2")).wait_for_exit(), Some(0));
        assert_eq!(home.logged_text("lib_opened", "lib"), [expected]);
    }
}

#[test]
fn with_no_display_it_starts_in_the_terminal_and_with_neither_it_says_why() {
    let home = Home::with("witness terminal minifb sdl2");
    assert_eq!(home.play("--ticks 2").wait_for_exit(), Some(0));
    assert_eq!(home.logged_text("lib_opened", "lib"), ["terminal"]);

    for (lib, expected) in
        [("", "no graphics lib works here"), ("sdl2", "cannot open sdl2: there is no display")]
    {
        let run = home.run(lib);
        assert_eq!((run.status, run.stderr.lines().count(), &*run.stdout), (Some(1), 1, ""));
        assert!(run.stderr.contains(expected), "{}", run.stderr);
    }
}

#[test]
fn in_process_it_swaps_through_all_libs_twice() {
    let server = XServer::start();
    let home = Home::with("witness terminal minifb sdl2").on(&server);
    let mut tty = home.play("terminal --game witness --in-process");
    for (opened, lib) in (1..).zip(["terminal", "minifb", "sdl2"].repeat(2)) {
        assert_eq!(home.wait_for_entry("lib_opened", opened)["lib"], lib);
        if lib == "terminal" {
            tty.send(keys::F3);
        } else {
            server.window();
            server.press("F3");
        }
    }
    home.wait_for_entry("lib_opened", 7);
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
}

#[test]
fn with_no_display_the_menu_marks_the_windows_and_f3_puts_one_line_clear_of_the_cannon() {
    let home = Home::with("invaders terminal minifb sdl2 gl3d");
    let tty = home.play("terminal");
    tty.wait_for("HIGH SCORES");
    wait_until("three marks", || tty.text().matches("not here").count() == 3);
    tty.send(keys::ENTER);
    tty.wait_for("Start now");
    tty.send(keys::F3);
    assert_eq!(tty.wait_for("cannot open here").1, 0);
    assert!(
        tty.text().lines().nth(22).unwrap().contains("▟") && !tty.text().contains("display"),
        "{}",
        tty.text()
    );
}
