//! A game's states, its faults, and what the arcade keeps of it.

use super::{GAME, home, play, run};
use crate::witness::printed;
use arcade_tests::keys;

#[test]
fn menu_and_quit_end_the_run_unless_the_menu_is_the_games_opening() {
    for (key, ending) in [("m", "game over"), ("q", "quit")] {
        let home = home("", "");
        home.write("script", format!("9 key {key}"));
        let summary = home.run(&format!("run {GAME} --input script --log log")).stdout;
        assert!(summary.contains(&format!("{ending} after 10 ticks, seed")), "{summary}");
        assert_eq!(printed(&home, "destroyed"), ["yes"]);
    }
    assert!(run(&home("", "menu"), "20 key g, 29 key m", "--json").stdout.contains(r#""ticks":30,"#));
}

#[test]
fn loading_fetches_the_sprites_again_and_a_frame_with_no_glyph_has_the_last_one() {
    let home = home("", "");
    assert!(run(&home, "3 key l", "--ticks 9").stdout.contains("&&"));
    assert!(run(&home, "3 key l, 7 a", "--ticks 9").stdout.contains("&&"));
}

#[test]
fn a_game_that_calls_get_game_gets_its_own() {
    let home = home("", "twin");
    assert_eq!(run(&home, "3 key n", "--ticks 9").stderr, "");
    assert_eq!(printed(&home, "destroyed"), ["yes", "yes"]);
}

#[test]
fn an_exception_is_a_fault_with_its_message() {
    let played = run(&home("", "throws"), "3 a", "");
    assert!(
        played.status == Some(1) && played.stderr.contains("threw: the wick is wet"),
        "{}",
        played.stderr
    );
}

#[test]
fn the_player_is_told_that_network_play_does_not_work() {
    assert!(run(&home("", "network"), "", "--ticks 1").stderr.contains("it has network play"));
}

#[test]
fn the_player_is_told_that_it_cannot_be_saved_and_no_score_is_kept() {
    let home = home("terminal", "");
    let mut tty = play(&home, "");
    tty.send(keys::F6);
    tty.wait_for("cannot save");
    tty.send("q");
    tty.wait_for("keeps no score");
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
    assert_eq!(home.run("scores").stdout, "No scores yet.\n");
}
