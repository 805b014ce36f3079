//! Tests what `gl3d` shows when Mesa draws it.

use crate::witness::{self, printed};
use arcade_tests::{Home, Picture, Tty, Window, XServer, keys, most_draw_calls, wait_for, wait_until};
use std::cell::Cell;

/// These are the hues of the easel's picture. Light changes how bright each is, but not which parts it has.
pub const THING: [bool; 3] = [true, false, true];
const PATCH: [bool; 3] = [false, true, true];
const LABEL: u32 = 0xff_ff00;

fn parts(pixel: u32) -> [u8; 3] {
    let [_, r, g, b] = pixel.to_be_bytes();
    [r, g, b]
}

/// Returns the left, top, width and height of all that has this hue.
pub fn extent(picture: &Picture, hue: [bool; 3]) -> Option<[usize; 4]> {
    let has_hue =
        |pixel| parts(pixel).iter().zip(hue).all(|(part, is_in)| if is_in { *part > 40 } else { *part < 8 });
    let pixels = picture.pixels.iter().map(|pixel| u32::from(has_hue(*pixel))).collect();
    Picture { size: picture.size, pixels }.extent_of(1)
}

pub fn easel(server: &XServer, model: &str) -> Home {
    let home = Home::with("easel gl3d").on(server);
    let rows = vec!["m".repeat(16); 16];
    let sprite = format!(r##"{{"palette": {{"m": "#ff00ff"}}, "pixels": {rows:?}, "model": {model}}}"##);
    home.write("art/sprites/thing.spr", sprite);
    home
}

pub fn start<'a>(home: &Home, server: &'a XServer, options: &str) -> (Tty, Window<'a>) {
    let tty = home.play(&format!("gl3d --game easel --assets art --scale 1 --sound off {options}"));
    home.wait_for_entry("lib_opened", 1);
    let window = server.window();
    server.press("Return");
    (tty, window)
}

/// Returns the first value that `probe` finds in the window once the countdown has gone and the camera
/// rests.
#[track_caller]
pub fn when_still<T>(window: Window, awaited: &str, probe: impl Fn(&Picture) -> Option<T>) -> T {
    let mut before = Vec::new();
    let still = || {
        std::thread::sleep(std::time::Duration::from_millis(150));
        let picture = window.picture();
        let has_dialog = picture.pixels.contains(&0x1b_1733);
        let found = (picture.pixels == before && !has_dialog).then(|| probe(&picture)).flatten();
        before = picture.pixels;
        found
    };
    wait_for(|| awaited.to_owned(), still)
}

#[test]
fn what_is_flat_equals_the_pixel_view_through_every_effect() {
    let server = XServer::start();
    let home = easel(&server, "{\"form\": \"flat\"}");
    home.run("run easel --option show=card --ticks 0 --screenshot card.png");
    let expected = image::open(home.path("card.png")).unwrap().to_rgb8();
    let (_tty, window) = start(&home, &server, "--option show=card");
    // Each column allows its own error in a colour channel. A shader's blur has a slightly different curve.
    let (allowed, worst) = ([2, 2, 2, 3, 2, 2, 2, 12], Cell::new([0; 8]));
    let matches = || {
        let mut errors = [0; 8];
        for (shown, (x, _, wanted)) in window.picture().pixels.into_iter().zip(expected.enumerate_pixels()) {
            let error = parts(shown).iter().zip(wanted.0).map(|(a, b)| a.abs_diff(b)).max().unwrap();
            errors[x as usize / 80] = error.max(errors[x as usize / 80]);
        }
        worst.set(errors);
        errors.iter().zip(allowed).all(|(error, most)| *error <= most).then_some(())
    };
    wait_for(|| format!("errors within {allowed:?}, not {:?}", worst.get()), matches);
}

