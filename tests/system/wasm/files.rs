//! A module is listed, installed, checked and watched as a library is, and needs no trust.

use crate::project::{compile, compile_module, compile_plugin};
use arcade_tests::{Home, keys};

const STROLL: &str = "arcade-api/examples/stroll.c";
const PLUGINS: &str = ".local/share/arcade/plugins";

fn with_downloads() -> Home {
    let home = Home::with("terminal");
    compile_module(&home, STROLL, "");
    compile_plugin(&home, STROLL, "");
    for ending in ["wasm", "so"] {
        std::fs::rename(
            home.path(&format!("lib/compiled.{ending}")),
            home.path(&format!("download.{ending}")),
        )
        .unwrap();
    }
    home
}

#[test]
fn installing_one_form_of_a_game_replaces_the_other() {
    let home = with_downloads();
    let installed =
        || Vec::from_iter(home.path(PLUGINS).read_dir().unwrap().map(|it| it.unwrap().file_name()));
    for (file, verb, name) in
        [("wasm", "Installed", "wasm"), ("so", "Replaced", "so"), ("wasm", "Replaced", "wasm")]
    {
        let run = home.run(&format!("install download.{file}"));
        assert!(run.stdout.contains(&format!("{verb} the game stroll")), "{}{}", run.stdout, run.stderr);
        assert_eq!(installed(), [&*format!("arcade_stroll.{name}")]);
        assert_eq!(home.json("list")["games"][0]["portable"], file == "wasm");
    }
    assert_eq!(home.run("uninstall stroll").status, Some(0));
    assert!(installed().is_empty());
}

#[test]
fn it_plays_with_no_word_from_the_user_where_the_system_cannot_confine() {
    let home = with_downloads();
    compile(&home, "tests/fixtures/no_landlock.c", "-shared -fPIC -o no_landlock");
    let home = home.set("LD_PRELOAD", "./no_landlock");
    assert!(home.run("run ./download.so").stderr.contains("arcade trust"));
    assert_eq!(home.json("run download.wasm")["ticks"], 600);
    assert_eq!(home.run("check download.wasm --strict").status, Some(0));
    assert!(home.run("trust download.wasm").stderr.contains("needs no trust"));

    // The name alone must not get a library to the system's loader.
    std::fs::copy(home.path("download.so"), home.path("disguised.wasm")).unwrap();
    assert!(home.run("run disguised.wasm").stderr.contains("it is no WebAssembly module"));
}

#[test]
fn a_module_that_is_dropped_into_the_plugin_folder_appears_in_the_menu() {
    let home = with_downloads();
    let tty = home.play("terminal --sound off");
    tty.wait_for("There are no games");
    home.write(&format!("{PLUGINS}/any name.wasm"), std::fs::read(home.path("download.wasm")).unwrap());
    tty.wait_for("STROLL");
    tty.send(keys::ENTER);
    assert_eq!(home.wait_for_entry("game_started", 1)["game"], "stroll");
}
