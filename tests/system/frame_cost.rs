//! These tests cover frames that are too much to paint. The game is blamed, and the lib goes on.

use arcade_tests::{Home, Peer, XServer, compile_fixture, keys};
use serde_json::Value;

const SETTINGS: &str = ".config/arcade/settings.json";
const LIMIT: &str = "a frame is over the limit of 60 million pixels to paint";

/// Returns a home with fixtures/heavy.c, compiled with these `options`.
fn home_with(plugins: &str, options: &str) -> Home {
    let home = Home::with(plugins);
    compile_fixture(&home, "heavy.c", "lib/heavy.so", options);
    home
}

#[track_caller]
fn assert_only_the_game_failed(home: &Home) {
    let reason = home.wait_for_entry("game_failed", 1)["reason"].as_str().unwrap().to_owned();
    assert!(reason.contains(LIMIT), "{reason}");
    assert_eq!((home.logged("lib_opened").len(), home.logged("lib_failed").len()), (1, 0));
}

#[test]
fn the_game_gets_the_fault_dialog_and_its_replay_fails_in_the_same_way() {
    let home = home_with("snake terminal terminal-pixels", "-DFROM=30");
    home.write(SETTINGS, r#"{"lib": "terminal"}"#);
    let mut tty = home.play("--game heavy --sound off");
    tty.wait_for("Heavy has stopped");
    tty.wait_for("60 million");
    tty.send(keys::F5);
    tty.wait_for("Snake");
    assert_only_the_game_failed(&home);
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
    assert_eq!(serde_json::from_str::<Value>(&home.read(SETTINGS)).unwrap()["lib"], "terminal");
    let replayed = home.run("replay .local/share/arcade/faults/heavy-001.replay");
    assert!(replayed.status == Some(1) && replayed.stderr.contains(LIMIT), "{}", replayed.stderr);
}

#[test]
fn a_window_stays_open_too() {
    let server = XServer::start();
    for lib in ["sdl2", "gl3d"] {
        let home = home_with(&format!("{lib} terminal"), "-DFROM=30").on(&server);
        let tty = home.play(&format!("{lib} --game heavy --sound off"));
        assert_only_the_game_failed(&home);
        assert!(!tty.process().worker("display").has_ended());
    }
}

#[test]
fn the_preview_shows_the_reason() {
    for options in ["", "-DFROM=30", "-DCOUNT=0 -DWIDTH=8192 -DHEIGHT=8192"] {
        let home = home_with("terminal", options);
        let tty = home.play("terminal --sound off");
        tty.wait_for("million");
        assert_eq!(home.logged("lib_failed").len(), 0, "{options}");
    }
}

#[test]
fn each_kind_of_work_is_allowed_in_measure_and_refused_in_excess() {
    let home = home_with("", "");
    let kinds = [
        (100_000 - 9, "clips dots sprites words"),
        (20_000, "lines specks"),
        (1000, "rects rings giants targets hidden groups"),
        (200, "pixels tiles text blurs fades tubes squares swaps"),
        (2, "maps"),
    ];
    for (excess, kind) in
        kinds.iter().flat_map(|(count, kinds)| kinds.split(' ').map(move |kind| (count, kind)))
    {
        let run =
            |count| home.run(&format!("run heavy --ticks 1 --option kind={kind} --option count={count}"));
        assert_eq!(run(1).status, Some(0), "{kind}");
        let refused = run(*excess);
        assert!(refused.status == Some(1) && refused.stderr.contains(LIMIT), "{kind}: {}", refused.stderr);
    }
}

#[test]
fn a_check_fails_for_a_frame_and_for_a_screen() {
    for options in ["-DFROM=30", "-DCOUNT=0 -DWIDTH=8192 -DHEIGHT=8192"] {
        let checked = home_with("", options).run("check lib/heavy.so");
        let report = checked.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(checked.status == Some(1) && report.contains(LIMIT), "{options}: {}", checked.stdout);
    }
}

#[test]
fn a_match_ends_with_the_reason() {
    let [ann, bob] = [(); 2].map(|()| home_with("terminal", "-DFROM=30"));
    let host = ann.play("host heavy --mode pair --listen 127.0.0.1:0 --code secret --player Ann --sound off");
    let guest = Peer::join(&bob, ann.hosted_at(), "--ticks 1000000");
    host.wait_for("60 million");
    assert_eq!(ann.logged("lib_failed").len(), 0);
    assert_eq!(guest.finish().status, Some(1));
}
