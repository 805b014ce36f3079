//! A game's profile through the built program, in C and C++. `app/tests/progress.rs` plays one in Rust.

use crate::data::DATABASE;
use crate::project::{compile, compile_plugin, succeed};
use crate::vault::{self, press};
use arcade_tests::{Home, Tty, keys, wait_until};
use rustix::process::Signal;

const STEP: &str = " ";

fn pilgrim() -> Home {
    let home = Home::with("terminal");
    compile_plugin(&home, "tests/fixtures/pilgrim.c", "");
    home.write("step", "1 a\n");
    home.write("camp", "1 x\n");
    home
}

fn play(home: &Home, options: &str) -> Tty {
    let tty = home.play(&format!("terminal --game pilgrim --sound off {options}"));
    tty.wait_for("camp");
    tty
}

/// Returns what a new run shows of the profile.
#[track_caller]
fn stored(home: &Home) -> String {
    let run = home.run("run pilgrim --ticks 1 --text");
    run.stdout.lines().next().unwrap_or_else(|| panic!("{}", run.stderr)).replace("tick 1 ", "")
}

#[track_caller]
fn run(home: &Home, arguments: &str) -> String {
    succeed(&mut home.command(&format!("./arcade {arguments}")))
}

#[test]
fn only_live_play_stores_it_and_the_saves_commands_reach_every_version() {
    let (home, other) = (pilgrim(), pilgrim());
    home.write("script", "1 a\n3 a\n5 b\n");
    let summary = run(&home, "run pilgrim --input script --record first.replay");
    assert!(summary.starts_with("pilgrim: quit after 6 ticks, seed"), "{summary}");
    assert_eq!(stored(&home), "steps 0 camp 0,0 .");
    run(&home, "run pilgrim --input script --keep");
    run(&home, "run pilgrim --input camp --keep --record second.replay");
    for command in
        ["replay first.replay", "replay second.replay", "check pilgrim --strict", "run pilgrim --demo"]
    {
        run(&home, command);
    }
    let versions = vault::saves(&home, "profile");
    assert_eq!((stored(&home).as_str(), versions.len()), ("steps 2 camp 3,-4 .", 2));
    assert_eq!(versions[1]["reason"], "run");

    let replay = std::fs::read(home.path("second.replay")).unwrap();
    other.write("theirs.replay", replay);
    run(&other, "replay theirs.replay");
    assert_eq!(stored(&other), "steps 0 camp 0,0 .");
    other.write("theirs", vault::exported(&home, &versions[0]));
    run(&other, "saves import pilgrim theirs");
    assert_eq!(stored(&other), "steps 2 camp 3,-4 .");

    run(&home, &format!("saves restore {}", versions[1]["id"]));
    assert_eq!(stored(&home), "steps 2 camp 0,0 .");
    run(&home, &format!("saves remove {}", vault::saves(&home, "profile")[0]["id"]));
    assert_eq!(stored(&home), "steps 2 camp 3,-4 .");

    let stranger = Home::with("tally");
    stranger.write("theirs", vault::exported(&home, &versions[0]));
    assert!(
        stranger.run("saves import tally theirs").stderr.contains("it is a profile of pilgrim, not of tally")
    );
}

#[test]
fn two_arcades_add_up_a_kill_loses_nothing_and_a_strangers_save_brings_no_profile() {
    let (home, other) = (pilgrim(), pilgrim());
    let mut tty = play(&home, "");
    press(&tty, STEP, "steps");
    wait_until("the step to be stored", || stored(&home) == "steps 1 camp 0,0 .");
    run(&home, "run pilgrim --input camp --keep");
    run(&home, "run pilgrim --input step --keep");
    tty.wait_for("steps 2 camp 3,-4");
    press(&tty, STEP, "steps");
    tty.send(keys::F6);
    tty.wait_for("Saved.");
    tty.process().signal(Signal::KILL);
    tty.program.wait();
    assert_eq!(stored(&home), "steps 3 camp 3,-4 .");
    assert!(vault::saves(&home, "state")[0]["score"].is_null());

    run(&other, "run pilgrim --input step --keep");
    other.write("theirs", vault::exported(&home, &vault::saves(&home, "state")[0]));
    run(&other, "saves import pilgrim theirs");
    let tty = play(&other, "--record loaded.replay");
    tty.send(keys::F7);
    tty.wait_for("Loaded.");
    tty.wait_for("steps 1 camp 0,0");
    tty.send("x");
    tty.wait_for("keeps no score");
    vault::quit(tty);
    assert_eq!((stored(&other).as_str(), vault::saves(&other, "profile").len()), ("steps 1 camp 0,0 .", 1));
    run(&other, "replay loaded.replay");
}

