//! These tests press real keys in windows and in real terminals, on several layouts.
//!
//! Keys are sent by code, so that they are the same in every layout.

use crate::witness::{self, printed, wait_until_printed};
use arcade_tests::{ChildGuard, Home, XServer, keys, wait_for, wait_until};
use std::process::Stdio;

const WASD: &str = "25 38 39 40";
const CTRL_C: &str = "37+54";
const CTRL_V: &str = "37+55";
const NUM_LOCK: &str = "77";
/// These are the keypad's 8, 4, 2 and 6.
const KEYPAD_ARROWS: &str = "80 83 88 85";
const DIRECTIONS: [&str; 4] = ["p1 up", "p1 left", "p1 down", "p1 right"];
const KITTY: &str =
    "kitty --config NONE -o remember_window_size=no -o initial_window_width=900 -o initial_window_height=500";

/// Starts the arcade in the window of a lib, or in a terminal of that name, and gives it the focus.
fn open(server: &XServer, screen: &str, arguments: &str) -> (Home, ChildGuard) {
    let (terminal, lib) = match screen {
        "xterm" => ("xterm -T arcade -e".to_owned(), "terminal"),
        "kitty" => (format!("{KITTY} -T arcade -e"), "terminal"),
        lib => (String::new(), lib),
    };
    let home = Home::with(&format!("witness {lib}")).on(server);
    let line = format!("{terminal} ./arcade {lib} --sound off --gamepads off --log log {arguments}");
    let program = ChildGuard::start(home.command(&line).stderr(Stdio::null()));
    home.wait_for_entry("lib_opened", 1);
    server.window();
    (home, program)
}

fn play(server: &XServer, screen: &str) -> (Home, ChildGuard) {
    let (home, program) = open(server, screen, "--game witness");
    witness::wait_for_ticks(&home, 1);
    (home, program)
}

/// Holds each key until the game has seen it.
fn press_each(server: &XServer, home: &Home, codes: &str) {
    for code in codes.split(' ') {
        let (presses, releases) = (printed(home, "press").len(), printed(home, "release").len());
        server.run(&format!("xdotool keydown {code}"));
        wait_until(&format!("the press of {code}"), || printed(home, "press").len() > presses);
        server.run(&format!("xdotool keyup {code}"));
        wait_until(&format!("the release of {code}"), || printed(home, "release").len() > releases);
    }
}

/// A slow test must not get repeats by holding a key for longer than it meant to.
fn server_without_repeats() -> XServer {
    let server = XServer::start();
    server.stop_repeating();
    server
}

fn wasd_and_ctrl_c_go_by_their_places(screen: &str) {
    let server = server_without_repeats();
    for layout in ["ru", "gr", "fr"] {
        server.run(&format!("setxkbmap {layout}"));
        let (home, mut program) = play(&server, screen);
        press_each(&server, &home, WASD);
        assert_eq!(printed(&home, "press"), DIRECTIONS, "{layout}");
        server.run(&format!("xdotool keydown {CTRL_C}"));
        home.wait_for_entry("quit", 1);
        server.run(&format!("xdotool keyup {CTRL_C}"));
        program.wait();
    }
}

#[test]
fn wasd_and_ctrl_c_work_on_any_layout_in_minifb() {
    wasd_and_ctrl_c_go_by_their_places("minifb");
}

#[test]
fn wasd_and_ctrl_c_work_on_any_layout_in_sdl2() {
    wasd_and_ctrl_c_go_by_their_places("sdl2");
}

#[test]
fn wasd_and_ctrl_c_work_on_any_layout_in_xterm() {
    wasd_and_ctrl_c_go_by_their_places("xterm");
}

#[test]
fn wasd_and_ctrl_c_work_on_any_layout_in_kitty() {
    wasd_and_ctrl_c_go_by_their_places("kitty");
}

#[test]
fn a_change_of_layout_in_mid_press_leaves_no_key_stuck_and_the_new_one_works() {
    for lib in ["minifb", "sdl2"] {
        let server = server_without_repeats();
        server.run("setxkbmap us,de,ru,fr -option grp:sclk_toggle");
        let (home, _program) = play(&server, lib);
        for (round, letter) in (1..).zip(['w', 'w', 'ц', 'z']) {
            server.move_key(25, true);
            wait_until_printed(&home, "press", &["p1 up"].repeat(round));
            assert_eq!(printed(&home, "text").last(), Some(&letter.to_string()), "{lib}");
            server.tap(78);
            server.move_key(25, false);
            wait_until_printed(&home, "release", &["p1 up"].repeat(round));
        }
    }
}

#[test]
fn the_keypad_is_arrows_without_num_lock_and_digits_with_it_on_every_screen() {
    for screen in ["minifb", "sdl2", "xterm", "kitty"] {
        let server = server_without_repeats();
        let (home, _program) = play(&server, screen);
        press_each(&server, &home, &format!("{KEYPAD_ARROWS} 104"));
        server.press(&format!("{NUM_LOCK} {KEYPAD_ARROWS} 86"));
        wait_until_printed(&home, "text", &["8", "4", "2", "6", "+"]);
        assert_eq!(printed(&home, "press"), [&DIRECTIONS[..], &["p1 start"]].concat(), "{screen}");
        assert_eq!(printed(&home, "key")[5..], ["38", "34", "32", "36", "2b"], "{screen}");
    }
}

