//! Scores, and the ranking at a game's end.

use crate::witness;
use arcade_tests::{Home, keys};
use rustix::process::Signal;

#[test]
fn a_score_is_kept_once_however_the_run_ends() {
    let home = Home::with("snake witness terminal");
    let endings = ["x", keys::F8, keys::F5, keys::F9, keys::CTRL_C, ""];
    for (presses, ending) in (1..).zip(endings) {
        let mut tty = witness::start(&home, "--player Ann");
        witness::score(&tty, 0, 10 * presses);
        tty.send(ending);
        if !ending.is_empty() {
            home.wait_for_entry("game_ended", 1);
        }
        tty.process().signal(Signal::TERM);
        tty.wait_for_exit();
    }
    let scores = home.json("scores witness");
    let scores = scores.as_array().unwrap();
    assert_eq!(
        scores.iter().map(|row| row["score"].as_i64().unwrap()).collect::<Vec<_>>(),
        [60, 50, 40, 30, 20, 10]
    );
    assert!(
        scores.iter().all(|row| row["game"] == "witness" && row["mode"] == "solo" && row["player"] == "Ann")
    );
    assert_eq!(home.json("scores snake"), serde_json::json!([]));
}

#[test]
fn a_game_ends_on_its_ranking_and_the_next_run_sees_the_best_score() {
    let home = Home::with("witness terminal");
    let name = "x');DROP--";
    let tty = witness::start(&home, &format!("--player {name}"));
    witness::score(&tty, 0, 20);
    tty.send("x");
    tty.wait_for("New record: 20");
    tty.send(keys::F8);
    tty.wait_for("best 20");
    witness::skip_countdown(&home, &tty);
    witness::score(&tty, 0, 10);
    tty.send("x");
    tty.wait_for("Your score: 10");
    assert_eq!(tty.wait_for("10 ◀").1, tty.wait_for(name).1 + 1);
}

#[test]
fn a_score_that_cannot_be_saved_is_told_and_the_file_is_untouched() {
    let home = Home::with("witness terminal");
    let (path, text) = (".local/share/arcade/arcade.db", "not a database, but somebody's file");
    home.write(path, text);
    let mut tty = witness::start(&home, "");
    witness::score(&tty, 0, 10);
    tty.send(keys::CTRL_C);
    tty.wait_for_exit();
    tty.wait_for("10 in witness was not kept");
    assert_eq!(home.read(path), text);
    assert_eq!(home.run("scores").status, Some(1));
}