#[test]
fn a_sprite_takes_the_form_and_height_of_its_file_and_casts_a_shadow_under_a_flat_hud() {
    let server = XServer::start();
    let look = |model: &str, options: &str| {
        let home = easel(&server, model);
        let (_tty, window) = start(&home, &server, options);
        when_still(window, "the thing", |picture| {
            let [left, top, width, height] = extent(picture, THING)?;
            assert_eq!(picture.extent_of(LABEL), Some([300, 3, 40, 10]));
            let green = |x: usize| parts(picture.pixels[(top + height + 2) * 640 + x])[1];
            Some((height, green(left + width + 3) < green(left - 3) / 4 * 3))
        })
    };
    let (flat, flat_shadow) = look(r#"{"form": "flat"}"#, "");
    assert!((8..14).contains(&flat) && !flat_shadow, "it is foreshortened to {flat}");
    let (low, _) = look(r#"{"form": "block", "height": 1}"#, "");
    let (high, shadow) = look(r#"{"form": "block", "height": 3}"#, "");
    assert!(low > flat + 5 && high > low + 12 && shadow, "{flat} {low} {high} {shadow}");
    assert_eq!(look(r#"{"form": "block", "height": 3}"#, "--option detour=yes"), (high, true));
    assert_eq!(look(r#"{"form": "voxels", "height": 3}"#, ""), (high, true));
    let (derived, _) = look("null", "");
    assert!(flat + 3 < derived && derived < low, "an opaque picture is a low block, not {derived}");
    // It has no top, and leans back.
    let (billboard, _) = look(r#"{"form": "billboard", "height": 3}"#, "");
    assert!(billboard > 3 * flat && billboard != high, "{billboard}");
}

#[test]
fn an_effect_on_the_world_falls_on_what_stands_and_leaves_the_hud() {
    let server = XServer::start();
    let home = easel(&server, r#"{"form": "block", "height": 3}"#).set("ARCADE_GL3D_QUALITY", "smooth");
    let (_tty, window) = start(&home, &server, "--option effect=greyscale");
    when_still(window, "greys under a yellow label", |picture| {
        let is_grey = |pixel: u32| parts(pixel).iter().all(|part| *part == pixel as u8);
        let colored = picture.pixels.iter().filter(|pixel| !is_grey(**pixel)).count();
        (colored == 400 && picture.extent_of(LABEL) == Some([300, 3, 40, 10])).then_some(())
    });
}

#[test]
fn a_palette_swap_on_the_world_replaces_colours_before_they_are_lit() {
    let server = XServer::start();
    let home = easel(&server, r#"{"form": "block", "height": 3}"#);
    let (_tty, window) = start(&home, &server, "--option effect=swap");
    when_still(window, "a red thing on a blue floor", |picture| {
        let [thing, floor] = [[true, false, false], [false, false, true]].map(|hue| extent(picture, hue));
        (thing?[3] > 25 && floor?[2] > 500 && extent(picture, THING).is_none()).then_some(())
    });
}

#[test]
fn a_click_lands_on_what_it_shows_from_any_side_and_at_any_size() {
    let server = XServer::start();
    let home = easel(&server, r#"{"form": "block", "height": 3}"#);
    let (_tty, window) = start(&home, &server, "");
    let click = |x, y| {
        let before = printed(&home, "pointer").len();
        window.click(x, y);
        let line = wait_for(|| "a click".to_owned(), || printed(&home, "pointer").into_iter().nth(before));
        line.split_once(' ').map(|(x, y)| (x.parse::<i32>().unwrap(), y.parse::<i32>().unwrap())).unwrap()
    };
    let mut last = None;
    let mut click_on_both = || {
        let ([left, top, width, height], thing) = when_still(window, "a new view", |picture| {
            extent(picture, PATCH).filter(|patch| Some(*patch) != last).zip(extent(picture, THING))
        });
        last = Some([left, top, width, height]);
        let (x, y) = click(left + width / 2, top + height / 2);
        assert!((x - 48).abs() <= 3 && (y - 64).abs() <= 3, "the patch's middle is not at {x}, {y}");
        // The clicks are on its top and then on its side. The floor behind both is elsewhere.
        for share in [6, 2] {
            let (x, y) = click(thing[0] + thing[2] / 2, thing[1] + thing[3] / share);
            assert!((312..328).contains(&x) && (184..200).contains(&y), "the thing is not at {x}, {y}");
        }
    };
    click_on_both();
    server.run("xdotool mousedown 3 sleep 0.1 mousemove_relative 120 20 sleep 0.1 mouseup 3");
    click_on_both();
    window.resize((900, 800));
    click_on_both();
    server.run("xdotool click 3");
    wait_until("a right click", || printed(&home, "pointer").len() > 9);
    let clicks = printed(&home, "pointer");
    assert_eq!(clicks[9..], clicks[8..9], "the drag was the camera's alone");
}

#[test]
fn close_up_the_camera_follows_the_action() {
    let server = XServer::start();
    let home = easel(&server, r#"{"form": "block"}"#);
    let (_tty, window) = start(&home, &server, "");
    let [.., far, _] = when_still(window, "the thing", |picture| extent(picture, THING));
    server.press(&"ctrl+Prior ".repeat(8));
    when_still(window, "the thing alone, and larger", |picture| {
        extent(picture, THING).filter(|thing| thing[2] > 2 * far && extent(picture, PATCH).is_none())
    });
    server.press("space");
    when_still(window, "the patch alone", |picture| {
        extent(picture, PATCH).filter(|_| extent(picture, THING).is_none())
    });
}

#[test]
fn muncher_swapped_through_it_takes_few_draw_calls_and_ends_as_a_headless_run() {
    let server = XServer::start();
    let home = Home::with("muncher terminal gl3d").on(&server);
    let game = "muncher --demo --seed 7";
    let mut tty = home.play(&format!("terminal --game {game} --sound off"));
    tty.wait_for("Start now");
    tty.send(keys::F3);
    home.wait_for_entry("lib_opened", 2);
    let window = server.window();
    server.press("Return");
    let score = || window.corner((400, 32)).pixels;
    for _ in 0..3 {
        let before = score();
        wait_until("the score to rise", || score() != before);
    }
    server.press("F3");
    home.wait_for_entry("lib_opened", 3);
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0));

    assert_eq!(home.logged_text("lib_opened", "lib"), ["terminal", "gl3d", "terminal"]);
    let quit = &home.logged("quit")[0];
    assert_eq!(quit["checksum"], home.json(&format!("run {game} --ticks {}", quit["tick"]))["checksum"]);
    let (pieces, calls) = most_draw_calls(&home);
    assert!(pieces > 400 && (1..50).contains(&calls), "{calls} calls for {pieces} pieces");
}

#[test]
fn with_no_opengl_or_too_old_a_one_it_is_skipped_with_the_reason() {
    let (plain, usual) = (XServer::with_no_opengl(), XServer::start());
    for (server, version) in [(&plain, "3.3"), (&usual, "2.1")] {
        let home = Home::with("witness terminal gl3d").on(server).set("MESA_GL_VERSION_OVERRIDE", version);
        let tty = witness::start(&home, "");
        tty.send(keys::F3);
        tty.wait_for("cannot open: there is no OpenGL 3.3");
        witness::wait_for_ticks(&home, 1);
        assert_eq!(home.logged_text("lib_failed", "lib"), ["gl3d"]);
        assert!(server.windows("arcade").is_empty());
    }
}

#[test]
fn a_quality_that_does_not_exist_is_refused_by_name() {
    let server = XServer::start();
    let run = Home::with("witness gl3d").on(&server).set("ARCADE_GL3D_QUALITY", "ultra").run("gl3d");
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("\"ultra\"; make it fast or smooth"), "{}", run.stderr);
}

#[test]
fn the_quality_option_wins_over_the_variable() {
    let server = XServer::start();
    let home = Home::with("witness gl3d").on(&server).set("ARCADE_GL3D_QUALITY", "fast");
    let run = home.run("gl3d --lib-option quality=ultra");
    assert!(run.stderr.contains("the option quality is \"ultra\""), "{}", run.stderr);
}

#[test]
fn the_player_is_told_once_of_a_coarser_picture_unless_they_asked_for_it() {
    let server = XServer::start();
    for (options, expected) in
        [("--scale 3", 1), ("--scale 3 --lib-option quality=fast", 0), ("--scale 1", 0)]
    {
        let home = Home::with("witness gl3d").on(&server);
        let _tty = home.play(&format!("gl3d --game witness --sound off {options}"));
        witness::wait_for_ticks(&home, 30);
        let count =
            || home.logged_text("notice", "text").iter().filter(|text| text.contains("coarser")).count();
        wait_until("the notice", || count() >= expected);
        assert_eq!(count(), expected, "{options}");
    }
}
