//! Maps, sprites and components, as text and as pixels.

use super::{DIM, GAME, GEM, LIT, home, place_of, run};
use arcade_tests::{Home, XServer, wait_until};
use image::RgbaImage;

fn picture(home: &Home, script: &str) -> RgbaImage {
    let played = run(home, script, "--ticks 20 --screenshot shot.png");
    assert_eq!(played.stderr, "");
    image::open(home.path("shot.png")).unwrap().into_rgba8()
}

#[test]
fn a_terminal_has_the_glyphs_the_walls_and_the_text() {
    let home = home("", "");
    let screen = run(&home, "", "--ticks 1").stdout;
    assert_eq!(place_of(&screen, &"█".repeat(40)), Some((20, 4)), "{screen}");
    assert_eq!(
        ["oo", "$$", "clicks 0"].map(|text| place_of(&screen, text)),
        [(40, 12), (24, 6), (64, 12)].map(Some)
    );
    assert!(screen.contains("[2Jline") && !screen.contains('\x1b'), "{screen}");
    assert_eq!(place_of(&run(&home, "3 a, 5 up", "--ticks 9").stdout, "@@"), Some((40, 11)));
}

#[test]
fn pixels_have_the_layers_the_fitted_sprites_and_the_shifts() {
    let home = home("", "");
    let (wall, ground) = ([0, 0, 192, 255], [64, 64, 64, 255]);
    let still = picture(&home, "");
    let at = |picture: &RgbaImage, places: &[(u32, u32)]| {
        Vec::from_iter(places.iter().map(|&(x, y)| picture[(x, y)].0))
    };
    assert_eq!(still.dimensions(), (640, 384));
    assert_eq!(at(&still, &[(160, 64), (176, 80), (192, 96)]), [wall, ground, GEM]);
    assert_eq!(at(&still, &[(319, 192), (320, 192), (335, 207), (336, 207)]), [ground, DIM, DIM, ground]);
    let [red, green, ..] = still[(208, 96)].0;
    assert!(
        red.abs_diff(160) < 3 && green.abs_diff(32) < 3,
        "a translucent tile shows the ground: {red} {green}"
    );
    assert_eq!(at(&still, &[(32, 192), (95, 239), (607, 239)]), [GEM, GEM, [255; 4]], "the components");
    assert!(still.pixels().any(|pixel| pixel.0 == [128, 0, 0, 255]), "the colour of the text");

    let shifted = picture(&home, "3 a, 5 key h");
    assert_eq!(at(&shifted, &[(323, 188), (324, 188), (331, 203), (332, 203)]), [ground, LIT, LIT, ground]);
}

#[test]
fn text_with_no_colour_can_be_read() {
    let line = image::imageops::crop_imm(&picture(&home("", ""), ""), 0, 0, 100, 16).to_image();
    assert!(line.pixels().filter(|pixel| pixel.0[1] > 200).count() > 100);
}

#[test]
fn lines_that_are_closer_than_a_row_all_show_in_their_order() {
    let screen = run(&home("", "crowded"), "", "--ticks 1").stdout;
    let rows =
        Vec::from_iter((0..8).map(|line| place_of(&screen, &format!("entry {line}")).map(|(_, row)| row)));
    assert!(rows[0].is_some() && rows.is_sorted(), "{screen}");
}

#[test]
fn a_missing_or_damaged_image_leaves_its_glyph_and_one_warning() {
    let home = home("", "");
    std::fs::remove_file(home.path("project/assets/dim.png")).unwrap();
    home.write("project/assets/gem.png", "version https://git-lfs");
    let played = run(&home, "", "--ticks 9");
    assert!(played.stdout.contains("oo") && played.stdout.contains("$$"), "{}", played.stdout);
    let warnings: Vec<_> = played.stderr.lines().collect();
    assert!(warnings.len() == 2 && warnings[0].contains("assets/gem.png: "), "{warnings:?}");
    assert!(warnings[1].contains("assets/dim.png: there is no such file in /"), "{warnings:?}");
}

#[test]
fn a_map_over_the_limit_is_refused() {
    assert!(run(&home("", "huge"), "", "").stderr.contains("200 by 200 tiles in each of 2 layers"));
}

#[test]
fn every_window_shows_it() {
    let server = XServer::start();
    let home = home("minifb sdl2 gl3d", "").on(&server);
    for lib in ["minifb", "sdl2", "gl3d"] {
        let _tty = home.play(&format!("{lib} {GAME} --sound off"));
        home.wait_for_entry("game_started", 1);
        // The component's picture is not lit in 3D.
        wait_until(lib, || server.windows("").iter().any(|it| it.picture().extent_of(0x00_dc78).is_some()));
    }
}
