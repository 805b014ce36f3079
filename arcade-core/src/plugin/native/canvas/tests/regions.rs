use super::record;
use crate::assets::{Assets, EmbeddedFile, Picture, Source};
use crate::compose::{Area, CellPainter, Cels, Frame, PiecePainter, PixelPainter, Placement};
use arcade_api::prelude::*;

const SHEET: Sprite = Sprite::new("sheet.png");

/// The sheet is red, but for a lime square of 2x2 in its middle.
fn assets() -> Assets {
    let pixel = |x, y| if [x, y].iter().all(|at| (3..5).contains(at)) { Color::LIME } else { Color::RED };
    let files = [
        ("images/sheet.png", Picture::from_fn(8, 8, pixel).encode_png().unwrap()),
        ("sprites/sign.spr", r#"{"text": ["abcd", "e日h"]}"#.into()),
    ];
    let embedded = files.map(|(path, data)| EmbeddedFile { path: path.into(), data }).into();
    Assets::new(Source { embedded, ..Source::default() })
}

fn frame(draw: impl FnOnce(&mut Canvas)) -> (Frame, Cels) {
    let (mut frame, mut cels) = (Frame::new(64, 32), Cels::new());
    frame.add(&record(draw).unwrap(), Placement::still(frame.area()), &assets(), &mut cels);
    (frame, cels)
}

fn count(color: Color, thing: impl Drawable) -> usize {
    let ((frame, cels), mut pixels) = (frame(|canvas| _ = canvas.draw(thing)), PixelPainter::default());
    pixels.paint(&frame, &cels);
    pixels.picture.pixels.iter().filter(|pixel| **pixel == color).count()
}

#[test]
fn no_view_shows_the_neighbours_of_a_region_however_it_is_scaled_or_turned() {
    for (degrees, scale) in [(0.0, 1.0), (0.0, 2.3), (33.0, 1.7), (90.0, 0.6), (200.0, -1.1)] {
        let (frame, cels) = frame(|canvas| {
            let mut turned = canvas.offset(32.4, 16.6).rotate(degrees).scale(scale, scale);
            turned.draw(SHEET.region(3, 3, 2, 2).stretched(13, 11).at(-6, -5));
        });
        let (mut pixels, mut cells) = (PixelPainter::default(), CellPainter::new(false));
        pixels.paint(&frame, &cels);
        cells.paint(&frame, &cels);
        let mut pieces = PiecePainter::default();
        let images = pieces.paint(&frame, &cels).images().flat_map(|(_, pixels)| pixels.unwrap().to_vec());
        let inked = cells.cells.iter().filter(|cell| cell.glyph != u32::from(' ')).map(|cell| cell.color);
        for mut colors in [pixels.picture.pixels, inked.collect(), images.collect()] {
            colors.retain(|color| *color != Color::NIGHT);
            colors.dedup();
            assert_eq!(colors, [Color::LIME], "{degrees} degrees at {scale}");
        }
    }
}

#[test]
fn a_rectangle_is_filled_exactly_and_a_region_keeps_its_place_where_it_leaves_the_picture() {
    assert_eq!(count(Color::LIME, SHEET.region(3, 3, 2, 2).stretched(37, 11).at(5, 3)), 37 * 11);
    assert_eq!(count(Color::LIME, SHEET.stretched(24, 16)), 6 * 4);
    assert_eq!(count(Color::RED, SHEET.region(6, 0, 4, 2).stretched(8, 2)), 4 * 2);
    for empty in
        [SHEET.region(8, 0, 4, 4), SHEET.region(0, 0, 0, 0), SHEET.stretched(0, 0), SHEET.stretched(-8, 8)]
    {
        assert_eq!(count(Color::RED, empty), 0);
    }
}

#[test]
fn a_text_form_is_cut_along_its_cells() {
    let (frame, cels) = frame(|canvas| {
        canvas.draw(Sprite::new("sign").region(8, 0, 16, 32));
        canvas.draw(Sprite::new("sign").region(0, 16, 16, 16).at_cell(4, 0));
    });
    let mut cells = CellPainter::new(false);
    cells.paint(&frame, &cels);
    assert_eq!(cells.to_text(), "bc  e\n日\n");
}

#[test]
fn the_checksum_and_the_cost_follow_the_region_and_the_size() {
    let scene = |thing: &dyn Drawable, times| {
        record(|canvas| (0..times).for_each(|_| _ = canvas.draw(thing))).unwrap()
    };
    let (part, other) = (SHEET.region(0, 0, 4, 4), SHEET.region(1, 0, 4, 4));
    let things: [&dyn Drawable; 5] =
        [&SHEET, &part, &other, &part.clone().stretched(8, 8), &SHEET.stretched(8, 8)];
    assert_eq!(std::collections::BTreeSet::from(things.map(|thing| scene(thing, 1).checksum(0))).len(), 5);

    let (assets, screen) = (assets(), Placement::still(Area::new(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT)));
    let cost = |thing: &dyn Drawable, times| scene(thing, times).check_cost(screen, None, &assets);
    assert_eq!(cost(&part, 9).unwrap(), cost(&part, 9).unwrap(), "what is cached makes no difference");
    assert_eq!(cost(&SHEET.stretched(8, 8), 9).unwrap(), cost(&SHEET, 9).unwrap());
    let all_over = part.stretched(SCREEN_WIDTH, SCREEN_HEIGHT);
    assert!(cost(&all_over, 50).is_ok() && cost(&all_over, 200).is_err());
}
