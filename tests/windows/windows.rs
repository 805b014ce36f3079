//! The libs with windows show a game, take input and hand over to each other. SDL plays sound and reads gamepads.

use crate::computer::Computer;
use arcade_tests::{ChildGuard, Window, XServer, wait_for, wait_until, workspace};
use std::io::Write;
use std::process::Command;

const LIBS: [&str; 3] = ["gl3d", "minifb", "sdl2"];
const QUIET: &str = "--scale 1 --sound off --gamepads off";
/// The witness draws a square of this colour at 480, 224.
const MARKER: u32 = 0xff_00ff;
/// These are the codes of the keys that a US keyboard calls W, A, S and D.
const WASD: [u8; 4] = [25, 38, 39, 40];

fn computer_with_witness() -> Computer {
    let computer = Computer::new();
    computer.screen.stop_repeating();
    computer.add_fixture("witness", "lib/arcade_witness.dll");
    assert_eq!(computer.run("trust lib/arcade_witness.dll").status, Some(0));
    computer
}

fn build_window_tool(computer: &Computer) {
    let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
    compiler.args(["-Wall", "-Werror", "tests/fixtures/window_tool.c", "-o"]).arg(computer.path("tool.exe"));
    assert!(compiler.current_dir(workspace()).status().unwrap().success());
}

fn sdl_prefix() -> String {
    let mut script = Command::new(workspace().join("scripts/cross-env.sh"));
    let output = script.args(["x86_64-pc-windows-gnu", "printenv", "SDL_PREFIX"]).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

fn use_window_tool(computer: &Computer, action: &str) -> bool {
    computer.command(&["./tool.exe", action]).status().unwrap().success()
}

/// Waits for the only window, without giving it the focus: it has to take that by itself.
#[track_caller]
fn only_window(screen: &XServer) -> Window<'_> {
    let [window] = wait_for(|| "one window".to_owned(), || screen.windows("arcade").try_into().ok());
    window
}

/// Returns the lines that the witness has printed after `word`.
fn printed(computer: &Computer, word: &str) -> Vec<String> {
    let rest =
        |entry: &serde_json::Value| Some(entry["text"].as_str()?.strip_prefix(word)?.trim().to_owned());
    computer.logged("plugin_output").iter().filter_map(rest).collect()
}

#[track_caller]
fn wait_until_printed(computer: &Computer, word: &str, expected: &[&str]) {
    let awaited = || format!("{word} {expected:?}; so far {:?}", printed(computer, word));
    wait_for(awaited, || (printed(computer, word) == expected).then_some(()));
}

#[track_caller]
fn wait_for_ticks(computer: &Computer, more: usize) {
    let goal = printed(computer, "tick").len() + more;
    let awaited = || format!("tick {goal}, with {:?}", computer.logged("lib_failed"));
    wait_for(awaited, || (printed(computer, "tick").len() >= goal).then_some(()));
}

#[track_caller]
fn quit(computer: &Computer, mut arcade: ChildGuard) {
    computer.screen.press("alt+F4");
    computer.wait_for_entry("quit", 1);
    arcade.wait();
    assert!(computer.logged("lib_failed").is_empty(), "{}", computer.read("log"));
}

#[test]
fn each_lib_shows_a_game_takes_french_keys_and_plays_on_through_a_modal_loop() {
    let computer = computer_with_witness();
    let screen = &computer.screen;
    build_window_tool(&computer);
    screen.run("setxkbmap fr");
    // Fullscreen is remembered, so the lib that enters it comes last.
    for lib in LIBS.into_iter().rev() {
        let arcade = computer.play(&format!("{lib} --game witness {QUIET}"));
        assert_eq!(computer.wait_for_entry("lib_opened", 1)["lib"], lib);
        let window = only_window(screen);
        wait_for_ticks(&computer, 1);
        // In 3D the ground is lit, so only its hue stays.
        let is_green =
            |pixel: &&u32| [16, 0].iter().all(|shift| (**pixel >> shift & 0xff) * 3 < **pixel >> 8 & 0xff);
        wait_until("the ground", || window.picture().pixels.iter().filter(is_green).count() > 640 * 384 / 3);

        // A lone Alt would open the window's menu, which would take the keys after it.
        screen.press("alt");
        WASD.into_iter().for_each(|code| screen.tap(code));
        wait_until_printed(&computer, "press", &["p1 up", "p1 left", "p1 down", "p1 right"]);
        wait_until_printed(&computer, "text", &["z", "q", "s", "d"]);
        wait_until("four releases", || printed(&computer, "release").len() == 4);
        if lib == "gl3d" {
            // Frames then take longer than ticks, which must not keep the keys from the menu.
            screen.press("F11");
            wait_until("fullscreen", || only_window(screen).size() == XServer::SIZE);
        } else {
            wait_until("the marker", || window.picture().extent_of(MARKER) == Some([480, 224, 16, 16]));
            window.click(485, 230);
            wait_until_printed(&computer, "pointer", &["485 230"]);
        }

        // So many ticks take longer than the core waits for a lib.
        assert!(use_window_tool(&computer, "menu"));
        wait_for_ticks(&computer, 200);
        let before = only_window(screen).picture().pixels;
        wait_until("a new frame", || only_window(screen).picture().pixels != before);
        assert!(use_window_tool(&computer, "modal"), "{lib}");
        screen.press("Escape");
        wait_until("the menu to close", || !use_window_tool(&computer, "modal"));
        quit(&computer, arcade);
    }
}

