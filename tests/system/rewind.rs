//! These tests cover rewinding with Backspace.

use crate::vault;
use crate::witness::{self, score, scores, shown_tick, wait_until_running};
use arcade_tests::{Home, XServer, keys, wait_until};

#[test]
fn it_takes_back_points_and_even_the_end_and_the_replay_is_of_what_remains() {
    let home = Home::with("witness terminal");
    let mut tty = witness::start(&home, "--record run.replay");
    score(&tty, 0, 10);
    witness::wait_for_ticks(&home, 120);
    score(&tty, 10, 20);
    tty.send("x");
    tty.wait_for("GAME OVER");
    wait_until("the second press to be taken back", || {
        tty.send(keys::BACKSPACE);
        tty.text().contains("score 10")
    });
    wait_until_running(&tty);
    score(&tty, 10, 30);
    tty.send(keys::CTRL_C);
    tty.wait_for_exit();
    assert_eq!(scores(&home), [(30, true), (20, false)]);
    assert!(home.run("scores").stdout.contains("rewound or loaded"));
    let replayed = home.json("replay run.replay");
    assert_eq!(
        (&replayed["checksum"], &replayed["over"]),
        (&home.logged("quit")[0]["checksum"], &false.into())
    );
}

#[test]
fn a_scripted_game_that_is_rewound_ends_as_if_it_never_was() {
    let home = Home::with("muncher terminal");
    home.write("script", "0 left\n40 up\n60-170 right\n130 down\n200 left\n");
    let game = "muncher --seed 7 --input script --ticks 420";
    let mut tty = home.play("terminal --game muncher --seed 7 --input script");
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    let points = || tty.text().split_once("SCORE ")?.1.split(' ').next()?.parse::<u32>().ok();
    wait_until("some points", || points() >= Some(120));
    wait_until("fewer", || {
        tty.send(keys::BACKSPACE);
        points() < Some(100)
    });
    wait_until("the points again", || points() >= Some(130));
    tty.send(keys::CTRL_C);
    tty.wait_for_exit();
    let quit = &home.logged("quit")[0];
    assert_eq!(
        quit["checksum"],
        home.json(&format!("run {}", game.replace("420", &quit["tick"].to_string())))["checksum"]
    );
}

#[test]
fn in_a_window_it_lasts_for_as_long_as_the_key_is_down_and_stops_at_the_start() {
    let server = XServer::start();
    let home = Home::with("witness terminal minifb").on(&server);
    let tty = home.play("minifb --game witness");
    home.wait_for_entry("lib_opened", 1);
    server.window();
    server.press("Return");
    witness::wait_for_ticks(&home, 60);
    server.run("xdotool keydown BackSpace");
    witness::wait_until_still(&home);
    std::thread::sleep(std::time::Duration::from_millis(1500));
    let held = witness::ticks(&home).len();
    server.run("xdotool keyup BackSpace");
    witness::wait_for_ticks(&home, 1);
    assert_eq!(witness::ticks(&home)[held].0, 0);
    server.press("F3");
    tty.wait_for("PAUSED");
    tty.send(keys::FOCUS_IN);
    wait_until_running(&tty);
}

#[test]
fn the_pause_menu_steps_back_and_a_large_state_can_be_rewound_too() {
    let home = Home::with("witness terminal");
    let tty = witness::start(&home, "--option ballast=1000000");
    score(&tty, 0, 10);
    tty.send(keys::ESCAPE);
    tty.click_on("Rewind");
    wait_until("the start", || shown_tick(&tty) == Some(0));
}

/// The manual says 0.4 s for a tap where no release is reported, and two seconds after a fault.
#[test]
fn a_tap_and_a_resumed_fault_go_back_as_far_as_the_manual_says_at_any_size_of_state() {
    for bytes in [0, 5 << 20, (64 << 20) - 64] {
        let home = Home::with("vault terminal");
        let tty = vault::start(&home, &format!("--option ballast={bytes}"));
        wait_until("some way from the start", || shown_tick(&tty) > Some(200));
        tty.send(keys::ESCAPE);
        tty.wait_for("PAUSED");
        let paused = vault::shown(&tty, "tick");
        tty.send(keys::BACKSPACE);
        vault::wait_for_the_countdown(&tty);
        assert_eq!(vault::shown(&tty, "tick"), paused - 24, "with {bytes} bytes");

        vault::resume(&tty);
        tty.send(vault::CRASH);
        let crashed = home.wait_for_entry("game_ended", 1)["tick"].as_u64().unwrap();
        tty.wait_for("OUT OF ORDER");
        std::thread::sleep(std::time::Duration::from_millis(700));
        tty.send(keys::ENTER);
        vault::wait_for_the_countdown(&tty);
        assert_eq!(vault::shown(&tty, "tick"), crashed - 120, "with {bytes} bytes");
    }
}
