//! These tests cover what a lib on the scene view is given, and the example of one.

use crate::check::{findings, with_status};
use crate::project::{compile, succeed};
use crate::witness;
use arcade_tests::{Home, Window, XServer, keys, wait_for, wait_until, workspace};
use std::cell::Cell;
use std::process::Command;

const SLIDES: usize = 20;

fn write_slide(home: &Home, number: usize, width: usize) {
    let sprite = format!(r#"{{"palette": {{"m": "red"}}, "pixels": {:?}}}"#, vec!["m".repeat(width); 5]);
    home.write(&format!("art/sprites/{number}.spr"), sprite);
}

/// Slide n is `400 + n` pixels wide, which is too large for an atlas.
fn home_with_slides(plugins: &str) -> Home {
    let home = Home::with(plugins);
    compile(&home, "tests/fixtures/slides.c", &format!("-shared -fPIC -o lib/slides.so -DSLIDES={SLIDES}"));
    (1..=SLIDES).for_each(|number| write_slide(&home, number, 400 + number));
    home
}

#[test]
fn a_slow_lib_is_told_of_each_image_that_a_batch_a_reload_or_the_end_of_a_game_releases() {
    let home = home_with_slides("witness");
    compile(&home, "tests/fixtures/ledger.c", "-shared -fPIC -o lib/ledger.so");
    home.write("script", "9999 a\n");
    let _tty = home.play("ledger --game slides --assets art --watch --input script --sound off");
    let wait_until_it_holds = |widths: &str| {
        let lines = || home.logged_text("plugin_output", "text");
        let holds = || lines().into_iter().rfind(|line| line.starts_with("holds:"));
        let awaited = || format!("it to hold{widths}, not {:?}; {:?}", holds(), home.logged("lib_failed"));
        wait_for(awaited, || holds().filter(|line| *line == format!("holds:{widths}.")));
    };
    wait_until_it_holds(" 420");
    write_slide(&home, SLIDES, 7);
    wait_until_it_holds(" 7");
    home.write("press-f9", "");
    wait_until_it_holds("");
}

#[test]
fn gl3d_frees_the_textures_of_released_images() {
    let server = XServer::start();
    let home = home_with_slides("gl3d").on(&server);
    home.write("script", "9999 a\n");
    let mut tty = home.play("gl3d --game slides --assets art --input script --scale 1 --sound off");
    wait_until("the last slide", || witness::printed(&home, "slide").len() == SLIDES);
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));
    let count = wait_for(|| "the count".to_owned(), || witness::printed(&home, "textures at the end:").pop());
    assert_eq!(count, "2", "a page of glyphs, and one slide");
}

#[test]
fn a_scene_lib_of_1_0_still_gets_every_effect_and_is_asked_who_applies_them() {
    let home = Home::with("gallery");
    let header = workspace().join("tests/frozen/1.0");
    let mut build = home.command("cc -shared -fPIC -DOLD -o lib/ledger.so -I");
    succeed(build.arg(header).arg(workspace().join("tests/fixtures/ledger.c")));
    let _tty = home.play("ledger --game gallery --sound off");
    wait_until("all seven", || witness::printed(&home, "effects").contains(&"ff".to_owned()));
    let (status, found) = findings(&home, "lib/ledger.so");
    assert_eq!((status, with_status(&found, "warning")), (Some(0), vec!["effects"]));
}

fn add_example(home: &Home) {
    let flags = succeed(Command::new("pkg-config").args(["--cflags", "--libs", "sdl2"]));
    compile(
        home,
        "arcade-api/examples/window.cpp",
        &format!("-shared -fPIC -o lib/window.so -Wl,--no-as-needed {flags}"),
    );
}

/// Waits until the window shows `expected`. A pixel whose centre lies just on an edge may go to either side, and the
/// gallery has 127 of those. Its smallest effect changes about a thousand.
#[track_caller]
fn wait_until_it_shows(window: Window, expected: impl Fn() -> Vec<u32>) {
    let wrong = Cell::new(0);
    let matches = || {
        let differs =
            |(a, b): &(u32, u32)| (0..3).any(|at| a.to_le_bytes()[at].abs_diff(b.to_le_bytes()[at]) > 3);
        let pairs: Vec<_> = window.picture().pixels.into_iter().zip(expected()).collect();
        wrong.set(640 * 384 - pairs.iter().filter(|pair| !differs(pair)).count());
        (wrong.get() <= 200).then_some(())
    };
    wait_for(|| format!("the pixel view's picture; {} pixels differ", wrong.get()), matches);
}

#[test]
fn the_cpp_example_passes_the_check_and_shows_what_the_pixel_view_does_through_every_effect() {
    let (server, other_server) = (XServer::start(), XServer::start());
    let home = Home::with("gallery").on(&server);
    add_example(&home);
    let check = home.run("check --strict lib/window.so");
    assert!(check.status == Some(0) && check.stdout.contains("leaves them to the core"), "{}", check.stdout);

    let options = "--game gallery --scale 1 --sound off";
    let start = |home: &Home, lib: &str, server| {
        let tty = home.play(&format!("{lib} {options}"));
        home.wait_for_entry("lib_opened", 1);
        let window = XServer::window(server);
        server.press("Return");
        (tty, window)
    };
    let (tty, window) = start(&home, "window", &server);
    let golden = image::open(workspace().join("tests/golden/gallery.png")).unwrap().to_rgb8();
    wait_until_it_shows(window, || {
        golden.pixels().map(|&image::Rgb([r, g, b])| u32::from_be_bytes([0, r, g, b])).collect()
    });
    drop(tty);

    // The pause menu blurs the game, and the CRT look lies over both.
    let other_home = Home::with("gallery minifb").on(&other_server);
    [&home, &other_home]
        .iter()
        .for_each(|home| home.write(".config/arcade/settings.json", r#"{"crt": true}"#));
    wait_until("the window to close", || server.windows("arcade").is_empty());
    let ((_tty, window), (_other, reference)) =
        (start(&home, "window", &server), start(&other_home, "minifb", &other_server));
    [&server, &other_server].iter().for_each(|server| server.press("Escape"));
    let is_blurred = || {
        reference
            .picture()
            .pixels
            .chunks(640)
            .all(|row| row[..100].iter().all(|pixel| (pixel >> 8) as u8 <= 150))
    };
    wait_until("the pause menu", is_blurred);
    wait_until_it_shows(window, || reference.picture().pixels);
}

#[test]
fn the_cpp_example_reports_keys_text_and_clicks() {
    let server = XServer::start();
    let home = Home::with("witness").on(&server);
    add_example(&home);
    let _tty = home.play("window --game witness --scale 2 --sound off");
    home.wait_for_entry("lib_opened", 1);
    let window = server.window();
    server.press("Return");
    witness::wait_for_ticks(&home, 1);
    server.press("Left j");
    window.click(200, 100);
    witness::wait_until_printed(&home, "pointer", &["100 50"]);
    assert_eq!(witness::printed(&home, "text"), ["j"]);
    assert!(witness::printed(&home, "release").contains(&"p1 left".to_owned()));
}
