//! Tests plugins whose tables and structs are shorter or longer than the core's.

use crate::project::{Project, add_example, compile_module, compile_plugin};
use arcade_tests::{Home, keys, wait_for, workspace};

const SCRIPT: &str = "3 a\n10 a\n";

/// Returns `arcade.h` with one more field in every struct that may grow.
fn longer_header() -> String {
    let read = |path| std::fs::read_to_string(workspace().join(path)).unwrap();
    let (mut header, source) = (read("arcade-api/include/arcade.h"), read("arcade-api/abi/src/grow.rs"));
    let list = source.split_once("\ngrowable!(").unwrap().1.split_once(')').unwrap().0;
    // `Str` is in that list for its arrays' sake, but other structs hold it by value.
    for name in list.split(',').map(str::trim).filter(|name| !["", "Str"].contains(name)) {
        let end = format!("}} Arcade{name};");
        assert!(header.contains(&end), "arcade.h has no {name}");
        header = header.replace(&end, &format!("    uint64_t later[3];\n{end}"));
    }
    header
}

/// The lib prints its frames, and keeps tapping A.
#[track_caller]
fn assert_lib_shows_frames_and_sends_keys(home: &Home) {
    let _tty = home.play("grown --game witness");
    let scores = |line: &String| line.split_once(" score ").is_some_and(|(_, score)| !score.starts_with('0'));
    wait_for(
        || format!("a score; the lib failed with {:?}", home.logged_text("lib_failed", "reason")),
        || home.logged_text("plugin_output", "text").into_iter().find(scores),
    );
    assert_eq!(home.logged_text("lib_opened", "lib"), ["grown"]);
}

#[test]
fn a_shorter_and_a_longer_c_game_play_as_libraries_and_as_modules() {
    let builds =
        [compile_plugin, compile_module].map(|compile| [(compile, "-DSHORTER"), (compile, "-Ilonger")]);
    for (compile, version) in builds.concat() {
        let home = Home::with("");
        home.write("longer/arcade.h", longer_header());
        home.write("script", SCRIPT);
        compile(&home, "tests/fixtures/grown.c", version);
        assert_eq!(home.json("list")["games"][0]["modes"], serde_json::json!(["first", "second"]));
        let run =
            home.run("run grown --mode second --option first=1 --option last=2 --input script --text --json");
        assert!(run.stdout.starts_with("one\ntwo\n"), "{version}: {}{}", run.stdout, run.stderr);
        assert!(run.stdout.contains("\"score\":2"), "{version}: {}", run.stdout);
    }
}

#[test]
fn a_shorter_and_a_longer_c_lib_work() {
    for version in ["-DSHORTER", "-Ilonger"] {
        let home = Home::with("witness");
        home.write("longer/arcade.h", longer_header());
        compile_plugin(&home, "tests/fixtures/grown.c", &format!("-DLIB {version}"));
        assert_lib_shows_frames_and_sends_keys(&home);
    }
}

#[test]
fn a_shorter_rust_game_and_lib_pass_the_layout_check_and_work() {
    let home = Home::with("witness");
    add_example(&home, "old_abi_game");
    add_example(&home, "old_abi_lib");
    home.write("script", SCRIPT);
    assert_eq!(home.json("run grown --input script")["score"], 2);
    assert!(home.run("run grown --text").stdout.starts_with("from long ago"));
    assert_lib_shows_frames_and_sends_keys(&home);
}

/// Appends a field to the tables and to structs that pass each way, as a later version would.
fn grow_rust_sdk(project: &Project) {
    for (file, names) in [
        ("game", &["GameTable", "GameInfo", "Setup", "Progress"][..]),
        ("gfx", &["LibTable", "LibInfo", "Request", "Frame", "Cell"]),
        ("draw", &["Command", "Canvas"]),
        ("event", &["Event"]),
        ("pad", &["Input"]),
        ("platform/layout", &["Contract"]),
    ] {
        for name in names {
            project.edit(&format!("sdk/abi/src/{file}.rs"), |source| {
                let start = source.find(&format!("struct {name} {{")).unwrap();
                let (before, after) = source.split_at(start + source[start..].find("\n}").unwrap());
                format!("{before}\n    /// New.\n    pub later: [u32; 3],{after}")
            });
        }
    }
    for file in ["sdk/src/export/game.rs", "sdk/src/export/gfx.rs"] {
        project
            .edit(file, |source| source.replace("header: Header::of", "later: [7; 3], header: Header::of"));
    }
}

#[test]
fn the_templates_on_a_longer_sdk_pass_the_layout_check_and_play() {
    for language in ["cpp", "rust"] {
        let home = Home::with("");
        for (kind, name) in [("game", "later-game"), ("lib", "later-lib")] {
            let project = Project::new(&home, kind, name, language);
            match language {
                "rust" => grow_rust_sdk(&project),
                _ => project.edit("sdk/arcade.h", |_| longer_header()),
            }
            project.make("install");
        }
        assert_eq!(home.json("run later-game --demo --seed 1 --ticks 1000")["score"], 6);
        let mut tty = home.play("later-lib --game later-game");
        tty.wait_for("╲▄▄▄▄╱");
        tty.send(keys::CTRL_C);
        assert_eq!(tty.wait_for_exit(), Some(0), "{language}");
    }
}

#[test]
fn a_field_that_is_not_at_the_end_is_refused_by_name() {
    let home = Home::with("");
    let project = Project::new(&home, "game", "crooked", "rust");
    project.edit("sdk/abi/src/draw.rs", |source| {
        source.replace("pub layer: i32,", "pub depth: i32,\n    /// Moved.\n    pub layer: i32,")
    });
    project.make("");
    let run = home.run("run crooked/arcade_crooked.so");
    assert!(run.stderr.contains("it has `depth` where `Command.layer` belongs"), "{}", run.stderr);
}
