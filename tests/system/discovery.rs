//! These tests cover finding plugins, and rejecting files that are not plugins.

use arcade_tests::{Home, workspace};
use serde_json::Value;

fn ids(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|plugin| plugin["id"].as_str().unwrap()).collect()
}

fn build_non_plugin(home: &Home, kind: &str) {
    let mut compiler =
        home.command(&format!("cc -shared -fPIC -std=c99 -Wall -Wextra -Werror -D{kind} -o lib/{kind}.so"));
    assert!(compiler.arg(workspace().join("tests/fixtures/not_a_plugin.c")).status().unwrap().success());
}

#[test]
fn files_that_are_no_plugins_are_rejected_with_the_reason_and_the_rest_works() {
    let home = Home::with("snake misfit terminal");
    home.write("lib/notes.so", "just some text\n");
    home.write("lib/misnamed.so", b"\0asm\x01\0\0\0");
    home.write("lib/half.so", &std::fs::read(home.path("lib/arcade_snake.so")).unwrap()[..40_000]);
    let non_plugins = [
        ("NO_ENTRY", "exports neither getGame nor getLib"),
        ("NEWER_ABI", "built for ABI version 99.0"),
        ("EMPTY_TABLE", "no `create`"),
        ("CPP_OBJECT", "Epitech"),
        ("CRASHES", "while loading, it crashed (SIGABRT)"),
        ("EXITS", "exited with status 0"),
        ("NULL_TABLE", "returned null"),
    ];
    non_plugins.iter().for_each(|(kind, _)| build_non_plugin(&home, kind));
    let others = [
        ("notes", "not a shared library"),
        ("misnamed", "end its name in .wasm"),
        ("half", "cut short"),
        ("misfit", "`Header.minor` is `u32` there and `u16` here"),
    ];

    // The second time, the verdicts come from the cache.
    for _ in 0..2 {
        let list = home.json("list");
        assert_eq!((ids(&list["games"]), ids(&list["libs"])), (vec!["snake"], vec!["terminal"]));
        let rejected = list["rejected"].as_array().unwrap();
        assert_eq!(rejected.len(), 11);
        for (name, reason) in non_plugins.iter().chain(&others) {
            let file = rejected
                .iter()
                .find(|file| file["path"].as_str().unwrap().ends_with(&format!("{name}.so")))
                .unwrap();
            assert!(file["reason"].as_str().unwrap().contains(reason), "{file}");
        }
    }
    let named = home.run("lib/notes.so");
    assert!(named.status == Some(1) && named.stderr.contains("not a shared library"));
    let tty = home.play("terminal");
    tty.wait_for("11 plugins were rejected");
    tty.send("\r");
    home.wait_for_entry("game_started", 1);
}

#[test]
fn a_file_that_is_replaced_is_looked_at_again() {
    let home = Home::with("snake");
    let library = std::fs::read(home.path("lib/arcade_snake.so")).unwrap();
    std::fs::remove_file(home.path("lib/arcade_snake.so")).unwrap();
    home.write("lib/game.so", "not yet");
    assert_eq!(ids(&home.json("list")["games"]), [""; 0]);
    home.write("lib/game.so", library);
    assert_eq!(ids(&home.json("list")["games"]), ["snake"]);
}

#[test]
fn plugins_are_found_beside_the_program_in_the_users_folder_and_by_flag_from_any_folder() {
    let home = Home::with("muncher snake witness");
    for (id, folder) in [("snake", ".local/share/arcade/plugins"), ("witness", "extra")] {
        std::fs::create_dir_all(home.path(folder)).unwrap();
        std::fs::rename(home.path(&format!("lib/arcade_{id}.so")), home.path(folder).join("game.so"))
            .unwrap();
    }
    let output =
        home.command("../arcade list --json --plugins .").current_dir(home.path("extra")).output().unwrap();
    let list: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(ids(&list["games"]), ["muncher", "snake", "witness"]);
    assert_eq!(list["games"][2]["modes"], serde_json::json!(["solo", "pair"]));
}
