//! Tests what the two window libs show.

use crate::witness::{BACKGROUND, MARKER};
use arcade_tests::{Home, Window, XServer, wait_for, wait_until};
use rustix::process::Signal;
use std::collections::HashSet;
use std::time::Duration;

const LIBS: [&str; 2] = ["minifb", "sdl2"];

#[track_caller]
fn wait_for_game_at(window: Window, expected: [usize; 4]) {
    let extent = || window.picture().extent_of(BACKGROUND);
    wait_for(
        || format!("the game at {expected:?}, not {:?}", extent()),
        || (extent() == Some(expected)).then_some(()),
    );
}

#[test]
fn a_window_shows_exactly_the_pixels_of_a_headless_screenshot() {
    let server = XServer::start();
    for lib in LIBS {
        let home = Home::with(&format!("snake {lib}")).on(&server);
        let _tty = home.play("--game snake --seed 1 --scale 1");
        home.wait_for_entry("lib_opened", 1);
        let window = server.window();
        home.run("run snake --seed 1 --ticks 0 --screenshot first.png");
        let first = image::open(home.path("first.png")).unwrap().to_rgb8();
        let expected: Vec<u32> =
            first.pixels().map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])).collect();
        // After a restart the game stands at tick 0. These rows are under no countdown or notice.
        let rows = 640 * 16 * 11..640 * 16 * 20;
        wait_until("the same pixels", || {
            server.press("F8");
            window.picture().pixels[rows.clone()] == expected[rows.clone()]
        });
    }
}

#[test]
fn a_resized_window_keeps_the_aspect_and_stays_crisp() {
    let server = XServer::start();
    for lib in LIBS {
        let home = Home::with(&format!("witness {lib}")).on(&server);
        let _tty = home.play("--game witness --scale 1");
        home.wait_for_entry("lib_opened", 1);
        let window = server.window();
        crate::witness::wait_for_ticks(&home, 1);
        wait_for_game_at(window, [0, 0, 640, 384]);
        window.resize((1500, 768));
        wait_for_game_at(window, [110, 0, 1280, 768]);
        assert_eq!(window.picture().extent_of(MARKER), Some([110 + 960, 448, 32, 32]));
        let colors: HashSet<u32> = window.picture().pixels.into_iter().collect();
        assert_eq!(colors.len(), 4, "{lib}: the border, the ground, the marker and the text, and no blur");
        window.resize((320, 400));
        wait_for_game_at(window, [0, 104, 320, 192]);
    }
}

#[test]
fn a_window_of_any_size_is_filled_unless_the_settings_ask_for_whole_pixels() {
    let server = XServer::start();
    for lib in LIBS {
        let home = Home::with(&format!("witness {lib}")).on(&server);
        let _tty = home.play("--game witness --scale 1 --sound off");
        home.wait_for_entry("lib_opened", 1);
        let window = server.window();
        window.resize((900, 700));
        server.press("Return");
        crate::witness::wait_for_ticks(&home, 1);
        wait_for_game_at(window, [0, 80, 900, 540]);
        // The marker's 16 pixels become 22.5, of which the half is a blend.
        assert_eq!(window.picture().extent_of(MARKER), Some([675, 80 + 315, 22, 22]), "{lib}");
        window.click(675, 80 + 315);
        window.click(674, 80 + 314);
        crate::witness::wait_until_printed(&home, "pointer", &["480 224", "479 223"]);
        server.press("F10 Up Up Return F10");
        wait_for_game_at(window, [130, 158, 640, 384]);
        assert!(home.read(".config/arcade/settings.json").contains("\"whole_scale\": true"));
    }
}

#[test]
fn lettering_in_3d_is_as_even_as_in_a_plain_window_at_any_scale() {
    let server = XServer::start();
    let home = Home::with("witness gl3d sdl2").on(&server);
    let _tty = home.play("sdl2 --game witness --scale 1 --sound off");
    home.wait_for_entry("lib_opened", 1);
    server.window().resize((900, 540));
    server.press("F1");
    // These are the greens inside the help's panel.
    let lettering = |window: Window| -> Vec<u8> {
        let pixels = window.corner((800, 400)).pixels;
        pixels.chunks(800).skip(80).flat_map(|row| &row[100..]).map(|pixel| (pixel >> 8) as u8).collect()
    };
    let has_help = |greens: &Vec<u8>| greens.iter().filter(|green| **green > 200).count() > 5000;
    let plain = wait_for(|| "the help".to_owned(), || Some(lettering(server.window())).filter(has_help));
    server.press("F3");
    home.wait_for_entry("lib_opened", 2);
    let differing = || {
        let pairs = std::iter::zip(&plain, lettering(server.window()));
        plain.len() - pairs.filter(|(plain, solid)| plain.abs_diff(*solid) < 16).count()
    };
    wait_for(|| format!("fewer than {} to differ", differing()), || (differing() < 2000).then_some(()));
}

