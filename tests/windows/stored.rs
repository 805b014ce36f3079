//! Runs, replays, saves and databases are the same on Windows as on Linux.

use crate::computer::Computer;
use arcade_tests::{Home, erratic_script, keys, wait_for, wait_until, workspace};
use serde_json::Value;
use std::fs::read;

const GAMES: &str = "crawler invaders manor muncher paddles snake solar spheres";
const ON_LINUX: &str = ".local/share/arcade/arcade.db";
const ON_WINDOWS: &str = "AppData/Roaming/arcade/arcade.db";

pub fn released(name: &str) -> Vec<u8> {
    read(workspace().join("tests/formats").join(name)).unwrap()
}

pub fn copy_database_to_windows(linux: &Home, windows: &Computer) {
    std::fs::create_dir_all(windows.profile(ON_WINDOWS).parent().unwrap()).unwrap();
    std::fs::copy(linux.path(ON_LINUX), windows.profile(ON_WINDOWS)).unwrap();
}

pub fn copy_database_to_linux(windows: &Computer, linux: &Home) {
    linux.write(ON_LINUX, read(windows.profile(ON_WINDOWS)).unwrap());
}

#[test]
fn every_game_ends_as_on_linux_and_its_replay_verifies_there() {
    let (linux, windows) = (Home::with(GAMES), Computer::new());
    let script =
        erratic_script(1500) + &(0..1500).step_by(23).map(|tick| format!("{tick} a\n")).collect::<String>();
    linux.write("script", &script);
    windows.write("script", script.replace('\n', "\r\n"));
    // Data with Windows' line endings is the same data.
    let levels = std::fs::read_to_string(workspace().join("games/muncher/assets/levels.json")).unwrap();
    let mods = windows.profile("AppData/Roaming/arcade/mods/muncher");
    std::fs::create_dir_all(&mods).unwrap();
    std::fs::write(mods.join("levels.json"), levels.replace('\n', "\r\n")).unwrap();
    for game in GAMES.split(' ') {
        let run = format!("run {game} --seed 7 --ticks 1500 --input script");
        let end = windows.json(&format!("{run} --record run.replay"));
        assert_eq!(end, linux.json(&run));
        linux.write("run.replay", read(windows.path("run.replay")).unwrap());
        assert_eq!(linux.json("replay run.replay"), end);
    }
}

#[test]
fn every_released_replay_verifies() {
    let windows = Computer::new();
    let files = workspace().join("tests/formats/1/replays").read_dir().unwrap();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with("retro"));
    assert_eq!(names.len(), 2 * 16, "a script and a demo for each released mode");
    for name in names {
        windows.write(&name, released(&format!("1/replays/{name}")));
        assert!(windows.json(&format!("replay {name} --in-process"))["ticks"].as_u64() > Some(800), "{name}");
    }

    windows.add_fixture("tally", "lib/arcade_tally.dll");
    windows.compile("tests/fixtures/courier.cpp", "lib/arcade_courier.dll", &[]);
    for (name, score) in [("1/tally.replay", 30), ("2/tally.replay", 30), ("1/courier.replay", 1202)] {
        windows.write("old.replay", released(name));
        assert_eq!(windows.json("replay old.replay")["score"], score, "{name}");
    }
}

#[test]
fn every_released_database_opens_as_on_linux_and_goes_back_there() {
    let (linux, windows) = (Home::with(""), Computer::new());
    let contents = |json: &dyn Fn(&str) -> Value| {
        let mut lists = ["scores", "saves list"].map(json);
        // A migration gives the date of the day to what had none.
        lists
            .iter_mut()
            .flat_map(|list| list.as_array_mut().unwrap())
            .for_each(|row| row["date"] = Value::Null);
        lists
    };
    for format in 1..=3 {
        linux.write(ON_LINUX, released(&format!("{format}/arcade.db")));
        copy_database_to_windows(&linux, &windows);
        let expected = contents(&|command| linux.json(command));
        assert!(expected.iter().all(|list| list[0].is_object()));
        assert_eq!(contents(&|command| windows.json(command)), expected);
        copy_database_to_linux(&windows, &linux);
        assert_eq!(contents(&|command| linux.json(command)), expected);
    }

    // A change that was set aside is locked while it is stored, and then removed.
    let change = windows.profile("AppData/Roaming/arcade/unsaved/1.change");
    std::fs::create_dir(change.parent().unwrap()).unwrap();
    std::fs::write(&change, released("2/tally.change")).unwrap();
    let scores = windows.json("scores").as_array().unwrap().len();
    assert_eq!((scores, change.exists()), (2, false));
}

#[test]
fn a_run_that_is_saved_on_one_system_goes_on_on_the_other() {
    const PLAY: &str = "--game manor --sound off --record run.replay";
    let (linux, windows) = (Home::with("manor terminal"), Computer::new());
    let ticks_kept = |saves: Value| saves[0]["ticks"].as_u64().unwrap_or(0);
    let has_notice =
        |notices: Vec<Value>, start| notices.iter().any(|it| it["text"].as_str().unwrap().starts_with(start));

    let mut tty = linux.play(&format!("terminal {PLAY}"));
    wait_until("some play", || {
        tty.send(keys::ENTER);
        ticks_kept(linux.json("saves list")) > 0
    });
    tty.send(keys::F6);
    wait_until("the save", || has_notice(linux.logged("notice"), "Saved"));
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
    let first = ticks_kept(linux.json("saves list"));

    copy_database_to_windows(&linux, &windows);
    let mut arcade = windows.play(&format!("sdl2 {PLAY}"));
    windows.wait_for_entry("lib_opened", 1);
    windows.screen.window().focus();
    windows.screen.press("F7");
    wait_until("the load", || has_notice(windows.logged("notice"), "Loaded"));
    windows.screen.press("Return");
    wait_until("more play", || ticks_kept(windows.json("saves list")) > first + 60);
    windows.screen.press("F6");
    wait_until("the save", || has_notice(windows.logged("notice"), "Saved"));
    windows.screen.press("ctrl+c");
    assert!(wait_for(|| "its end".into(), || arcade.0.try_wait().unwrap()).success());

    copy_database_to_linux(&windows, &linux);
    let mut tty = linux.play(&format!("terminal {PLAY}"));
    linux.wait_for_entry("lib_opened", 1);
    tty.send(keys::F7);
    wait_until("the load", || has_notice(linux.logged("notice"), "Loaded"));
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
    // The replay plays from the first tick what has been through both saves.
    let end = linux.json("replay run.replay");
    assert!(end["ticks"].as_u64() > Some(first + 60), "{end}");
}
