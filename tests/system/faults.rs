//! Plugins that fail while they play.

use crate::witness::{self, MARKER};
use arcade_tests::{Home, XServer, keys, wait_until};
use rustix::process::Signal;

const FAULTS: [(&str, &str); 4] = [
    ("panic", "on request"),
    ("abort", "crashed (SIGABRT)"),
    ("exit", "exited with status 3"),
    ("hang", "did not answer within 2 s"),
];

#[test]
fn a_failing_game_costs_only_its_run_and_keeps_its_score() {
    for (fault, reason) in FAULTS {
        let home = Home::with("snake witness terminal");
        home.write("script", "0 a");
        let mut tty =
            witness::start(&home, &format!("--input script --option fault={fault} --option fault_at=20"));
        tty.wait_for("OUT OF ORDER");
        assert!(home.logged_text("game_failed", "reason")[0].contains(reason));
        tty.send(keys::F5);
        tty.wait_for("Snake");
        tty.send(keys::CTRL_C);
        assert_eq!(tty.wait_for_exit(), Some(0));
        assert_eq!(home.json("scores witness")[0]["score"], 10);
    }
}

#[test]
fn a_headless_run_of_a_failing_game_fails_with_the_reason() {
    let home = Home::with("witness");
    for (fault, reason) in FAULTS {
        let run = home.run(&format!("run witness --option fault={fault}"));
        assert_eq!((run.status, run.stderr.lines().count()), (Some(1), 1));
        assert!(run.stderr.contains(reason), "{}", run.stderr);
    }
}

#[test]
fn a_game_that_fails_in_the_preview_leaves_the_menu_working() {
    let home = Home::with("snake witness terminal");
    let tty = home.play("terminal --option fault=abort");
    tty.click_on("Witness");
    tty.wait_for("Out of order: it crashed");
    tty.send(keys::UP);
    tty.wait_until_gone("Out of order");
    tty.send(keys::ENTER);
    assert_eq!(home.wait_for_entry("game_started", 1)["game"], "snake");
}

#[test]
fn when_the_only_lib_crashes_or_hangs_the_terminal_is_restored_and_the_score_kept() {
    for (signal, reason) in [(Signal::ABORT, "crashed (SIGABRT)"), (Signal::STOP, "did not answer")] {
        let home = Home::with("witness terminal");
        let mut tty = witness::start(&home, "");
        tty.send(" ");
        tty.wait_for("score 10");
        tty.process().worker("display").signal(signal);
        assert_eq!(tty.wait_for_exit(), Some(1));
        tty.wait_for("arcade: terminal failed");
        assert!(home.logged_text("lib_failed", "reason")[0].contains(reason));
        assert_eq!(home.json("scores")[0]["score"], 10);
    }
}

#[test]
fn when_a_lib_crashes_the_game_goes_on_in_another() {
    let server = XServer::start();
    let home = Home::with("witness terminal minifb").on(&server);
    let tty = witness::start(&home, "");
    tty.process().worker("display").signal(Signal::KILL);
    assert_eq!(home.wait_for_entry("lib_opened", 2)["lib"], "minifb");
    tty.wait_until_restored();
    wait_until("the game in the window", || server.window().picture().extent_of(MARKER).is_some());
    witness::wait_for_ticks(&home, 1);
    assert_eq!(home.logged("game_started").len(), 1);
}

#[test]
fn when_the_x_server_dies_the_game_goes_on_in_the_terminal() {
    for lib in ["minifb", "sdl2"] {
        let server = XServer::start();
        let home = Home::with(&format!("witness terminal {lib}")).on(&server);
        let tty = home.play(&format!("{lib} --game witness"));
        home.wait_for_entry("lib_opened", 1);
        server.server.process().signal(Signal::TERM);
        tty.wait_for("failed: it");
        witness::wait_for_ticks(&home, 1);
    }
}
