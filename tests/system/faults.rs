//! These tests cover plugins that fail during play.

use crate::witness::{self, MARKER};
use arcade_tests::{Home, XServer, compile_fixture, keys, wait_for, wait_until};
use rustix::process::Signal;

const FAULTS: [(&str, &str); 7] = [
    ("panic", "on request"),
    ("segfault", "crashed (SIGSEGV)"),
    ("abort", "crashed (SIGABRT)"),
    ("exit", "exited with status 3"),
    ("overflow", "stack overflow"),
    ("hang", "did not answer within"),
    ("memory", "memory allocation of"),
];

/// Runs each fault in a thread of its own, since a hang takes seconds.
fn for_each_fault(faults: &[(&str, &str)], test: impl Fn(&str, &str) + Sync) {
    std::thread::scope(|scope| {
        faults.iter().for_each(|(fault, reason)| _ = scope.spawn(|| test(fault, reason)))
    });
}

#[test]
fn a_game_that_fails_in_play_is_named_keeps_its_score_and_can_be_resumed_or_reproduced() {
    for_each_fault(&FAULTS, |fault, reason| {
        let home = Home::with("witness terminal");
        let mut tty = witness::start(&home, &format!("--option fault={fault} --option fault_at=x"));
        witness::score(&tty, 0, 10);
        witness::wait_for_ticks(&home, 130);
        tty.send("c");
        tty.wait_for("Witness has stopped");
        assert!(
            home.logged_text("game_failed", "reason")[0].contains(reason),
            "{:?}",
            home.logged("game_failed")
        );
        assert_eq!(witness::scores(&home), [(10, false)]);
        let reproduced = home.run("replay .local/share/arcade/faults/witness-001.replay");
        assert!(reproduced.status == Some(1) && reproduced.stderr.contains(reason), "{}", reproduced.stderr);

        wait_until("the dialog to listen", || {
            tty.send(keys::ENTER);
            !tty.text().contains("OUT OF ORDER")
        });
        witness::wait_until_running(&tty);
        witness::score(&tty, 10, 20);
        tty.send(keys::CTRL_C);
        assert_eq!(tty.wait_for_exit(), Some(0));
        assert_eq!(witness::scores(&home), [(20, true), (10, false)]);
    });
}

#[test]
fn a_game_that_saves_nothing_can_be_resumed_after_a_fault_too() {
    let home = Home::with("unsaveable terminal");
    let tty = home.play("terminal --game unsaveable");
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    witness::wait_until_running(&tty);
    witness::score(&tty, 0, 10);
    let scored = witness::shown_tick(&tty).unwrap();
    wait_until("over two seconds", || witness::shown_tick(&tty) > Some(scored + 125));
    tty.process().worker("game").signal(Signal::KILL);
    tty.wait_for("it was killed");
    wait_until("the dialog to listen", || {
        tty.send(keys::ENTER);
        !tty.text().contains("OUT OF ORDER")
    });
    tty.wait_for("score 10");
    witness::wait_until_running(&tty);
}

#[test]
fn a_bad_scene_fails_the_game_and_a_bad_name_only_warns() {
    let scenes = [("nan", "NaN"), ("flood", "100000"), ("ragged", "not whole rows"), ("segfault", "SIGSEGV")];
    for_each_fault(&scenes, |fault, reason| {
        let home = Home::with("snake witness terminal");
        let tty = witness::start(&home, &format!("--option fault={fault} --option fault_at=draw"));
        tty.send(" ");
        tty.wait_for(reason);
        assert!(home.run("replay .local/share/arcade/faults/witness-001.replay").stderr.contains(reason));
        tty.send(keys::F5);
        tty.wait_for("Snake");
    });
    let home = Home::with("witness terminal");
    let tty = witness::start(&home, "--sound off --option fault=handle --option fault_at=draw");
    witness::score(&tty, 0, 20);
    assert_eq!((home.logged("notice").len(), home.logged("game_failed").len()), (2, 0));
}

#[test]
fn a_fault_on_loading_or_creation_is_named_and_one_on_closing_costs_nothing() {
    for_each_fault(&FAULTS, |fault, reason| {
        let home = Home::with("snake witness terminal");
        let run = home.run(&format!("run witness --option fault={fault} --option fault_at=create"));
        assert_eq!((run.status, run.stderr.lines().count()), (Some(1), 1));
        assert!(run.stderr.contains(reason), "{}", run.stderr);

        let mut tty = witness::start(&home, &format!("--option fault={fault} --option fault_at=destroy"));
        witness::score(&tty, 0, 10);
        tty.send(keys::F5);
        tty.wait_for("Snake");
        tty.send(keys::CTRL_C);
        assert_eq!((tty.wait_for_exit(), witness::scores(&home)), (Some(0), vec![(10, false)]));
    });
    for_each_fault(&FAULTS, |fault, _| {
        let list = Home::with("snake witness").wishing("witness", fault).json("list");
        assert_eq!((&list["games"][0]["id"], &list["games"][1]), (&"snake".into(), &serde_json::Value::Null));
        assert!(list["rejected"][0]["reason"].as_str().unwrap().starts_with("while loading, it "));
    });
}

#[test]
fn junk_on_a_games_stdout_reaches_neither_the_screen_nor_the_output() {
    let home = Home::with("witness terminal");
    assert_eq!(home.json("run witness --option fault=junk")["ticks"], 600);
    let tty = witness::start(&home, "--option fault=junk");
    witness::score(&tty, 0, 10);
    assert!(!String::from_utf8_lossy(&tty.received()).contains("JUNK"));
}

#[test]
fn whenever_and_however_a_lib_fails_the_game_goes_on_in_another_at_the_same_tick() {
    for moment in ["open", "poll", "present", "close"] {
        // A hang on opening is left out: it is handled like any other, but takes ten seconds.
        let faults = FAULTS.into_iter().filter(|(fault, _)| (*fault, moment) != ("hang", "open"));
        for_each_fault(&faults.collect::<Vec<_>>(), |fault, reason| {
            let home = Home::with("witness terminal flaky").set("FLAKY", format!("{fault} {moment}"));
            let tty = witness::start(&home, "--sound off");
            witness::score(&tty, 0, 10);
            tty.send(keys::F3);
            let opened = wait_for(
                || tty.text(),
                || home.logged("lib_opened").into_iter().skip(1).find(|lib| lib["lib"] == "terminal"),
            );
            tty.wait_for("score 10");
            assert_eq!(witness::shown_tick(&tty), opened["tick"].as_u64());
            let reasons = home.logged_text("lib_failed", "reason");
            assert!(moment == "close" || reasons[0].contains(reason), "{fault} {moment}: {reasons:?}");
            // A lib that fails in closing has had a key press, and so the focus.
            if moment == "close" {
                tty.send(keys::FOCUS_IN);
            }
            witness::wait_until_running(&tty);
            assert!(witness::ticks(&home).iter().enumerate().all(|(index, (tick, _))| index as u64 == *tick));
        });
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
fn when_the_only_lib_crashes_or_hangs_the_terminal_is_restored_and_the_game_saved() {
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
        home.play("terminal").wait_for("with 10 points");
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
        tty.send(keys::FOCUS_IN);
        witness::wait_for_ticks(&home, 1);
    }
}

#[test]
fn a_signal_to_the_whole_job_does_not_reach_a_worker_that_is_still_starting() {
    let home = Home::with("witness");
    compile_fixture(&home, "early_interrupt.c", "early.so", "");
    let home = home.set("LD_PRELOAD", "./early.so");
    let run = home.run("run witness --ticks 5");
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    assert_eq!(home.read("interrupted"), "probe\ngame\n");
}
