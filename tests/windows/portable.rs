//! A portable game plays on Windows with no word from the user, and as it does on Linux.

use crate::computer::Computer;
use arcade_tests::{Home, wasm_game};
use std::fs::read;

#[test]
fn a_module_is_installed_with_no_trust_and_verifies_a_native_replay_from_linux() {
    let (linux, windows) = (Home::with("snake"), Computer::new());
    let end = linux.json("run snake --demo --seed 7 --ticks 700 --record run.replay");
    windows.write("run.replay", read(linux.path("run.replay")).unwrap());
    windows.write("download.wasm", read(wasm_game("snake")).unwrap());
    assert_eq!(windows.json("replay run.replay --game download.wasm")["checksum"], end["checksum"]);

    windows.write("tiny.lua", "function tick() arcade.set_score(7) end\r\n");
    let installed = windows.run("install tiny.lua");
    assert!(installed.stdout.contains("arcade_tiny.wasm"), "{}{}", installed.stdout, installed.stderr);
    assert_eq!(windows.json("run tiny")["score"], 7);
}

#[test]
fn a_lua_project_plays_and_packs_as_on_linux() {
    let (linux, windows) = (Home::with("").with_lua(), Computer::new());
    for line in ["new game fox --lang lua --template platformer", "pack fox"] {
        let run = windows.run(line);
        assert_eq!((run.status, linux.run(line).status), (Some(0), Some(0)), "{}", run.stderr);
    }
    assert!(read(windows.path("arcade_fox.wasm")).unwrap() == read(linux.path("arcade_fox.wasm")).unwrap());
    let line = "run fox --demo --mode duo --seed 1 --ticks 700";
    assert_eq!(windows.json(line), linux.json(line));

    windows.write("loop.lua", "function tick()\nwhile true do end\nend");
    assert!(windows.run("run loop.lua").stderr.contains("loop.lua:2: it has run for too long"));
}

#[test]
fn an_edited_script_is_reloaded_in_a_window() {
    let windows = Computer::new();
    windows.write("game/main.lua", "arcade.game { own_opening = true } state = {} function tick() end");
    let _arcade = windows.play("minifb game --watch --demo --sound off");
    windows.wait_for_entry("lib_opened", 1);
    windows.write(
        "game/main.lua",
        "arcade.game { no_countdown = true } state = {} function tick() print('new') end",
    );
    windows.wait_for_entry("game_reloaded", 1);
    assert_eq!(windows.wait_for_entry("plugin_output", 1)["text"], "new");
    assert_eq!(windows.logged("game_started").len(), 1);
}
