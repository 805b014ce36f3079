//! Every check of `arcade check` is failed by a plugin that breaks its rule, and by no other.

use crate::check::{findings, with_status};
use arcade_tests::{Home, workspace};
use serde_json::Value;

/// Each entry names a flaw of the fixture, the one check that it fails, and part of what that check must say.
type Flaw = (&'static str, &'static str, &'static str);

const LOADING: [Flaw; 6] = [
    ("magic", "entry-points", "wrong magic number"),
    ("newer-abi", "version", "ABI version 2."),
    ("no-draw", "null-entries", "no `draw`"),
    ("bad-id", "metadata", "its id \"Flawed\u{fffd}[2J\""),
    ("no-load", "extensions", "has no `load`"),
    ("any-extension", "extensions", "which does not exist"),
];
const PLAYING: [Flaw; 8] = [
    ("no-second-mode", "create", "mode four, seed 1: `create`: something is missing"),
    ("crash", "random-input", "`tick`: it crashed (SIGABRT), after printing \"the fourth player"),
    ("hang", "random-input", "tick 29: `tick`: it did not answer within 2 s"),
    ("not-a-number", "random-input", "tick 8: `draw`: a draw command has NaN"),
    ("no-such-sprite", "resources", "the game has no sprites/late.spr"),
    ("no-such-sound", "resources", "did you mean \"coin.wav\"?"),
    ("bad-file", "resources", "sprites/spare.spr: line 1, column 2"),
    ("slow", "tick-time", "of the 16.7 ms between two ticks"),
];
const REPLAYING: [Flaw; 9] = [
    ("clock", "determinism", "the frame differs"),
    ("busy-draw", "draw-purity", "the frame differs"),
    ("counting-draw", "draw-purity", "the saved state is another"),
    ("global", "two-instances", "beside another instance"),
    ("forgetful", "save-load", "after loading the state"),
    ("unportable", "save-load", "another process saves other bytes"),
    ("exiting-save", "save-load", "`save`: it exited with status 3"),
    ("hasty-load", "damaged-state", "it refuses half of a state, but has changed"),
    ("any-event", "unknown-events", "with an event of kind"),
];
const SHOWING: [Flaw; 19] = [
    ("no-close", "null-entries", "no `close`"),
    ("mute", "extensions", "the SOUND role and no arcade.sound/1"),
    ("exiting-open", "open", "`open`: it exited with status 1"),
    ("unknown-view", "open", "view 77"),
    ("seconds", "poll", "with 20 ms to wait: `poll`: it did not answer"),
    ("no-ascii", "views", "in ASCII cells: `present`: unexpected view"),
    ("no-crt", "effects", "with the CRT look: `present`: unknown effect"),
    ("idle-shader", "shaders", "`apply` does not give the shader's result"),
    ("fixed-buffer", "odd-sizes", "at 641x385 pixels: `present`: it crashed"),
    ("exact-size", "unknown-commands", "wrong request size"),
    ("no-stride", "unknown-commands", "for the next cell"),
    ("stays-raw", "close", "the terminal's modes"),
    ("once", "reopen", "the second time: `open`: already initialised"),
    ("handler", "signals", "SIGTERM"),
    ("lost-wake", "wake", "woken beforehand"),
    ("greedy-sound", "sound", "it takes the terminal"),
    ("never-plays", "sound", "it counts 9999 as unplayed"),
    ("padless", "extensions", "the GAMEPADS role and no arcade.gamepads/1"),
    ("unplugged", "gamepads", "gamepad 7 before it is plugged in"),
];

fn check(fixture: &str, flaw: &str, options: &str) -> (Option<i32>, Vec<Value>) {
    findings(&Home::with(fixture).wishing(fixture, flaw), &format!("lib {options}"))
}

#[track_caller]
fn assert_only(found: &[Value], status: &str, (flaw, name, words): Flaw) {
    assert_eq!(with_status(found, status), [name], "{flaw}: {found:#?}");
    let detail = found.iter().find(|finding| finding["check"] == name).unwrap()["detail"].as_str().unwrap();
    assert!(detail.contains(words), "{flaw}: {detail}");
}

/// Returns each flaw's findings.
fn assert_caught(fixture: &str, flaws: &[Flaw]) -> Vec<Vec<Value>> {
    let catch = |flaw: &Flaw| {
        let (status, found) = check(fixture, flaw.0, "");
        assert_only(&found, "failed", *flaw);
        assert_eq!(status, Some(1));
        found
    };
    flaws.iter().map(catch).collect()
}

#[test]
fn a_plugin_that_loads_badly_fails_the_step_at_fault() {
    assert_caught("flawed_game", &LOADING);

    let home = Home::with("misfit");
    assert_only(&findings(&home, "lib").1, "failed", ("misfit", "layout", "`Header.minor`"));
    home.write("half.so", &std::fs::read(home.path("lib/arcade_misfit.so")).unwrap()[..40_000]);
    assert_only(&findings(&home, "half.so").1, "failed", ("half", "library", "SIGBUS"));
}

#[test]
fn a_game_that_fails_in_play_fails_that_check_and_still_takes_the_others() {
    for found in assert_caught("flawed_game", &PLAYING) {
        assert_eq!(with_status(&found, "passed").len(), 15, "{found:#?}");
    }
}

#[test]
fn a_game_that_is_no_function_of_its_seed_and_input_fails_the_check_that_says_why() {
    assert_caught("flawed_game", &REPLAYING);
}

#[test]
fn a_lib_fails_the_check_whose_rule_it_breaks() {
    assert_caught("flawed_lib", &SHOWING);
}

#[test]
fn every_check_has_a_flaw_here_and_a_row_in_the_manual() {
    let manual = std::fs::read_to_string(workspace().join("docs/check.md")).unwrap();
    let flaws = [&LOADING[..], &PLAYING, &REPLAYING, &SHOWING].concat();
    let failed: Vec<_> =
        flaws.iter().map(|flaw| flaw.1).chain(["library", "layout", "confinement"]).collect();
    for fixture in ["flawed_game", "flawed_lib"] {
        let (status, found) = check(fixture, "", "");
        assert_eq!((status, with_status(&found, "not_checked")), (Some(0), vec![]), "{found:#?}");
        for name in found.iter().map(|finding| finding["check"].as_str().unwrap()) {
            assert!(failed.contains(&name) && manual.contains(&format!("| `{name}` |")), "{name}");
        }
    }
}

#[test]
fn what_the_arcade_puts_up_with_is_a_warning_and_fails_only_when_strict() {
    let (status, found) = check("flawed_game", "", "--strict");
    assert_only(&found, "warning", ("", "entry-points", "no Play"));
    assert_eq!((status, with_status(&found, "failed")), (Some(1), vec![]));
    for flaw in [
        ("twin-modes", "metadata", "two modes"),
        ("long-name", "metadata", "not printable UTF-8"),
        ("trusting", "damaged-state", "it accepts a state overwritten"),
        ("sleepy", "tick-time", "sleeps"),
    ] {
        let (status, mut found) = check("flawed_game", flaw.0, "");
        found.retain(|finding| finding["check"] != "entry-points");
        assert_only(&found, "warning", flaw);
        assert_eq!(status, Some(0));
    }
}

#[test]
fn nothing_is_asked_of_a_plugin_that_the_contract_does_not_ask() {
    for (fixture, flaw, not_needed) in [
        ("flawed_game", "bare", "layout save-load damaged-state"),
        ("flawed_game", "declared-global", "layout two-instances save-load damaged-state"),
        ("flawed_lib", "sound-only", "layout open"),
    ] {
        let (status, found) = check(fixture, flaw, "");
        assert_eq!(
            (status, &*with_status(&found, "not_needed").join(" ")),
            (Some(0), not_needed),
            "{found:#?}"
        );
    }
}

#[test]
fn a_game_is_given_the_options_and_files_that_it_needs() {
    let (status, found) = check("flawed_game", "needs-option", "");
    assert_eq!((status, with_status(&found, "failed")), (Some(1), vec!["create"]));
    assert_eq!(with_status(&found, "not_checked").len(), 9);
    assert_eq!(check("flawed_game", "needs-option", "--option rom=x").0, Some(0));

    let home = Home::with("flawed_game").wishing("flawed_game", "no-such-sprite");
    home.write("art/sprites/late.spr", r#"{"text": "!"}"#);
    assert_eq!(findings(&home, "lib --assets art").0, Some(0));
}
