//! The settings file and the settings screen.

use crate::witness::{self, wait_until_printed};
use arcade_tests::{Gamepad, Home, XServer, keys, wait_until};
use serde_json::{Value, json};

const FILE: &str = ".config/arcade/settings.json";

fn saved(home: &Home) -> Value {
    serde_json::from_str(&home.read(FILE)).unwrap()
}

#[test]
fn rebound_keys_work_the_old_ones_do_not_and_every_screen_shows_them() {
    let home = Home::with("witness terminal");
    let keys =
        json!({"a": ["Z", "j"], "up": "I", "down": "K", "pause": "P", "help": "Alt+H", "quit": "Ctrl+Q"});
    home.write(FILE, json!({ "keys": keys }).to_string());
    let mut tty = home.play("terminal --sound off");
    for hint in ["I/K choose", "Alt+H help"] {
        tty.wait_for(hint);
    }
    // The arrows still work in a list, and in the name a hotkey's letter is a letter.
    tty.send(&format!("{}p", keys::UP));
    tty.wait_for("testerp_");
    tty.send("\r\r");
    tty.wait_for("Z      Score");
    tty.wait_for("P      Pause");
    witness::skip_countdown(&home, &tty);
    tty.send(&format!(" {}{}zji", keys::UP, keys::F1));
    wait_until_printed(&home, "press", &["p1 a", "p1 a", "p1 up"]);
    tty.send("p");
    tty.wait_for("PAUSED");
    tty.wait_for("Ctrl+Q");
    tty.send("\x1bh");
    tty.wait_for("Alt+H      Help");
    tty.send("\x11");
    assert_eq!((tty.wait_for_exit(), home.logged("notice").len()), (Some(0), 0));
}

#[test]
fn a_gamepads_buttons_can_be_rebound() {
    let home = Home::with("witness terminal sdl2").with_virtual_gamepads();
    home.write(FILE, r#"{"gamepad": {"a": "RB", "r": [], "help": "LB+Y"}}"#);
    let tty = witness::start(&home, "");
    let gamepad = Gamepad::plug(&home, 0);
    gamepad.tap("a rb");
    wait_until_printed(&home, "press", &["p1 a"]);
    gamepad.tap("lb+y");
    tty.wait_for("RB     Score");
    tty.wait_for("LB+Y     Help");
}

#[test]
fn mistakes_are_named_in_the_arcade_and_by_the_command_and_the_rest_counts() {
    let home = Home::with("witness terminal");
    home.write(
        FILE,
        "{\"keys\": {\n\"a\": \"z\",\n\"puase\": \"p\",\n\"b\": \"Z\",\n\"x\": \"\\u001b[2J\"}}",
    );
    let run = home.run("settings");
    let tty = witness::start(&home, "--sound off");
    let notice =
        "settings.json, line 3: keys.puase: there is no such action; did you mean \"pause\"? (2 more";
    assert!(home.logged_text("notice", "text")[0].starts_with(notice));
    tty.send("z");
    tty.wait_for("score 10");
    assert_eq!((run.status, run.stderr.lines().count()), (Some(1), 4));
    assert!(run.stderr.contains("line 4: keys.b: Z is bound to a already, on line 2"), "{}", run.stderr);
    assert!(!run.stderr.contains('\x1b'));
}

#[test]
fn what_the_command_prints_is_a_settings_file_that_means_the_same() {
    let home = Home::with("");
    home.write(FILE, r#"{"player": "Zoë", "scale": 3, "keys": {"b": ["+", "shift+é"]}}"#);
    let printed = home.run("settings").stdout;
    assert!(
        printed.contains(r#""b": ["+","Shift+É"]"#) && printed.contains(r#""rewind": "LT""#),
        "{printed}"
    );
    home.write(FILE, &printed);
    let again = home.run("settings");
    assert_eq!((again.status, again.stdout), (Some(0), printed));
}

#[test]
fn the_screen_saves_each_change_at_once_and_not_what_the_command_line_wished() {
    let home = Home::with("witness terminal");
    let tty = home.play("terminal --scale 3 --fullscreen --sound off");
    tty.click_on("F10 settings");
    tty.wait_for("3x");
    tty.send(&[keys::LEFT, keys::LEFT, keys::UP, keys::RIGHT].concat());
    tty.click_on("CRT look");
    wait_until("the last change", || home.path(FILE).exists() && saved(&home)["crt"] == true);
    assert_eq!(saved(&home), json!({"volume": 80, "dead_zone": 30, "crt": true, "lib": "terminal"}));
    drop(tty);
    let tty = witness::start(&home, "--sound off");
    tty.send(keys::ESCAPE);
    tty.click_on("Settings");
    for value in ["80%", "30%", "Auto"] {
        tty.wait_for(value);
    }
}

#[test]
fn scale_and_fullscreen_change_the_window_at_once_and_last() {
    let server = XServer::start().with_a_window_manager();
    for lib in ["minifb", "sdl2"] {
        let home = Home::with(&format!("witness {lib}")).on(&server);
        let opened_at = |number, size| {
            home.wait_for_entry("lib_opened", number);
            wait_until(&format!("{lib} at {size:?}"), || server.window().size() == size);
        };
        let tty = home.play("--game witness");
        opened_at(1, (1280, 768));
        // The new window opens with another row under the mouse, which must not take the cursor.
        server.press("F10 Down Down Down Right");
        opened_at(2, (640, 384));
        server.press("Down Return");
        opened_at(2, XServer::SIZE);
        drop(tty);
        wait_until("the window to go", || server.windows("arcade").is_empty());
        let _tty = home.play("--game witness");
        opened_at(1, XServer::SIZE);
        server.press("F11");
        opened_at(1, (640, 384));
    }
}

#[test]
fn the_crt_look_darkens_every_other_row_of_a_window_until_it_is_turned_off() {
    let server = XServer::start();
    for lib in ["minifb", "sdl2"] {
        let home = Home::with(&format!("witness {lib}")).on(&server);
        home.write(FILE, r#"{"crt": true, "scale": 1}"#);
        let _tty = home.play("--game witness");
        witness::wait_for_ticks(&home, 1);
        let window = server.window();
        let rows = || {
            let pixels = window.picture().pixels;
            [230, 231, 232].map(|row| pixels[640 * row + 488])
        };
        wait_until("scanlines", || matches!(rows(), [above, line, below] if line < above.min(below)));
        server.press("F10 Up Up Up Return F10");
        wait_until("a plain marker", || rows() == [witness::MARKER; 3]);
        assert_eq!(saved(&home)["crt"], false);
    }
}

#[test]
fn the_crt_look_shades_a_terminals_rows_and_leaves_its_text() {
    let home = Home::with("witness terminal");
    let tty = home.play("terminal --sound off");
    tty.send(keys::F10);
    let (column, row) = tty.wait_for("Effects");
    let is_striped = || {
        let screen = tty.screen();
        let ground = |row: usize| screen.cell(row as u16, column as u16).unwrap().bgcolor();
        ground(row) != ground(row + 1)
    };
    tty.wait_for("Dead zone");
    assert!(!is_striped());
    tty.click_on("CRT look");
    wait_until("shaded rows", is_striped);
    tty.wait_for("Effects");
}