#[test]
fn a_game_swapped_through_the_windows_keeps_its_place_and_ends_with_the_headless_checksum() {
    let computer = Computer::new();
    let screen = &computer.screen;
    computer.write("script", "0 left\n40 up\n90 right\n130-170 down\n200 left\n260 up\n300 right\n");
    let game = "muncher --seed 7 --input script --ticks 480";
    let mut arcade = computer.play(&format!("gl3d --game {game} {QUIET}"));
    let mut first_place = None;
    for (opened, lib) in (1..).zip(LIBS) {
        assert_eq!(computer.wait_for_entry("lib_opened", opened)["lib"], lib);
        let window = only_window(screen);
        let place = || (window.position(), window.size());
        // The score line changes only when the game ticks.
        let score = || window.corner((640, 16)).pixels;
        wait_until("a picture", || score().windows(2).any(|pair| pair[0] != pair[1]));
        let before = score();
        wait_until("the score to rise", || score() != before);
        assert_eq!(place(), *first_place.get_or_insert_with(place), "{lib}");
        if opened < LIBS.len() {
            screen.press("F3");
        }
    }
    let (quit, headless) = (computer.wait_for_entry("quit", 1), computer.json(&format!("run {game}")));
    arcade.wait();
    let ticks: Vec<_> = computer.logged("lib_opened").iter().map(|entry| entry["tick"].as_u64()).collect();
    assert!(ticks.is_sorted_by(|a, b| a < b), "every lib had a share of the ticks: {ticks:?}");
    assert_eq!((&quit["tick"], &quit["checksum"]), (&headless["ticks"], &headless["checksum"]));
}

#[test]
fn minifb_pastes_fills_the_screen_and_pauses_when_minimised_while_sdl_plays_sound_and_reads_a_gamepad() {
    let computer = computer_with_witness();
    let screen = &computer.screen;
    build_window_tool(&computer);
    // The witness is then the first in the menu.
    for game in workspace().join("games").read_dir().unwrap() {
        let _ = std::fs::remove_file(
            computer.path(&format!("lib/arcade_{}.dll", game.unwrap().file_name().display())),
        );
    }
    computer.compile(
        "tests/fixtures/virtual_gamepads.c",
        "gamepads.dll",
        &[&format!("-I{}/include", sdl_prefix())],
    );
    computer.write("gamepad-commands", "plug 0 0 0\n");
    let mut command = computer.arcade("minifb --scale 1");
    command.envs([
        ("SDL_DYNAMIC_API", "gamepads.dll"),
        ("SDL_AUDIODRIVER", "disk"),
        ("SDL_DISKAUDIOFILE", "sound"),
    ]);
    let arcade = computer.start(command);

    wait_until("the gamepad", || computer.read("log").contains("Virtual 0 is player 1."));
    assert!(use_window_tool(&computer, "copy"));
    only_window(screen);
    screen.press("Tab Tab Delete ctrl+v Return Return");
    wait_for_ticks(&computer, 1);
    let mut commands = std::fs::File::options().append(true).open(computer.path("gamepad-commands")).unwrap();
    commands.write_all(b"button 0 0 1\nbutton 0 0 0\n").unwrap();
    wait_until_printed(&computer, "press", &["p1 a"]);
    wait_until("the arcade's beeps", || {
        let bytes = std::fs::read(computer.path("sound")).unwrap_or_default();
        bytes.as_chunks().0.iter().any(|sample| (0.02..=1.0).contains(&f32::from_le_bytes(*sample)))
    });

    for extent in [[1200, 580, 40, 40], [480, 224, 16, 16]] {
        screen.press("F11");
        wait_until("the new size", || only_window(screen).picture().extent_of(MARKER) == Some(extent));
    }
    let window = only_window(screen);
    window.command("windowminimize");
    wait_until("the game to stand still", || {
        let before = printed(&computer, "tick").len();
        std::thread::sleep(std::time::Duration::from_millis(500));
        printed(&computer, "tick").len() == before
    });
    window.command("windowactivate --sync");
    wait_for_ticks(&computer, 1);
    quit(&computer, arcade);
    assert_eq!(computer.json("scores")[0]["player"], "ZoëЖ");
}
