//! The package runs where it is unpacked, and treats other plugins as a system must that cannot confine them.

use crate::computer::{Computer, FOLDER};
use arcade_tests::{Artifacts, Home};
use serde_json::Value;

const PLUGINS: &str = "AppData/Roaming/arcade/plugins";

fn texts<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|entry| entry[field].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_refused(computer: &Computer, arguments: &str, reason: &str) {
    let run = computer.run(arguments);
    assert_eq!(run.status, Some(1), "{arguments}: {}", run.stdout);
    assert!((run.stderr.clone() + &run.stdout).contains(reason), "{arguments}: {}{}", run.stdout, run.stderr);
}

#[test]
fn it_lists_every_game_and_lib_and_keeps_its_data_in_the_users_folders() {
    let computer = Computer::new();
    let list = computer.json("list");
    let games = ["crawler", "invaders", "manor", "muncher", "paddles", "retro", "snake", "solar", "spheres"];
    assert_eq!(texts(&list["games"], "id"), games);
    assert_eq!(texts(&list["libs"], "id"), ["gl3d", "minifb", "sdl2", "terminal", "terminal-pixels", "web"]);
    assert_eq!(texts(&list["games"], "path")[0], format!(r"C:\{FOLDER}\lib\arcade_crawler.dll"));
    assert_eq!(list["rejected"], Value::Array(Vec::new()));

    computer.json("run snake --ticks 9 --screenshot été.png --log NUL");
    assert!(computer.path("été.png").exists() && !computer.path("NUL").exists());
    assert_refused(&computer, "run snake --screenshot a.png --wav A.PNG", "is named twice");
    assert_refused(&computer, "run snake --ticks 1 --screenshot why?.png", "allows no file of that name");
    computer.write("assets/sprites/dot.spr", r#"{"text": "."}"#);
    assert_eq!(computer.run("check assets").status, Some(0));
    assert_eq!(computer.run(r"assets show assets\sprites\dot.spr").status, Some(0));
    assert!(computer.profile("AppData/Local/arcade/plugins.json").exists());
    assert!(computer.run("settings").stdout.contains(r"AppData\Roaming\arcade\settings.json"));
    let notices = computer.read("THIRD-PARTY.txt");
    assert!(["windows-sys", "Sam Lantinga"].iter().all(|owner| notices.contains(owner)));

    std::fs::remove_dir_all(computer.path("lib")).unwrap();
    assert_refused(&computer, "", "unpack the whole zip");
}

#[test]
fn a_lib_of_each_kind_passes_the_check() {
    let computer = Computer::new();
    for id in ["terminal", "minifb"] {
        let run = computer.run(&format!("check lib/arcade_{id}.dll"));
        assert_eq!(run.status, Some(0), "{}{}", run.stdout, run.stderr);
        assert_eq!(run.stdout.contains("gives the terminal back"), id == "terminal", "{}", run.stdout);
    }
}

#[test]
fn another_plugin_runs_only_once_it_is_trusted_and_can_be_replaced_or_removed_while_it_is_played() {
    let computer = Computer::new();
    // The slower it ticks, the sooner it is checked.
    computer.compile("tests/fixtures/counter.c", "arcade_counter.dll", &["-DID=counter", "-DRATE=1"]);
    let advice = format!(r#"arcade trust "C:\{FOLDER}\arcade_counter.dll""#);
    for command in ["run", "install", "check", "sdl2 --game"] {
        assert_refused(&computer, &format!("{command} arcade_counter.dll"), &advice);
    }
    assert!(!texts(&computer.json("list --plugins .")["games"], "id").contains(&"counter"));

    for command in ["trust", "install"] {
        let run = computer.run(&format!("{command} arcade_counter.dll"));
        assert_eq!(run.status, Some(0), "{}{}", run.stdout, run.stderr);
    }
    let _arcade = computer.play("sdl2 --game counter");
    computer.wait_for_entry("game_started", 1);
    assert!(computer.run("install arcade_counter.dll").stdout.contains("Replaced the game counter"));
    std::fs::rename(computer.path("arcade_counter.dll"), computer.path("ARCADE_COUNTER.DLL")).unwrap();
    assert_eq!(computer.json(r"run .\Arcade_Counter.dll --ticks 2")["ticks"], 2);
    assert!(computer.run("uninstall counter").stdout.contains("Removed"));
    assert!(!computer.profile(PLUGINS).join("arcade_counter.dll").exists());
}

#[test]
fn a_library_for_another_system_or_processor_is_refused_with_the_reason() {
    let computer = Computer::new();
    computer.write("other/arcade_snake.so", std::fs::read(&Artifacts::debug().plugins["snake"]).unwrap());
    let mut dll = std::fs::read(computer.path("lib/arcade_snake.dll")).unwrap();
    let linux = Home::with("");
    linux.write("arcade_snake.dll", &dll);
    let machine = usize::from(dll[0x3c]) + 4;
    dll[machine..machine + 2].copy_from_slice(&0xaa64_u16.to_le_bytes());
    computer.write("other/arm.dll", dll);

    let from_linux = "built for Linux on x86-64, and this arcade needs a .dll for Windows on x86-64";
    for command in ["", "run", "trust", "install", "check"] {
        assert_refused(&computer, &format!("{command} other/arcade_snake.so"), from_linux);
        assert_refused(&computer, &format!("{command} other/arm.dll"), "built for Windows on 64-bit Arm");
        let run = linux.run(&format!("{command} arcade_snake.dll"));
        assert!((run.stderr + &run.stdout).contains("built for Windows on x86-64"), "{command}");
    }
    assert_eq!(texts(&computer.json("list --plugins other")["rejected"], "reason").len(), 2);
}

#[test]
fn a_dll_that_a_plugin_links_is_found_beside_it_or_is_named() {
    let computer = Computer::new();
    std::fs::create_dir(computer.path("game")).unwrap();
    computer.compile("tests/fixtures/bcryptprimitives.c", "game/helper.dll", &[]);
    let helper = computer.path("game/helper.dll");
    let flags = [helper.to_str().unwrap(), "-DID=counter", "-DRATE=60", "-Wl,--undefined=ProcessPrng"];
    computer.compile("tests/fixtures/counter.c", "game/counter.dll", &flags);
    computer.run("trust game/counter.dll");
    assert_eq!(computer.json("run game/counter.dll --ticks 9")["ticks"], 9);
    let watching = computer.play("sdl2 --game game/counter.dll --watch");
    computer.wait_for_entry("game_started", 1);
    drop(watching);

    // The current folder is no place to look.
    std::fs::create_dir(computer.path("downloads")).unwrap();
    std::fs::rename(helper, computer.path("downloads/helper.dll")).unwrap();
    let mut arcade = computer.command(&["../arcade.exe", "run", "../game/counter.dll"]);
    let stderr = String::from_utf8(arcade.current_dir(computer.path("downloads")).output().unwrap().stderr);
    assert!(stderr.as_ref().unwrap().contains("it needs helper.dll; copy that into C:"), "{stderr:?}");
}
