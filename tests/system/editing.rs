//! Editing a game's files under `--watch`, while it is played.

use crate::measuring::{WAD, in_each_language, surveyor};
use arcade_tests::{Home, Tty, keys};

fn start(home: &Home) -> Tty {
    past_countdown(
        home.play("terminal --game surveyor --assets game --watch --sound off --record run.replay"),
    )
}

fn past_countdown(tty: Tty) -> Tty {
    tty.wait_for("Start now");
    tty.send(keys::ENTER);
    tty.wait_until_gone("Start now");
    tty
}

fn score_beyond(tty: &Tty, score: i32) {
    arcade_tests::wait_until("another score", || {
        tty.send(" ");
        !tty.text().contains(&format!("score {score}."))
    });
}

/// Saves as many editors do: into another file, which is then renamed.
fn save_level(home: &Home, content: &str) {
    home.write("game/level.json.tmp", content);
    std::fs::rename(home.path("game/level.json.tmp"), home.path("game/level.json")).unwrap();
}

#[test]
fn a_level_changes_in_a_pause_survives_a_broken_file_and_outlasts_a_load_and_a_rewind() {
    let home = surveyor("surveyor terminal");
    let mut tty = start(&home);
    tty.send(" ");
    tty.wait_for("score 809.");
    tty.send(keys::F6);
    tty.wait_for("Saved.");
    tty.send(keys::ESCAPE);
    tty.wait_for("PAUSED");
    save_level(&home, r#"{"name": "Mine"}"#);
    tty.wait_for("Mine 6 8x16");
    tty.wait_for("Reloaded level.json.");
    save_level(&home, r#"{"name": 7}"#);
    tty.wait_for("level.json: line 1, column 2: name: invalid type");
    home.write("game/level.json", r#"{"name": "Pi"#);
    tty.wait_until_gone("invalid type");
    assert!(tty.text().contains("Mine 6") && tty.text().contains("PAUSED"));
    save_level(&home, r#"{"name": "Pit"}"#);
    tty.wait_for("Pit 6 8x16");
    home.write("game/sprites/sheet.spr", r#"{"image": "sheet.png", "grid": [4, 8]}"#);
    tty.wait_for("Pit 6 4x8");

    tty.send(keys::F7);
    home.wait_for_entry("game_started", 2);
    tty.wait_for("told of level.json sprites/sheet.spr.");
    tty.send(keys::BACKSPACE);
    score_beyond(&tty, 809);
    assert!(tty.text().contains("Pit 6 4x8"), "{}", tty.text());
    tty.send(keys::CTRL_C);
    tty.wait_for_exit();
    assert_eq!(home.json("replay run.replay --assets game")["checksum"], home.logged("quit")[0]["checksum"]);
    let best = &home.json("scores")[0];
    assert!(best["ranked"] == false && best["marks"].to_string().contains("edited"), "{best}");
    assert!(home.logged("game_failed").is_empty());
}

#[test]
fn a_save_from_before_an_update_is_told_of_it_and_its_replay_verifies() {
    let home = surveyor("surveyor terminal");
    let play = |more| home.play(&format!("terminal --game surveyor --assets game --sound off {more}"));
    let mut tty = past_countdown(play(""));
    tty.send(keys::F6);
    tty.wait_for("Saved.");
    tty.send(keys::CTRL_C);
    tty.wait_for_exit();

    save_level(&home, r#"{"name": "Mine"}"#);
    let mut tty = play("--record run.replay");
    tty.wait_for("Mine 6");
    tty.send(keys::F7);
    tty.wait_for("Loaded.");
    tty.wait_for("told of level.json.");
    score_beyond(&tty, 0);
    assert!(tty.text().contains("Mine 6"), "{}", tty.text());
    tty.send(keys::CTRL_C);
    tty.wait_for_exit();
    let quit = home.logged("quit").pop().unwrap();
    assert_eq!(home.json("replay run.replay --assets game")["checksum"], quit["checksum"]);
}

#[test]
fn each_language_hears_of_a_raw_file_and_a_replay_that_cannot_follow_says_why() {
    for (home, saves_state) in in_each_language("terminal").into_iter().zip([true, false, false]) {
        let mut tty = start(&home);
        std::fs::remove_file(home.path(WAD)).unwrap();
        tty.wait_for("the game has no raw/maze.wad");
        home.write(WAD, "longer than it was");
        tty.wait_for("Cave 18 8x16");
        tty.send(keys::CTRL_C);
        assert_eq!(tty.wait_for_exit(), Some(0));
        let replayed = home.run("replay run.replay --assets game");
        let is_explained = !saves_state && replayed.stderr.contains("edited while it was played");
        assert!(replayed.status == Some(0) || is_explained, "{}", replayed.stderr);
    }
}
