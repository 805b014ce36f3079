//! The arcade in a terminal that is one row short, and inside tmux, whose status line makes it so.

use crate::witness;
use arcade_tests::{Home, Tty, keys, wait_for};

const GAMES: [&str; 8] = ["crawler", "invaders", "manor", "muncher", "paddles", "snake", "solar", "spheres"];

fn start(home: &Home, arguments: &str, rows: u16) -> Tty {
    home.reset_log();
    home.on_a_terminal(&format!("./arcade {arguments} --sound off --log log"), (80, rows))
}

/// Waits until each word of `expected` shows.
#[track_caller]
fn wait_for_words(tty: &Tty, expected: impl Fn() -> String) {
    let shows_all = || {
        let (shown, expected) = (tty.text(), expected());
        let words = expected.split(|glyph: char| !glyph.is_ascii_alphabetic()).filter(|word| word.len() > 3);
        assert!(words.clone().count() > 2, "{expected}");
        words.into_iter().all(|word| shown.contains(word)).then_some(())
    };
    wait_for(|| format!("the words of:\n{}\non:\n{}", expected(), tty.text()), shows_all);
}

#[test]
fn every_built_in_game_keeps_the_words_at_its_top_and_its_foot() {
    let home = Home::with(&format!("terminal {}", GAMES.join(" ")));
    for game in GAMES {
        let whole = home.run(&format!("run {game} --seed 1 --ticks 1 --text")).stdout;
        let lines: Vec<_> = whole.lines().collect();
        let tty = start(&home, &format!("terminal --game {game} --seed 1"), 23);
        wait_for_words(&tty, || [lines[0], lines[1], lines[22], lines[23]].join("\n"));
    }
}

#[test]
fn the_menu_and_the_dialogs_can_be_read_and_clicked_in_both_libs() {
    for lib in ["terminal", "terminal-pixels"] {
        let home = Home::with(&format!("witness {lib}"));
        let [whole, mut short] = [24, 23].map(|rows| start(&home, lib, rows));
        for (key, last_words) in [("", "quit"), (keys::F1, "Quit"), (keys::F10, "SETTINGS")] {
            [&whole, &short].iter().for_each(|tty| tty.send(key));
            whole.wait_for(last_words);
            wait_for_words(&short, || whole.text());
        }
        drop(whole);
        short = start(&home, &format!("{lib} --game witness"), 23);
        short.wait_for("Start now");
        short.send(keys::ESCAPE);
        short.click_on("Quit");
        assert_eq!(short.wait_for_exit(), Some(0));
    }
}

#[test]
fn a_game_is_told_where_the_mouse_is_on_its_own_screen() {
    let home = Home::with("witness terminal");
    let tty = start(&home, "terminal --game witness", 23);
    witness::skip_countdown(&home, &tty);
    assert_eq!(tty.wait_for("tick "), (22, 12));
    tty.click_on("tick ");
    witness::wait_until_printed(&home, "pointer", &["180 216"]);
}

#[test]
fn inside_tmux_it_plays_and_leaves_the_title_alone_whatever_term_says() {
    for lib in ["terminal", "terminal-pixels"] {
        let home = Home::with(&format!("witness {lib}")).set("SSH_CONNECTION", "yes");
        home.write("tmux.conf", "set -g default-terminal xterm-256color\nset -g destroy-unattached on\n");
        home.write(
            "pane.sh",
            format!("printf '\\033]2;mine\\033\\\\'; ./arcade {lib} --game witness --sound off --log log"),
        );
        home.reset_log();
        let tty = home.on_a_terminal("tmux -S socket -f tmux.conf new sh pane.sh", (80, 24));
        witness::skip_countdown(&home, &tty);
        tty.wait_for("score 0");
        let pane = home.command("tmux -S socket display -p #{pane_title},#{pane_height}").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&pane.stdout), "mine,23\n");
        tty.send(keys::CTRL_C);
        home.wait_for_entry("quit", 1);
    }
}
