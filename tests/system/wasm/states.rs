//! A module with no save code is saved as its memory, and one with save code as that says.

use crate::project::{Project, compile_module};
use arcade_tests::{Home, Tty, keys, wait_until};

const HOARDER: &str = "tests/fixtures/hoarder.c";

fn hoarder() -> Home {
    let home = Home::with("terminal");
    compile_module(&home, HOARDER, "");
    home
}

fn play(home: &Home, options: &str) -> Tty {
    let tty = home.play(&format!("terminal --game hoarder --sound off {options}"));
    tty.wait_for("links 0");
    tty
}

fn add_link(tty: &Tty, count: u32) {
    // This is a press and a release of Space in the kitty keyboard protocol.
    tty.send("\x1b[32u\x1b[32;1:3u");
    tty.wait_for(&format!("links {count} draws 1."));
}

fn quit(mut tty: Tty) {
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
}

#[test]
fn its_heap_and_globals_are_saved_loaded_and_rewound_and_the_replay_verifies() {
    let home = hoarder();
    let tty = play(&home, "--record run.replay");
    add_link(&tty, 1);
    tty.send(keys::F6);
    tty.wait_for("Saved");
    add_link(&tty, 2);
    let second = tty.first_row();
    add_link(&tty, 3);
    tty.send(keys::F7);
    tty.wait_for("links 1");
    // The memory has shrunk again, or this link would have another address.
    add_link(&tty, 2);
    assert_eq!(tty.first_row(), second);
    wait_until("the second link to be taken back", || {
        tty.send(keys::BACKSPACE);
        !tty.first_row().contains("links 2")
    });
    wait_until("a link after the rewind", || {
        tty.send("\x1b[32u\x1b[32;1:3u");
        !["links 0", "links 1 "].iter().any(|few| tty.first_row().contains(few))
    });
    quit(tty);
    assert_eq!(home.json("replay run.replay")["checksum"], home.logged("quit")[0]["checksum"]);
}

#[test]
fn a_state_holds_only_the_pages_that_changed() {
    let home = hoarder();
    let run = home.run("check hoarder --json --strict");
    assert_eq!(run.status, Some(0), "{}", run.stdout);
    let largest = run.stdout.split("with states of up to ").nth(1).unwrap().split(' ').next().unwrap();
    // Random play adds over a hundred links of 100 kB, and touches one page of each.
    assert!((50_000..400_000).contains(&largest.parse::<u32>().unwrap()), "{largest}");
}

#[test]
fn a_killed_arcade_leaves_a_run_to_continue() {
    let home = hoarder();
    let mut tty = play(&home, "");
    add_link(&tty, 1);
    tty.send(keys::ESCAPE);
    wait_until("the run to be kept", || home.json("saves list")[0]["score"] == 1);
    tty.program.0.kill().unwrap();
    tty.program.0.wait().unwrap();
    let tty = home.play("terminal --sound off");
    tty.wait_for("HOARDER");
    tty.send(keys::ENTER);
    tty.wait_for("Continue");
    tty.send(keys::ENTER);
    tty.wait_for("links 1");
    add_link(&tty, 2);
}

#[test]
fn after_a_rebuild_the_old_state_is_kept_and_the_player_is_told() {
    let home = hoarder();
    let tty = play(&home, "");
    add_link(&tty, 1);
    tty.send(keys::F6);
    tty.wait_for("Saved");
    quit(tty);

    compile_module(&home, HOARDER, "-DBUILD=2");
    let tty = play(&home, "");
    tty.send(keys::F7);
    tty.wait_for("another build");
    tty.wait_for("build 2 links 0");
    quit(tty);

    compile_module(&home, HOARDER, "");
    let tty = play(&home, "");
    tty.send(keys::F7);
    tty.wait_for("build 1 links 1");
}

#[test]
fn under_watch_a_game_with_no_save_code_restarts_and_says_why() {
    let home = hoarder();
    let tty = play(&home, "--watch");
    add_link(&tty, 1);
    compile_module(&home, HOARDER, "-DBUILD=2 -o next");
    std::fs::rename(home.path("next"), home.path("lib/compiled.wasm")).unwrap();
    tty.wait_for("build 2 links 0");
    assert!(home.logged_text("notice", "text").iter().any(|text| text.contains("save code of its own")));
}

#[test]
fn a_state_of_its_own_goes_from_the_native_build_to_the_module_and_on_to_a_rebuilt_one() {
    let home = Home::with("terminal");
    let project = Project::new(&home, "game", "stars", "c");
    project.make("");
    project.make("wasm");
    let tty = home.play("terminal stars/arcade_stars.so --seed 1 --sound off");
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    wait_until("a life to be lost", || tty.first_row().matches('♥').count() == 2);
    tty.send(keys::F6);
    tty.wait_for("Saved");
    quit(tty);

    let tty = home.play("terminal stars/arcade_stars.wasm --watch --sound off");
    tty.wait_for("Start now");
    tty.send(keys::F7);
    tty.wait_for("Loaded.");
    tty.send(keys::ESCAPE);
    tty.wait_for("Resume");
    project.edit("game.c", |source| source.replace("SCORE", "STARS"));
    project.make("wasm");
    assert!(home.wait_for_entry("game_reloaded", 1)["tick"].as_u64() > Some(100));
    tty.wait_for("STARS");
    assert_eq!(tty.first_row().matches('♥').count(), 2);
}

#[test]
fn a_half_written_file_does_not_hand_the_run_to_an_installed_copy() {
    let home = hoarder();
    compile_module(&home, HOARDER, "-DBUILD=2 -o mine.wasm");
    let (tty, whole) =
        (home.play("terminal mine.wasm --watch --sound off"), std::fs::read(home.path("mine.wasm")).unwrap());
    tty.wait_for("build 2 links 0");
    add_link(&tty, 1);
    home.write("mine.wasm", &whole[..5000]);
    wait_until("the refusal", || {
        home.logged_text("notice", "text").iter().any(|text| text.contains("cut short"))
    });
    add_link(&tty, 2);
    home.write("mine.wasm", whole);
    home.wait_for_entry("game_reloaded", 1);
    tty.wait_for("build 2 links 2");
    assert_eq!((home.logged("game_started").len(), home.logged("game_reloaded").len()), (1, 1));
}
