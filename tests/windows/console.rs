//! The terminal libs read a Windows console, and give it back as it was.
//!
//! Wine's console does not follow escape codes, so these tests look at no picture.

use crate::computer::Computer;
use arcade_tests::{Tty, keys, wait_for, wait_until, workspace};
use std::process::Command;

const PLAY: &str = "terminal --game witness --sound off --gamepads off";
/// These are X's codes for the keys at the places of a US keyboard's.
const W: u8 = 25;
const D: u8 = 40;
const ZERO: u8 = 19;
const RIGHT_ALT: u8 = 108;

/// Leaves the terminal libs as the only ones, and adds the witness and a shell that checks the console.
fn computer() -> Computer {
    let computer = Computer::new();
    for file in computer.path("lib").read_dir().unwrap().map(|entry| entry.unwrap()) {
        if !file.file_name().to_string_lossy().starts_with("arcade_terminal") {
            let _ = std::fs::remove_file(file.path());
        }
    }
    computer.add_fixture("witness", "lib/arcade_witness.dll");
    let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
    compiler
        .args(["-Wall", "-Werror", "tests/fixtures/console_shell.c", "-o"])
        .arg(computer.path("shell.exe"));
    assert!(compiler.current_dir(workspace()).status().unwrap().success());
    computer
}

/// Returns the witness's lines that start with one of `words`.
fn printed(computer: &Computer, words: &[&str]) -> Vec<String> {
    let lines =
        computer.logged("plugin_output").into_iter().map(|entry| entry["text"].as_str().unwrap().to_owned());
    lines.filter(|line| words.iter().any(|word| line.starts_with(word))).collect()
}

#[track_caller]
fn wait_until_printed(computer: &Computer, words: &[&str], expected: &[&str]) {
    let awaited = || format!("{expected:?}; so far {:?}", printed(computer, words));
    wait_for(awaited, || (printed(computer, words) == expected).then_some(()));
}

#[track_caller]
fn wait_for_ticks(computer: &Computer, more: usize) {
    let goal = printed(computer, &["tick"]).len() + more;
    wait_for(
        || format!("tick {goal} in:\n{}", computer.read("log")),
        || (printed(computer, &["tick"]).len() >= goal).then_some(()),
    );
}

#[track_caller]
fn assert_is_given_back(computer: &Computer) {
    wait_until("the shell's report", || computer.read("console").ends_with('\n'));
    assert_eq!(computer.read("console"), "status 0, restored\n");
}

#[test]
fn characters_from_a_terminal_reach_the_game_in_both_libs() {
    let computer = computer();
    let mut shell = computer.unix_command("setsid");
    shell.args(["--ctty", "wine", "./shell.exe", "--log", "log"]).args(PLAY.split(' '));
    let tty = Tty::start(shell, (100, 30));
    wait_for_ticks(&computer, 1);
    tty.send(&format!("{}é@😀", keys::UP));
    wait_until_printed(&computer, &["press", "text"], &["press p1 up", "text é", "text @", "text 😀"]);

    tty.send(keys::F3);
    assert_eq!(computer.wait_for_entry("lib_opened", 2)["lib"], "terminal-pixels");
    wait_for_ticks(&computer, 1);
    tty.send(keys::LEFT);
    wait_until_printed(&computer, &["release"], &["release p1 up", "release p1 left"]);
    tty.send(keys::CTRL_C);
    assert_is_given_back(&computer);
}

#[test]
fn real_keys_are_held_until_they_come_up_and_go_by_their_places() {
    let computer = computer();
    let screen = &computer.screen;
    screen.stop_repeating();
    screen.run("setxkbmap fr");
    let mut shell = computer.command(&["wineconsole", "./shell.exe"]);
    shell.args(PLAY.split(' '));
    let _console = computer.start(shell);
    let window = wait_for(|| "the console's window".into(), || screen.windows("shell.exe").pop());
    window.focus();
    wait_for_ticks(&computer, 1);

    // A guess would end the first direction at the second, and each after a few ticks.
    let moves = |expected: &[&str]| wait_until_printed(&computer, &["press", "release"], expected);
    screen.move_key(W, true);
    moves(&["press p1 up"]);
    screen.move_key(D, true);
    wait_for_ticks(&computer, 45);
    moves(&["press p1 up", "press p1 right"]);
    screen.move_key(W, false);
    moves(&["press p1 up", "press p1 right", "release p1 up"]);
    screen.move_key(D, false);
    screen.move_key(RIGHT_ALT, true);
    screen.tap(ZERO);
    wait_until_printed(&computer, &["text"], &["text z", "text d", "text @"]);
    screen.move_key(RIGHT_ALT, false);

    window.click(320, 200);
    wait_until("the click", || printed(&computer, &["pointer"]).len() == 1);
    screen.press("ctrl+c");
    assert_is_given_back(&computer);
}
