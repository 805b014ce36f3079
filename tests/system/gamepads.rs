//! These tests cover gamepads, through SDL's virtual joysticks.

use crate::witness::{self, wait_until_printed};
use arcade_tests::{Gamepad, Home, Tty, XServer, keys, wait_until};
use rustix::process::Signal;

fn home(plugins: &str) -> Home {
    Home::with(&format!("{plugins} terminal sdl2")).with_virtual_gamepads()
}

/// Plugs a gamepad in, and waits until it is assigned to `player`.
#[track_caller]
fn plug_in<'a>(home: &'a Home, slot: u8, player: u8) -> Gamepad<'a> {
    let notice = format!("Virtual {slot} is player {player}.");
    let count = || home.logged_text("notice", "text").iter().filter(|text| **text == notice).count();
    let (before, gamepad) = (count(), Gamepad::plug(home, slot));
    wait_until(&notice, || count() > before);
    gamepad
}

/// Leaves the game-over screen, which ignores presses at first.
#[track_caller]
fn leave_game_over(gamepad: &Gamepad, tty: &Tty) {
    std::thread::sleep(std::time::Duration::from_millis(700));
    gamepad.tap("b");
    tty.wait_for("HIGH SCORES");
}

#[test]
fn a_gamepad_plays_whichever_lib_is_the_display_and_with_no_sound() {
    let server = XServer::start();
    for (lib, sound) in [("terminal", "--sound off"), ("minifb", ""), ("sdl2", ""), ("gl3d", "")] {
        let home = home("witness minifb gl3d").on(&server).set("SDL_AUDIODRIVER", "missing");
        let _tty = home.play(&format!("{lib} --game witness {sound}"));
        let gamepad = plug_in(&home, 0, 1);
        witness::wait_for_ticks(&home, 1);
        gamepad.tap("left a up");
        wait_until_printed(&home, "press", &["p1 left", "p1 a", "p1 up"]);
        wait_until("three releases", || witness::printed(&home, "release").len() == 3);
    }
}

