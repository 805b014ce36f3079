//! These tests play `fixtures/epitech/lantern.cpp` through the adapter for Epitech's C++ games.

mod clock;
mod drawing;
mod input;
mod recognition;
mod rights;
mod sound;
mod states;

use crate::project::compile;
use arcade_tests::{Home, RunOutput, Tty, keys};
use image::{Rgba, RgbaImage};
use std::sync::LazyLock;

const GAME: &str = "project/games/lib_arcade_lantern.so";
const LIT: [u8; 4] = [255, 200, 0, 255];
const DIM: [u8; 4] = [90, 60, 0, 255];
const GEM: [u8; 4] = [0, 220, 120, 255];

fn build(home: &Home, source: &str, output: &str, options: &str) {
    home.write(output, "");
    compile(
        home,
        &format!("tests/fixtures/epitech/{source}"),
        &format!("-shared -fPIC {options} -o {output}"),
    );
}

fn library() -> &'static [u8] {
    static BUILT: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let home = Home::with("");
        build(&home, "lantern.cpp", "lantern.so", "-O1");
        std::fs::read(home.path("lantern.so")).unwrap()
    });
    &BUILT
}

/// Creates a home with the game's project in it. The game has these habits.
fn home(plugins: &str, habits: &str) -> Home {
    let home = Home::with(&format!("epitech {plugins}"));
    home.write(GAME, library());
    add_assets(&home, "project", habits);
    home
}

fn add_assets(home: &Home, project: &str, habits: &str) {
    home.write(&format!("{project}/assets/plan.txt"), habits);
    let path = |name| home.path(&format!("{project}/assets/{name}"));
    // This one is larger than a tile, and its right half is a transparent white.
    let half = |x, _| Rgba(if x < 50 { LIT } else { [255, 255, 255, 0] });
    RgbaImage::from_fn(100, 60, half).save(path("lit.png")).unwrap();
    RgbaImage::from_pixel(4, 4, Rgba(DIM)).save(path("dim.png")).unwrap();
    RgbaImage::from_pixel(16, 16, Rgba(GEM)).save(path("gem.png")).unwrap();
}

/// Plays a script with no display. Its lines are separated by commas.
fn run(home: &Home, script: &str, options: &str) -> RunOutput {
    home.reset_log();
    home.write("script", script.replace(", ", "\n"));
    home.run(&format!("run {GAME} --input script --log log --text {options}"))
}

/// Starts the game on a terminal and skips the countdown.
#[track_caller]
fn play(home: &Home, options: &str) -> Tty {
    let tty = home.play(&format!("terminal {GAME} {options}"));
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    tty.wait_until_gone("Start now");
    tty
}

/// Returns the number that follows `word` in the game's status line.
#[track_caller]
fn figure(screen: &str, word: &str) -> u64 {
    let (_, rest) =
        screen.split_once(&format!("{word} ")).unwrap_or_else(|| panic!("no {word} in\n{screen}"));
    rest.split([' ', '.', '\n']).next().unwrap().parse().unwrap()
}

/// Returns the column and the row of some text.
fn place_of(screen: &str, text: &str) -> Option<(usize, usize)> {
    screen.lines().enumerate().find_map(|(row, line)| Some((line.split_once(text)?.0.chars().count(), row)))
}