#[test]
fn fullscreen_comes_by_flag_and_goes_by_hotkey_and_closing_the_window_quits() {
    let server = XServer::start().with_a_window_manager();
    for lib in LIBS {
        let home = Home::with(&format!("witness {lib}")).on(&server);
        let mut tty = home.play("--game witness --scale 1 --fullscreen");
        home.wait_for_entry("lib_opened", 1);
        let window = server.window();
        wait_for_game_at(window, [0, 20, 1600, 960]);
        server.press("F11");
        wait_for_game_at(window, [0, 0, 640, 384]);
        server.press("alt+F4");
        assert_eq!(tty.wait_for_exit(), Some(0));
        assert_eq!(home.logged("lib_failed").len(), 0, "{lib}");
    }
}

#[test]
fn the_pause_menu_blurs_the_game_behind_it_until_it_closes() {
    let server = XServer::start();
    let home = Home::with("witness minifb").on(&server);
    let _tty = home.play("--game witness --scale 1");
    crate::witness::wait_for_ticks(&home, 1);
    let window = server.window();
    // This row crosses the marker, beside the menu. Dimming alone would leave two shades in it.
    let shades = || HashSet::<&u32>::from_iter(&window.picture().pixels[640 * 232..][468..508]).len();
    wait_until("a sharp marker", || shades() == 2);
    for blurred in [true, false] {
        server.press("Escape");
        wait_until("the look to change", || if blurred { shades() > 8 } else { shades() == 2 });
    }
}

#[test]
fn a_modifier_pressed_just_as_a_busy_window_gains_the_focus_stays_held() {
    for lib in LIBS {
        let server = XServer::start();
        let home = Home::with(&format!("witness {lib}")).on(&server);
        let mut tty = home.play("--game witness --scale 2");
        home.wait_for_entry("lib_opened", 1);
        let display = tty.process().worker("display");
        display.signal(Signal::STOP);
        server.window();
        server.run("xdotool keydown ctrl");
        display.signal(Signal::CONT);
        // The pause makes the letter come in a later poll.
        std::thread::sleep(Duration::from_millis(300));
        server.press("c");
        assert_eq!(tty.wait_for_exit(), Some(0), "{lib}");
    }
}

#[test]
fn a_prepared_lib_shows_nothing_until_the_swap_and_then_has_its_size_and_the_keyboard() {
    for has_a_window_manager in [false, true] {
        let server = XServer::start();
        let server = if has_a_window_manager { server.with_a_window_manager() } else { server };
        let home = Home::with("witness terminal gl3d minifb sdl2").on(&server);
        let tty = crate::witness::start(&home, "--scale 1 --sound off --gamepads off");
        tty.send(arcade_tests::keys::F3);
        let libs = ["gl3d", "minifb", "sdl2", "minifb", "gl3d", "terminal"];
        for ((opened, lib), key) in (2..).zip(libs).zip(["F3", "F3", "F2", "F2", "F2"]) {
            assert_eq!(home.wait_for_entry("lib_opened", opened)["lib"], lib);
            // The countdown that follows a swap gives the neighbours time to prepare.
            crate::witness::wait_for_ticks(&home, 1);
            let [window] = wait_for(|| format!("{lib} alone"), || server.windows("arcade").try_into().ok());
            assert_eq!(Window::size(window), (640, 384), "{lib}");
            // A window manager's frame may shift it a little.
            let is_centered = |(x, y): (i16, i16)| x.abs_diff(480) < 40 && y.abs_diff(308) < 40;
            wait_until(&format!("{lib} in the middle"), || is_centered(window.position()));
            wait_until("the game", || window.picture().pixels.iter().any(|pixel| *pixel != 0));
            if !has_a_window_manager {
                window.focus();
            }
            server.press(key);
        }
        assert_eq!(home.wait_for_entry("lib_opened", 7)["lib"], "terminal");
        assert_eq!(home.logged("lib_failed").len(), 0);
        let output = home.logged_text("plugin_output", "text");
        assert!(!output.iter().any(|line| line.contains("could not be prepared")), "{output:?}");
    }
}

#[test]
fn a_prepared_lib_that_dies_as_it_opens_is_loaded_afresh() {
    let server = XServer::start();
    let home = Home::with("witness terminal minifb").on(&server);
    let tty = crate::witness::start(&home, "");
    tty.send(arcade_tests::keys::F3);
    home.wait_for_entry("lib_opened", 2);
    server.window();
    server.press("F3");
    home.wait_for_entry("lib_opened", 3);
    tty.send(arcade_tests::keys::FOCUS_IN);
    crate::witness::wait_for_ticks(&home, 1);

    let prepared = tty.process().worker("display");
    prepared.signal(Signal::STOP);
    tty.send(arcade_tests::keys::F3);
    crate::witness::wait_until_still(&home);
    prepared.signal(Signal::KILL);
    assert_eq!(home.wait_for_entry("lib_opened", 4)["lib"], "minifb");
    assert_eq!(home.logged("lib_failed").len(), 0);
}
