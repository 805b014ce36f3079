//! Tests what is written to the terminal, and how it is given back.

use crate::witness;
use arcade_tests::{Home, Tty, keys, wait_until};
use rustix::process::Signal;

fn written(tty: &Tty) -> String {
    String::from_utf8_lossy(&tty.received()).into_owned()
}

#[test]
fn it_is_restored_after_every_way_to_quit() {
    let home = Home::with("witness terminal");
    let from_the_pause_menu = |tty: &Tty| {
        tty.send(keys::ESCAPE);
        tty.click_on("Quit");
    };
    let ways: [&dyn Fn(&Tty); 5] = [
        &from_the_pause_menu,
        &|tty| tty.send(keys::CTRL_C),
        &|tty| tty.process().signal(Signal::TERM),
        &|tty| tty.process().signal(Signal::INT),
        &|tty| tty.process().signal(Signal::HUP),
    ];
    for quit in ways {
        let mut tty = witness::start(&home, "");
        assert!(tty.unrestored_modes().contains(&"raw mode"));
        quit(&tty);
        assert_eq!(tty.wait_for_exit(), Some(0));
        assert_eq!(home.logged("quit").len(), 1);
    }
}

#[test]
fn when_the_core_is_killed_its_workers_restore_the_terminal_and_end() {
    let home = Home::with("witness terminal sdl2");
    let tty = home.on_a_terminal("bash --norc --noediting", (80, 24));
    tty.send("./arcade terminal --game witness\n");
    tty.wait_for("Start now");
    let core = tty.process().children()[0];
    let workers = ["game", "display", "sound"].map(|job| core.worker(job));
    core.signal(Signal::KILL);
    wait_until("the workers to end", || workers.iter().all(|worker| worker.has_ended()));
    tty.wait_until_restored();
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_brings_the_game_back() {
    let home = Home::with("witness terminal");
    let tty = home.on_a_terminal("bash --norc --noediting", (80, 24));
    tty.send("./arcade terminal --game witness --log log\n");
    witness::skip_countdown(&home, &tty);
    let core = tty.process().children()[0];
    tty.send(keys::CTRL_Z);
    tty.wait_for("Stopped");
    tty.wait_until_restored();

    // In the background it has no terminal to play on, and waits.
    tty.send("bg; echo $((6 * 7))\n");
    tty.wait_for("42");
    wait_until("it to stop again", || core.state() == Some('T'));
    assert_eq!(tty.unrestored_modes(), [""; 0]);

    tty.send("fg\n");
    tty.wait_for("score 0");
    witness::wait_for_ticks(&home, 1);
    tty.send(" ");
    tty.wait_for("score 10");
    tty.send(keys::CTRL_C);
    wait_until("it to end", || core.has_ended());
    tty.wait_until_restored();
}

#[test]
fn when_the_terminal_goes_away_the_program_ends_and_keeps_the_score() {
    // The second runs under a shell that passes no SIGHUP on.
    for line in ["./arcade terminal --game witness --log log", "sh deaf.sh"] {
        let home = Home::with("witness terminal sdl2");
        home.write("deaf.sh", "trap '' HUP; ./arcade terminal --game witness --log log; exit");
        let mut tty = home.on_a_terminal(line, (80, 24));
        witness::skip_countdown(&home, &tty);
        tty.send(" ");
        tty.wait_for("score 10");
        let family: Vec<_> =
            tty.process().family().into_iter().flat_map(|process| process.family()).collect();
        tty.hang_up();
        assert_eq!(tty.program.wait().code(), Some(0));
        wait_until("all of it to end", || family.iter().all(|process| process.has_ended()));
        assert_eq!(home.json("scores")[0]["score"], 10);
    }
}

#[test]
fn a_terminal_that_is_too_small_shows_a_notice_and_pauses_until_it_grows() {
    let home = Home::with("witness terminal");
    let tty = witness::start(&home, "");
    for small in [(79, 24), (80, 22), (12, 6)] {
        tty.resize(small);
        tty.wait_for("Too small");
        witness::wait_until_still(&home);
        tty.resize((100, 30));
        assert_eq!(tty.wait_for("tick "), (22 + 10, 13 + 3), "the frame is centred");
        witness::wait_for_ticks(&home, 1);
    }
}

#[test]
fn a_terminal_with_no_size_shows_a_notice_and_waits() {
    let home = Home::with("witness terminal");
    let tty = home.on_a_terminal("./arcade terminal --game witness --log log", (0, 0));
    tty.wait_for("tells no size");
    tty.send(keys::ENTER);
    witness::wait_until_still(&home);
    assert_eq!(witness::ticks(&home), []);
    tty.resize((80, 24));
    witness::wait_for_ticks(&home, 1);
}

#[test]
fn colours_are_those_that_the_terminal_has() {
    use vt100::Color::{Default, Idx, Rgb};
    for (environment, expected) in [
        (vec![], Rgb(255, 0, 255)),
        (vec![("COLORTERM", "")], Idx(201)),
        (vec![("COLORTERM", ""), ("TERM", "xterm")], Idx(201)),
        (vec![("COLORTERM", ""), ("TERM", "linux")], Idx(13)),
        (vec![("NO_COLOR", "1")], Default),
    ] {
        let home = environment
            .into_iter()
            .fold(Home::with("witness terminal"), |home, (name, value)| home.set(name, value));
        let tty = witness::start(&home, "");
        tty.wait_until_gone("Start now");
        assert_eq!(tty.screen().cell(14, 60).unwrap().bgcolor(), expected);
    }
}

#[test]
fn outside_utf8_every_byte_is_ascii() {
    let home = Home::with("muncher snake terminal").set("LC_ALL", "C");
    let tty = home.play("terminal --player Zoë");
    tty.wait_for("Zoe");
    for (key, shown) in [(keys::ENTER, "Start now"), (keys::F1, "ANY TIME"), (keys::F5, "Snake")] {
        tty.send(key);
        tty.wait_for(shown);
    }
    assert!(tty.received().is_ascii());
}

#[test]
fn a_frame_is_one_synchronized_update_of_the_cells_that_changed_and_a_pause_is_silent() {
    let home = Home::with("witness terminal");
    let tty = witness::start(&home, "");
    tty.wait_until_gone("Start now");
    witness::wait_for_ticks(&home, 5);
    let before = written(&tty).matches("\x1b[?2026h").count();
    wait_until("more frames", || written(&tty).matches("\x1b[?2026l").count() > before + 20);
    for update in written(&tty).split_inclusive("\x1b[?2026l").skip(before).take(20) {
        assert!(update.starts_with("\x1b[?2026h") && update.len() < 100, "{update:?}");
    }

    tty.send(keys::ESCAPE);
    tty.wait_for("Ctrl+C");
    wait_until("the update's end", || written(&tty).ends_with("\x1b[?2026l"));
    let paused = tty.received().len();
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert_eq!(tty.received().len(), paused);
}

#[test]
fn escape_sequences_from_a_plugin_or_a_name_are_shown_and_not_obeyed() {
    let home = Home::with("witness terminal");
    let tty = home.play("terminal --player a\x1b]0;b\x07");
    tty.wait_for("quit");
    assert!(written(&tty).contains("It tells \u{fffd}[2Jall."));
    assert!(written(&tty).contains("a\u{fffd}]0;b\u{fffd}"));
}

#[test]
fn the_colors_option_overrides_the_environment_and_a_bad_value_is_refused_by_name() {
    let home = Home::with("witness terminal").set("NO_COLOR", "1");
    let tty = witness::start(&home, "--lib-option colors=256");
    tty.wait_until_gone("Start now");
    assert_eq!(tty.screen().cell(14, 60).unwrap().bgcolor(), vt100::Color::Idx(201));

    let mut tty = home.play("terminal --lib-option colors=many");
    assert_eq!(tty.wait_for_exit(), Some(1));
    tty.wait_for("the option colors is \"many\"");
}
