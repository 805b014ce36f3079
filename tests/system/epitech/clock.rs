//! The clock that follows the ticks, and the speed of a game that has none.

use super::{figure, home, play, run};
use crate::witness::{printed, wait_until_printed};
use arcade_tests::{keys, wait_for};
use std::time::Duration;

#[test]
fn the_time_is_that_of_the_ticks_from_before_the_library_has_loaded() {
    let screen = run(&home("", ""), "", "--ticks 601").stdout;
    assert_eq!(["steps", "nets", "ms"].map(|word| figure(&screen, word)), [602, 602, 10_000]);
}

#[test]
fn chance_and_the_date_follow_from_the_seed_so_a_replay_verifies() {
    let home = home("", "");
    let chance = |seed| {
        run(&home, "130 key c", &format!("--ticks 140 --seed {seed} --record {seed}.replay"));
        [printed(&home, "chance"), printed(&home, "dates")].concat()
    };
    let first = chance(7);
    assert_eq!((&first, &*first[1]), (&chance(7), "1491000009 0 2"));
    assert!(first[0].split(' ').zip(chance(8)[0].split(' ')).all(|(one, other)| one != other));
    assert!(home.run("replay 7.replay").stderr.contains("name it with --game"));
    assert_eq!(home.run("replay 7.replay --plugins project/games").status, Some(0));
}

#[test]
fn a_game_that_sleeps_or_spins_takes_its_steps_at_that_rate_and_holds_up_nothing() {
    for (habit, steps) in [("sleepy", 1000), ("waits", 1000), ("busy", 2000)] {
        // In real time this would be 100 seconds.
        let screen = run(&home("", habit), "", "--ticks 6000").stdout;
        assert!(figure(&screen, "steps").abs_diff(steps) <= 1, "{habit}: {screen}");
    }
}

#[test]
fn a_game_with_no_clock_is_slowed_only_if_each_step_moves_it_a_tile() {
    for (habits, mode, steps) in [
        ("clockless runs", "auto", 101),
        ("clockless counts", "auto", 586),
        ("runs", "auto", 601),
        ("clockless runs", "normal", 601),
        ("", "slow", 101),
        ("", "fast", 1281),
    ] {
        let screen = run(&home("", habits), "", &format!("--ticks 600 --mode {mode}")).stdout;
        assert_eq!(figure(&screen, "steps"), steps, "{habits} in {mode}");
    }
}

#[test]
fn a_thread_that_waits_follows_the_ticks_and_can_be_joined() {
    let home = home("terminal", "thread");
    let tty = play(&home, "");
    let figures = |line: &String| {
        line.split_once(" at ").map(|(beats, ms)| [beats, ms].map(|it| it.parse::<u64>().unwrap()))
    };
    let [beats, ms] = wait_for(
        || "three beats".into(),
        || printed(&home, "beats").iter().filter_map(figures).find(|[beats, _]| *beats >= 3),
    );
    assert!(beats <= ms / 100 + 1, "{beats} beats in {ms} ms");
    tty.send("q");
    wait_until_printed(&home, "destroyed", &["yes"]);
}

#[test]
fn a_pause_and_a_swap_stop_its_clock() {
    let home = home("terminal terminal-pixels", "");
    let tty = play(&home, "");
    let status = || {
        let row = wait_for(
            || tty.text(),
            || Some(tty.first_row()).filter(|row| row.contains("steps") && row.contains('.')),
        );
        (figure(&row, "steps"), figure(&row, "ms"))
    };
    tty.send(keys::ESCAPE);
    tty.wait_for("PAUSED");
    std::thread::sleep(Duration::from_millis(500));
    tty.send(keys::ESCAPE);
    tty.wait_until_gone("PAUSED");
    for opened in [2, 3] {
        tty.send(keys::F3);
        home.wait_for_entry("lib_opened", opened);
    }
    let before = status().0;
    // A row may be read while it is half drawn.
    wait_for(
        || format!("a time that fits the steps in {}", tty.first_row()),
        || {
            Some(status())
                .filter(|(steps, ms)| *steps > before + 5 && ms.abs_diff((steps - 2) * 1000 / 60) <= 1)
        },
    );
}
