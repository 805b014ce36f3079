//! These tests draw through a canvas, and look at what each view makes of it.

mod baking;
mod cost;
mod drawing;
mod effects;
mod regions;
mod shaders;
mod targets;
mod views;

use super::record;
use crate::assets::{Assets, EmbeddedFile, Picture, Source};
use crate::compose::{self, CellPainter, Cels, Frame, Placement};
use arcade_api::prelude::{Canvas, Color, Pixels, Place, Rect, Sprite, Text, Tiles};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const BOX: &str = r##"{"palette": {"r": "red"}, "states": {
    "shut": {"text": "▐▌", "ascii": "[]", "pixels": ["rr", "r."]}, "open": {"text": "()"}}}"##;

fn frame(draw: impl FnOnce(&mut Canvas)) -> (Frame, Cels) {
    let embedded = vec![EmbeddedFile { path: "sprites/box.spr".into(), data: BOX.into() }];
    let assets = Assets::new(Source { embedded, ..Source::default() });
    let (mut frame, mut cels) = (Frame::new(64, 32), Cels::new());
    frame.add(&record(draw).unwrap(), Placement::still(frame.area()), &assets, &mut cels);
    (frame, cels)
}

fn text(ascii: bool, draw: impl FnOnce(&mut Canvas)) -> String {
    let ((frame, cels), mut cells) = (frame(draw), CellPainter::new(ascii));
    cells.paint(&frame, &cels);
    cells.to_text()
}

fn picture(draw: impl FnOnce(&mut Canvas)) -> Picture {
    let ((frame, cels), mut pixels) = (frame(draw), compose::PixelPainter::default());
    pixels.paint(&frame, &cels);
    pixels.picture
}

#[test]
fn one_scene_gives_unicode_ascii_and_pixels() {
    let draw = |canvas: &mut Canvas| {
        canvas.draw(Tiles::new(Sprite::new("box.spr"), &["shut", "open"], 3, &[1, 0, 2]));
        canvas.draw(Text::new("é─").right_aligned().at_cell(8, 1));
    };
    assert_eq!(text(false, draw), "▐▌  ()\n      é─\n");
    assert_eq!(text(true, draw), "[]  ()\n      e-\n");
    let picture = picture(draw);
    assert_eq!([picture.get(1, 0), picture.get(1, 1)], [Color::RED, Color::NIGHT]);
}

#[test]
fn the_hud_covers_every_layer_and_higher_layers_cover_lower_ones() {
    let shown = text(false, |canvas| {
        canvas.hud().draw(Text::new("h"));
        canvas.layer(5).draw(Text::new("55"));
        canvas.draw(Text::new("000"));
    });
    assert_eq!(shown, "h50\n\n");
}

#[test]
fn cells_hold_no_control_and_no_half_of_a_wide_character() {
    let shown = text(false, |canvas| {
        canvas.draw(Text::new("日本語x日")).draw(Text::new("ab").at_cell(1, 0));
        canvas.draw(Text::new("\x1b[2J").at_cell(0, 1));
    });
    assert_eq!(shown, " ab 語x\n\u{fffd}[2J\n");
}

#[test]
fn translucent_colours_and_tints_mix() {
    let picture = picture(|canvas| {
        canvas.draw(Rect::new(2, 1, Color::hex(0xff_ffff))).draw(Rect::new(1, 1, Color::hex(0).alpha(51)));
        canvas.draw(Sprite::new("box.spr").tint(Color::hex(0x00_ff00)).at(4, 0));
    });
    assert_eq!([picture.get(0, 0), picture.get(4, 0)], [Color::hex(0xcc_cccc), Color::hex(0x00_3800)]);
}

#[test]
fn a_scene_that_breaks_a_rule_is_refused_by_name() {
    let fault = |draw: fn(&mut Canvas)| record(draw).unwrap_err().to_string();
    assert!(fault(|canvas| _ = canvas.draw(Text::new("a").at(f32::NAN, 0))).contains("NaN"));
    assert!(fault(|canvas| _ = canvas.draw(Pixels::new(2, &[0; 12]))).contains("whole rows"));
    assert!(fault(|canvas| (0..100_001).for_each(|_| _ = canvas.draw(Text::new("")))).contains("100000"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn anything_anywhere_leaves_the_screen_whole(
        x in prop_oneof![-80.0..80.0, -1e12..1e12], y in -40.0..40.0, size in -99..99, words in ".{0,12}",
    ) {
        let draw = |canvas: &mut Canvas| {
            let mut canvas = canvas.offset(x, y);
            canvas.draw(Text::new(words.as_str()).centered()).draw(Rect::new(size, size, Color::RED.alpha(99)));
            canvas.draw(Sprite::new("box.spr")).draw(Pixels::new(3, &[200; 36]));
        };
        prop_assert!(text(true, draw).lines().all(|line| line.is_ascii() && line.len() <= 8));
        prop_assert!(text(false, draw).lines().all(|line| crate::text::columns(line) <= 8));
        prop_assert!(picture(draw).pixels.iter().all(|pixel| pixel.a == 255));
    }
}