#[test]
fn while_another_program_holds_the_database_a_load_works_and_the_profile_waits_for_the_next_arcade() {
    let home = pilgrim();
    run(&home, "run pilgrim --input step --keep");
    let mut tty = play(&home, "");
    let database = rusqlite::Connection::open(home.path(DATABASE)).unwrap();
    database.execute_batch("BEGIN EXCLUSIVE").unwrap();
    tty.send(keys::F6);
    press(&tty, STEP, "steps");
    tty.send(keys::F7);
    home.wait_for_entry("game_started", 2);
    tty.send(STEP);
    tty.wait_for("steps 3");
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(1));
    drop(database);
    assert_eq!(stored(&home), "steps 3 camp 0,0 .");
    let tty = home.play("terminal --sound off --record continued.replay");
    tty.click_on("Continue");
    tty.wait_for("Continuing.");
    vault::quit(tty);
    run(&home, "replay continued.replay");
}

#[test]
fn under_watch_a_build_that_is_the_first_to_have_a_profile_gets_the_stored_one_and_adds_to_it() {
    let home = pilgrim();
    run(&home, "run pilgrim --input step --keep");
    let finished = std::fs::read(home.path("lib/compiled.so")).unwrap();
    compile_plugin(&home, "tests/fixtures/pilgrim.c", "-DFLAGS=0 -DDRAFT");
    let tty = play(&home, "--watch --record run.replay");
    home.write("lib/compiled.so", finished);
    tty.wait_for("steps 1");
    press(&tty, STEP, "steps");
    vault::quit(tty);
    assert_eq!((stored(&home).as_str(), home.logged("game_started").len()), ("steps 2 camp 0,0 .", 1));
    run(&home, "replay run.replay");
}

#[test]
fn a_game_in_cpp_reads_what_one_in_c_wrote_and_a_struct_of_another_size_is_kept() {
    let home = pilgrim();
    home.write("script", "1 a\n2 x\n");
    run(&home, "run pilgrim --input script --keep");
    compile_plugin(&home, "tests/fixtures/pilgrim.cpp", "");
    let later = home.run("run pilgrim --ticks 2 --text --keep");
    assert!(later.stdout.starts_with("steps 3 floor 7 onward"), "{}", later.stdout);
    assert!(later.stderr.contains("cannot read \"camp\" in its profile"), "{}", later.stderr);
    assert_eq!(vault::saves(&home, "profile")[1]["reason"], "unreadable");

    compile(&home, "tests/fixtures/pilgrim.cpp", "-DSELF_TEST -o self-test");
    succeed(&mut home.command("./self-test"));
}

#[test]
fn a_game_that_misuses_it_is_told_how() {
    let home = pilgrim();
    let check = home.run("check pilgrim --option flaw=mirror").stdout;
    assert!(check.contains("it writes an older \"steps\" over a newer one"), "{check}");
    for (flaw, message) in [("early", "only a tick may"), ("huge", "over the limit of 256 KiB")] {
        let failure = home.run(&format!("run pilgrim --keep --option flaw={flaw}")).stderr;
        assert!(failure.contains(message), "{failure}");
    }
    assert!(vault::saves(&home, "profile").is_empty());
    compile_plugin(&home, "tests/fixtures/pilgrim.c", "-DFLAGS=0");
    assert!(home.run("run pilgrim").stderr.contains("does not declare one"));
}
