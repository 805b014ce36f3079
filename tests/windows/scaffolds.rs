//! These tests build plugins with mingw as their authors do, and give them to the arcade for Windows.

use crate::computer::Computer;
use arcade_tests::workspace;
use std::process::Command;

const STRICT: &str = "-O1 -Wall -Wextra -pedantic -Wshadow -Werror";
const FROZEN_SCRIPT: &str =
    "1-20 right\n21-40 left\n41 down\n43 down\n45-64 right\n65-84 left\n85 down\n87 down\n90-110 right\n";

/// Returns all that the command has printed, which must hold no warning.
#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && !text.contains("arning"), "{command:?}:\n{text}");
    text
}

#[track_caller]
fn make(computer: &Computer, project: &str, targets: &[&str]) -> String {
    let mut make = computer.unix_command("make");
    make.args(["-C", project, "CC=x86_64-w64-mingw32-gcc", "CXX=x86_64-w64-mingw32-g++"]).args(targets);
    make.arg(format!("ARCADE={}", computer.path("arcade.exe").display()));
    succeed(make.envs([("CFLAGS", STRICT), ("CXXFLAGS", STRICT)]))
}

/// Makes a project, builds and tests it through its Makefile, and returns its DLL, which is trusted.
#[track_caller]
fn build_project(computer: &Computer, kind: &str, language: &str) -> String {
    let id = format!("{kind}-{language}");
    let made = computer.run(&format!("new {kind} {id} --lang {language}"));
    let library = format!("arcade_{id}.dll");
    assert!(made.stdout.contains(&format!(r"  ..\arcade.exe trust ./{library}")), "{}", made.stdout);

    assert!(make(computer, &id, &["all", "test"]).contains("test result: ok"));

    let library = format!("{id}/{library}");
    let headers = succeed(computer.unix_command("x86_64-w64-mingw32-objdump").args(["-p", &library]));
    let needed: Vec<_> = headers.lines().filter_map(|line| line.trim().strip_prefix("DLL Name: ")).collect();
    assert_eq!(needed, ["KERNEL32.dll", "msvcrt.dll"]);
    succeed(&mut computer.arcade(&format!("trust {library}")));
    library
}

#[test]
fn a_new_game_in_c_or_cpp_builds_a_dll_that_plays() {
    let computer = Computer::new();
    for language in ["c", "cpp"] {
        let library = build_project(&computer, "game", language);
        let demo = computer.run(&format!("run {library} --demo --seed 1 --ticks 1000 --text"));
        assert_eq!((demo.status, &*demo.stderr), (Some(0), ""), "{language}");
        assert!(demo.stdout.contains("SCORE 6") && demo.stdout.contains("╲▄▄▄▄╱"), "{}", demo.stdout);
    }
    let checked = make(&computer, "game-c", &["check"]);
    assert!(checked.contains("ok  unknown-events"), "{checked}");
    for name in ["con", "aux", "com1"] {
        let refused = computer.run(&format!("new game {name}"));
        assert!(refused.status == Some(1) && refused.stderr.contains("for a device"), "{}", refused.stderr);
    }
}

#[test]
fn a_new_lib_in_c_or_cpp_builds_a_dll_that_the_arcade_takes() {
    let computer = Computer::new();
    for language in ["c", "cpp"] {
        build_project(&computer, "lib", language);
        let checked = make(&computer, &format!("lib-{language}"), &["check"]);
        assert!(checked.contains("ok  metadata"), "{checked}");
    }
}

#[test]
fn the_sources_of_version_1_0_build_unchanged_and_play_as_on_linux() {
    let computer = Computer::new();
    let frozen = workspace().join("tests/frozen/1.0");
    // The copies lie apart from the frozen header, so they get today's.
    for name in ["game", "lib"] {
        let source = computer.path(&format!("{name}.c"));
        std::fs::copy(frozen.join(format!("{name}.c")), &source).unwrap();
        let flags = ["-std=c99", "-pedantic", r#"-DARCADE_ASSETS="tests/frozen/1.0/assets""#];
        computer.compile(source.to_str().unwrap(), &format!("{name}.dll"), &flags);
        succeed(&mut computer.arcade(&format!("trust {name}.dll")));
    }
    let checked = succeed(&mut computer.arcade("check lib.dll"));
    assert!(checked.contains("ok  odd-sizes"), "{checked}");
    computer.write("script", FROZEN_SCRIPT);
    let run = computer.json("run game.dll --seed 7 --option pay=double --input script");
    assert_eq!((&run["score"], &run["checksum"]), (&150.into(), &"e0d33f14433ab1e2".into()));

    computer.compile("tests/fixtures/thrower.cpp", "thrower.dll", &[]);
    succeed(&mut computer.arcade("trust thrower.dll"));
    let thrown = computer.run("run thrower.dll --in-process --option at=tick");
    assert!(thrown.status == Some(1) && thrown.stderr.contains("thrown in tick"), "{}", thrown.stderr);
}

/// Its variables would lie in read-only code if `ARCADE_EMBED` left the assembler in another section.
const SECOND_SOURCE: &str = r#"
#include <windows.h>
#include "arcade_standalone.h"

int before = 1;
ARCADE_EMBED("empty");
int after = 2;

__attribute__((constructor)) static void count_files(void) {
    after += before++;
    printf("%d files", (int)arcade_embedded_files().len);
}
"#;

#[test]
fn embedded_files_come_from_every_source_file_however_it_is_optimised() {
    let computer = Computer::new();
    computer.write("second.c", SECOND_SOURCE);
    for name in ["levels/first é.json", "sprites/mark.spr", "empty"] {
        computer.write(&format!("assets/{name}"), if name == "empty" { "" } else { "[1]" });
    }
    for flags in ["-O0", "-O2 -flto -ffunction-sections -fdata-sections -Wl,--gc-sections"] {
        let mut compiler = computer.unix_command("x86_64-w64-mingw32-gcc");
        compiler.args(flags.split(' ')).args(["-DSELF_TEST", "-o", "self-test.exe", "second.c", "-I"]);
        succeed(
            compiler
                .args(["arcade-api/include", "tests/fixtures/conveniences.c"].map(|it| workspace().join(it))),
        );
        assert_eq!(succeed(&mut computer.command(&["./self-test.exe"])), "4 files", "{flags}");
    }
}