#[test]
fn a_stick_has_a_dead_zone_and_a_crooked_push_is_one_direction() {
    let home = home("witness");
    home.write(".config/arcade/settings.json", r#"{"dead_zone": 40}"#);
    let _tty = witness::start(&home, "");
    let gamepad = plug_in(&home, 0, 1);
    [(38, 0), (-25, 25), (0, 0)].into_iter().for_each(|(x, y)| gamepad.tilt(x, y));
    gamepad.tap("a");
    wait_until_printed(&home, "press", &["p1 a"]);
    assert_eq!(witness::printed(&home, "axis"), [""; 0]);
    gamepad.tilt(100, 0);
    wait_until_printed(&home, "axis", &["0 32767 0"]);
    // Without its y, this x would count as a push to the right.
    [(0, 0), (58, -100)].into_iter().for_each(|(x, y)| gamepad.tilt(x, y));
    wait_until_printed(&home, "press", &["p1 a", "p1 right", "p1 up"]);
}

#[test]
fn unplugging_lets_go_and_pauses_and_a_gamepad_comes_back_to_its_own_player() {
    let home = home("witness");
    let tty = witness::start(&home, "--mode pair");
    let (first, second) = (plug_in(&home, 0, 1), plug_in(&home, 1, 2));
    first.set("a", true);
    second.tilt(-100, 0);
    wait_until_printed(&home, "press", &["p1 a", "p2 left"]);
    second.unplug();
    first.unplug();
    tty.wait_for("Player 1's gamepad is unplugged.");
    tty.wait_for("PAUSED");
    let second = plug_in(&home, 1, 2);
    second.tap("a");
    wait_until_printed(&home, "release", &["p1 a", "p2 left"]);
    wait_until_printed(&home, "plug", &["p1 1", "p2 1", "p2 0", "p1 0", "p2 1"]);
    second.tap("down");
    wait_until_printed(&home, "press", &["p1 a", "p2 left", "p2 down"]);
}

#[test]
fn a_direction_held_through_a_swap_is_held_after_it_and_then_let_go() {
    let server = XServer::start();
    let home = home("witness minifb").on(&server);
    let tty = witness::start(&home, "");
    let gamepad = plug_in(&home, 0, 1);
    gamepad.set("left", true);
    wait_until_printed(&home, "press", &["p1 left"]);
    tty.send(keys::F3);
    wait_until_printed(&home, "press", &["p1 left"; 2]);
    gamepad.set("left", false);
    wait_until_printed(&home, "release", &["p1 left"; 2]);
}

#[test]
fn the_whole_cabinet_works_without_a_keyboard() {
    let home = home("snake witness");
    let mut tty = home.play("terminal");
    let gamepad = plug_in(&home, 0, 1);
    gamepad.tap("down back back a");
    tty.wait_for("YOUR NAME");
    gamepad.tap("up a down a right down down a a x y start");
    tty.wait_until_gone("YOUR NAME");
    gamepad.tap("back a");
    tty.wait_for("Start  Pause");
    gamepad.tap("a");
    witness::wait_for_ticks(&home, 1);
    gamepad.tap("a a");
    tty.wait_for("score 20");

    gamepad.tap("start up up up a");
    tty.wait_for("SETTINGS");
    gamepad.tap("left");
    tty.wait_for("90%");
    gamepad.tap("b b");
    witness::wait_until_running(&tty);
    gamepad.tap("b");
    tty.wait_for("New record: 20");
    leave_game_over(&gamepad, &tty);
    assert_eq!(home.json("scores")[0]["player"], "Ab");

    gamepad.tap("back back back a a");
    tty.wait_for("■");
    gamepad.tap("b down down a");
    tty.wait_for("HIGH SCORES");
    gamepad.tap("b up a");
    assert_eq!(tty.wait_for_exit(), Some(0));
}

#[test]
fn chords_save_and_load_and_the_trigger_rewinds() {
    let home = home("witness");
    let tty = witness::start(&home, "");
    let gamepad = plug_in(&home, 0, 1);
    gamepad.tap("back+rb");
    tty.wait_for("Saved.");
    gamepad.tap("a");
    tty.wait_for("score 10");
    gamepad.tap("back+lb");
    tty.wait_for("score 0");
    witness::wait_until_running(&tty);
    gamepad.pull_left_trigger(true);
    tty.wait_for("◀◀");
    gamepad.pull_left_trigger(false);
    witness::wait_until_running(&tty);
}

#[test]
fn two_gamepads_play_a_duel_and_it_ends_on_the_winner() {
    let home = home("snake");
    let tty = home.play("terminal");
    let (first, second) = (plug_in(&home, 0, 1), plug_in(&home, 1, 2));
    first.tap("left a");
    tty.wait_for("Snake · Duel");
    assert!(!tty.text().contains("W A S D"), "{}", tty.text());
    // Player two loses a life at the near wall. After that both go straight on, and crash together.
    second.tilt(0, -100);
    tty.wait_for("PLAYER 1 WINS");
    assert!(!tty.text().contains("score"), "{}", tty.text());
    leave_game_over(&first, &tty);
}

#[test]
fn two_gamepads_move_a_paddle_each_and_the_replay_holds_it() {
    // With no colours, a paddle is drawn in glyphs.
    let home = home("paddles").set("NO_COLOR", "1");
    let mut tty = home.play("terminal --game paddles --mode versus --record match");
    let (first, second) = (plug_in(&home, 0, 1), plug_in(&home, 1, 2));
    tty.wait_until_gone("Start now");
    // This finds the middle rows of the paddles at the left and the right edge.
    let rows = || {
        let screen = tty.text();
        [0..8, 72..80].map(|columns| {
            let has_paddle =
                |line: &str| line.chars().skip(columns.start).take(columns.len()).any(|cell| cell == '█');
            screen.lines().skip(2).take(21).position(has_paddle)
        })
    };
    first.set("up", true);
    second.tilt(0, 100);
    wait_until("the paddles to part", || matches!(rows(), [Some(left), Some(right)] if left > right + 10));
    tty.send(keys::CTRL_C);
    tty.wait_for_exit();
    assert_eq!(home.json("replay match")["checksum"], home.wait_for_entry("quit", 1)["checksum"]);
}

#[test]
fn a_lib_that_crashes_or_hangs_leaves_nothing_held_and_the_keyboard_plays_on() {
    for (signal, reason) in [(Signal::ABORT, "it crashed"), (Signal::STOP, "it did not answer")] {
        let home = home("witness");
        let tty = witness::start(&home, "");
        plug_in(&home, 0, 1).set("right", true);
        wait_until_printed(&home, "press", &["p1 right"]);
        tty.process().worker("gamepads").signal(signal);
        tty.wait_for(&format!("The gamepads cannot be read: {reason}"));
        tty.send(keys::ENTER);
        wait_until_printed(&home, "release", &["p1 right"]);
    }
}

#[test]
fn gamepads_can_be_turned_off_and_a_lib_without_the_role_is_refused() {
    let home = home("witness");
    Gamepad::plug(&home, 0);
    let tty = witness::start(&home, "--gamepads off --sound off");
    witness::wait_for_ticks(&home, 30);
    assert_eq!((tty.process().children().len(), home.logged("notice").len()), (2, 0));
    assert!(home.run("--gamepads terminal").stderr.contains("terminal reads no gamepads"));
}