#[test]
fn in_xterm_and_kitty_keys_stay_held_together_until_each_comes_up() {
    for terminal in ["xterm", "kitty"] {
        let server = server_without_repeats();
        let (home, _program) = play(&server, terminal);
        // Kitty shows with this one that it reports releases.
        press_each(&server, &home, "Up");
        server.run("xdotool keydown Left keydown Return keydown Tab");
        wait_until_printed(&home, "press", &["p1 up", "p1 left", "p1 start", "p1 select"]);
        witness::wait_for_ticks(&home, 45);
        assert_eq!(printed(&home, "release"), ["p1 up"], "{terminal}");
        server.run("xdotool keyup Return");
        wait_until_printed(&home, "release", &["p1 up", "p1 start"]);
    }
}

#[test]
fn a_dead_key_puts_its_accent_on_the_next_letter() {
    let server = server_without_repeats();
    server.run("setxkbmap fr");
    let (home, _program) = play(&server, "minifb");
    server.press("34 26 50+34 50+31 34 65 108+19");
    wait_until_printed(&home, "text", &["ê", "Ï", "^", "@"]);
}

fn is_name_long(server: &XServer) -> bool {
    let picture = server.window().corner((256, 352));
    let row = |y: usize| &picture.pixels[y * 256..][104..248];
    (336..352).flat_map(row).any(|pixel| pixel >> 16 > 0xe0 && pixel & 0xff > 0xe0)
}

#[test]
fn a_window_pastes_into_a_text_field_and_never_into_a_game() {
    for (lib, layout, shortcut) in
        [("minifb", "ru", CTRL_V), ("sdl2", "ru", CTRL_V), ("sdl2", "us", "50+118")]
    {
        let server = server_without_repeats();
        server.run(&format!("setxkbmap {layout}"));
        let (home, _program) = open(&server, lib, "--scale 1");
        home.write("copied", "Zoë\x1b of 日本\n");
        let _owner =
            ChildGuard::start(home.command("xclip -quiet -selection clipboard copied").stderr(Stdio::null()));
        wait_until("the clipboard", || {
            home.command("xclip -o -selection clipboard").output().unwrap().status.success()
        });
        server.press(&format!("Tab Tab Delete {shortcut}"));
        let name = || home.json("scores").get(0).map(|score| score["player"].clone());
        // The text comes in its own time, and reaches further than the name before it.
        wait_until("the name to show", || is_name_long(&server));
        server.press("Return Return");
        witness::wait_for_ticks(&home, 1);
        server.press(&format!("{shortcut} 10 65"));
        wait_until_printed(&home, "press", &["p1 a"]);
        witness::wait_for_ticks(&home, 20);
        server.press("F9");
        assert_eq!(wait_for(|| "a score".to_owned(), name), "Zoë of 日本", "{lib}");
        assert_eq!(printed(&home, "text"), ["1"], "{lib}");
    }
}

#[test]
fn a_plain_terminals_cyrillic_and_greek_letters_are_buttons_and_the_help_names_them() {
    let home = Home::with("witness terminal");
    for (letters, help) in [("цфыв", "А  P2 Score"), ("ςασδ", "Φ  P2 Score")] {
        let tty = witness::start(&home, "--mode pair");
        tty.send(letters);
        wait_until_printed(&home, "press", &["p2 up", "p2 left", "p2 down", "p2 right"]);
        tty.send(keys::F1);
        tty.wait_for(&help.replace("  ", "      "));
    }
}

#[test]
fn f3_as_foot_spells_it_swaps_and_backspace_as_control_h_rewinds() {
    let home = Home::with("witness terminal");
    let tty = witness::start(&home, "");
    tty.send("\x1b[1;1:1R\x1b[1;1:3R");
    tty.wait_for("There is no other graphics lib.");
    witness::score(&tty, 0, 10);
    wait_until("the point to be taken back", || {
        tty.send("\x08");
        tty.text().contains("score 0 ")
    });
}

#[test]
fn releases_that_a_terminal_sends_before_it_has_left_the_protocol_do_not_reach_the_shell() {
    let home = Home::with("witness terminal");
    // The arcade waits only so long for the answer, which a busy machine may miss.
    wait_until("a clean prompt", || {
        let tty = home.on_a_terminal("bash --norc --noediting", (80, 24));
        tty.send("./arcade terminal --sound off; echo $((6 * 7))\n");
        tty.wait_for("HIGH SCORES");
        tty.send("\x1b[99;5u");
        wait_until("the last question", || tty.received().windows(3).any(|codes| codes == b"\x1b[c"));
        tty.send("\x1b[99;5:3u\x1b[57442;1:3u\x1b[?62;c");
        tty.wait_for("42");
        tty.send("\necho $((7 * 8))\n");
        tty.wait_for("56");
        !tty.text().contains("not found")
    });
}

#[test]
fn inside_a_stock_tmux_the_game_pauses_when_xterm_loses_the_focus() {
    let server = server_without_repeats();
    let home = Home::with("witness terminal").on(&server);
    home.write("tmux.conf", "set -g destroy-unattached on");
    let arcade = "./arcade terminal --game witness --sound off --log log";
    let terminals = [&format!("arcade -e tmux -S tmux.socket -f tmux.conf new {arcade}"), "other -e cat"];
    let _terminals = terminals
        .map(|line| ChildGuard::start(home.command(&format!("xterm -T {line}")).stderr(Stdio::null())));
    let window = server.window();
    witness::wait_for_ticks(&home, 1);
    press_each(&server, &home, "Up");
    wait_for(|| "the other window".to_owned(), || server.windows("other").pop()).focus();
    witness::wait_until_still(&home);
    window.focus();
    witness::wait_for_ticks(&home, 1);
}
