//! A plugin that fails harms nothing, no worker outlives the core, and a plugin can be rebuilt while it is played.

use crate::computer::Computer;
use arcade_tests::{ChildGuard, Process, wait_until};
use rustix::process::Signal;

const WITNESS: &str = "lib/arcade_witness.dll";

fn with_the_witness() -> Computer {
    let computer = Computer::new();
    computer.add_fixture("witness", WITNESS);
    computer
}

#[track_caller]
fn wait_until_printed(computer: &Computer, start: &str) {
    let is_printed = |line: &serde_json::Value| line["text"].as_str().unwrap().starts_with(start);
    wait_until(start, || computer.logged("plugin_output").iter().any(is_printed));
}

/// Plays the witness in a window until it has 10 points.
#[track_caller]
fn score(computer: &Computer, options: &str) -> ChildGuard {
    let arcade = computer.play(&format!("sdl2 --game witness {options}"));
    computer.wait_for_entry("lib_opened", 1);
    computer.screen.window();
    wait_until_printed(computer, "tick 9 ");
    computer.screen.press("space");
    wait_until_printed(computer, "press p1 a");
    arcade
}

/// Returns the workers of this computer, which are no children of the core's under Wine.
fn workers(computer: &Computer) -> Vec<Process> {
    let is_worker = |folder: &std::path::Path| {
        folder.join("cwd").read_link().is_ok_and(|it| it == computer.path("").canonicalize().unwrap())
            && String::from_utf8_lossy(&std::fs::read(folder.join("cmdline")).unwrap_or_default())
                .contains("--worker")
    };
    let processes = std::fs::read_dir("/proc").unwrap().flatten().filter(|entry| is_worker(&entry.path()));
    processes.filter_map(|entry| entry.file_name().to_str()?.parse().ok().map(Process)).collect()
}

#[test]
fn a_game_that_crashes_hangs_or_takes_all_memory_is_named_with_the_reason() {
    let computer = with_the_witness();
    // A stack overflow is left out, since Wine 8 leaves no room to report one and ends only the thread.
    for (fault, reason) in [
        ("panic", "on request"),
        ("segfault", "crashed (access violation)"),
        ("abort", "crashed (abort)"),
        ("exit", "exited with status 3"),
        ("hang", "did not answer within"),
        ("hog", "more than the limit of 2 GiB of memory"),
    ] {
        // Creating has a longer deadline than a tick, so the memory is the first limit to be passed.
        let moment = if fault == "hog" { "create" } else { "5" };
        let run = computer
            .run(&format!("run witness --option quiet=1 --option fault={fault} --option fault_at={moment}"));
        assert_eq!((run.status, run.stderr.lines().count()), (Some(1), 1), "{fault}: {}", run.stderr);
        assert!(run.stderr.contains(reason), "{fault}: {}", run.stderr);
    }
    wait_until("the workers to end", || workers(&computer).is_empty());
}

#[test]
fn a_lib_that_crashes_or_hangs_gives_way_to_another() {
    let computer = with_the_witness();
    computer.add_fixture("flaky", "lib/arcade_flaky.dll");
    for (fault, reason) in [("segfault", "access violation"), ("hang", "did not answer")] {
        let mut arcade = computer.arcade("flaky --game witness");
        arcade.env("FLAKY", format!("{fault} present"));
        let _arcade = computer.start(arcade);
        assert!(computer.wait_for_entry("lib_failed", 1)["reason"].as_str().unwrap().contains(reason));
        wait_until("another lib", || computer.logged("lib_opened").iter().any(|it| it["lib"] != "flaky"));
        assert_eq!(computer.logged("game_started").len(), 1);
    }
}

#[test]
fn every_worker_ends_with_a_killed_core_even_while_it_hangs() {
    let computer = with_the_witness();
    let arcade = score(&computer, "--option fault=hang --option fault_at=x");
    assert!(workers(&computer).len() >= 2);
    computer.screen.press("c");
    wait_until_printed(&computer, "key 63");
    arcade.process().signal(Signal::KILL);
    wait_until("the workers to end", || workers(&computer).is_empty());
}

#[test]
fn logging_off_stores_the_run() {
    let computer = with_the_witness();
    let mut arcade = score(&computer, "");
    assert!(computer.command(&["wineboot", "--end-session"]).status().unwrap().success());
    arcade.wait();
    assert_eq!(computer.logged("quit").len(), 1);
    assert_eq!(computer.json("saves list witness")[0]["score"], 10);
}

#[test]
fn a_watched_game_can_be_written_over_and_is_reloaded_with_its_state() {
    let computer = with_the_witness();
    let mut arcade = score(&computer, "--watch");
    let mut build = std::fs::read(computer.path(WITNESS)).unwrap();
    let name = build.windows(8).position(|bytes| bytes == b"build-AA").unwrap();
    build[name..name + 8].copy_from_slice(b"build-BB");
    computer.write("next.dll", build);
    // Only a Windows program meets the lock that Windows has on a loaded DLL.
    let write_over = || {
        let mut copy = computer.command(&["cmd", "/c", "copy", "/y", "next.dll", r"lib\arcade_witness.dll"]);
        copy.output().unwrap().status.success()
    };
    assert!(write_over());
    assert!(computer.wait_for_entry("game_reloaded", 1)["tick"].as_u64() > Some(9));
    assert_eq!((computer.logged("game_started").len(), computer.logged("game_failed").len()), (1, 0));
    computer.screen.press("ctrl+c");
    assert!(arcade.wait().success());
    assert_eq!(computer.profile("AppData/Local/arcade/copies").read_dir().unwrap().count(), 0);

    let _unwatched = computer.play("sdl2 --game witness");
    computer.wait_for_entry("game_started", 1);
    assert!(!write_over());
}
