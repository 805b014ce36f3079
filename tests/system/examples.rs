//! These tests cover the smallest plugins, in `arcade-api/examples`.

use crate::project::{add_example, compile_plugin};
use arcade_tests::{Home, XServer, keys, wait_until, workspace};

fn ids_in(folder: &str) -> Vec<String> {
    let names = workspace().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let ids: Vec<_> =
        names.map(|name| name.into_string().unwrap()).filter(|name| !name.ends_with("kit")).collect();
    assert!(ids.len() >= 3);
    ids
}

#[test]
fn they_are_as_small_as_promised() {
    for (file, most) in [("stroll.rs", 25), ("stroll.c", 50), ("plain.c", 80)] {
        let source = std::fs::read_to_string(workspace().join("arcade-api/examples").join(file)).unwrap();
        assert!(source.lines().count() <= most && !source.contains("unsafe"), "{file}");
    }
}

#[test]
fn the_rust_game_and_the_c_game_play_alike() {
    let (rust, c) = (Home::with(""), Home::with(""));
    add_example(&rust, "stroll");
    compile_plugin(&c, "arcade-api/examples/stroll.c", "");
    let [rust, c] = [rust, c].map(|home| {
        home.write("script", "0-99 left\n200 right\n");
        home.run("run stroll --input script --text").stdout
    });
    assert_eq!(rust.lines().nth(12), Some("  @▼"));
    assert_eq!(rust, c);
}

#[test]
fn the_c_game_shows_under_every_built_in_lib() {
    let server = XServer::start();
    // The tests in `web` look at the page.
    for lib in ids_in("gfx-libs").into_iter().filter(|id| id != "web") {
        let home = Home::with(&lib).on(&server);
        compile_plugin(&home, "arcade-api/examples/stroll.c", "");
        home.write("script", "0-99 left\n");
        let tty = home.play(&format!("{lib} --game stroll --input script --scale 1 --sound off"));
        assert_eq!(home.wait_for_entry("lib_opened", 1)["lib"], lib);
        // The hero walks to the left edge, where nothing else is ever drawn.
        if lib == "terminal-pixels" {
            let colors = || [0, 4].map(|column| tty.screen().cell(12, column).unwrap().bgcolor());
            wait_until("the hero at the edge", || colors()[0] != colors()[1]);
        } else if tty.screen().alternate_screen() || server.windows("arcade").is_empty() {
            wait_until("the hero at the edge", || tty.text().contains("\n@▼"));
        } else {
            wait_until("the hero at the edge", || {
                let pixels = server.window().picture().pixels;
                pixels.chunks(640).nth(200).is_some_and(|row| row[8] != row[24])
            });
        }
    }
}

#[test]
fn the_c_lib_shows_every_built_in_game() {
    // Retro and the adapter have nothing to play here.
    let games: Vec<_> = ids_in("games").into_iter().filter(|id| id != "retro" && id != "epitech").collect();
    let home = Home::with(&games.join(" "));
    compile_plugin(&home, "arcade-api/examples/plain.c", "");
    for game in games {
        let mut tty = home.play(&format!("plain --game {game} --seed 1"));
        tty.wait_for("Start now");
        tty.send(keys::ENTER);
        tty.wait_until_gone("Start now");
        let first_frame = home.run(&format!("run {game} --seed 1 --ticks 0 --text")).stdout;
        let mut words = first_frame.split(|character: char| !character.is_ascii_alphabetic());
        tty.wait_for(words.find(|word| word.len() >= 4).unwrap());
        tty.send(keys::CTRL_C);
        assert_eq!(tty.wait_for_exit(), Some(0), "{game}");
        assert_eq!(home.logged_text("lib_opened", "lib"), ["plain"]);
    }
}
