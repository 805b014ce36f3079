//! A sprite as characters, and the ways between that and its picture.

use super::{Font, Picture, nearest_ascii};
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use serde::{Deserialize, Serialize};

const WIDTH: usize = CELL_WIDTH as usize;
const HEIGHT: usize = CELL_HEIGHT as usize;
/// The pixels in half a cell.
pub const HALF_CELL: u32 = (WIDTH * HEIGHT / 2) as u32;
/// Each pair of glyphs in these strings are each other's mirror image.
const LEFT_RIGHT: &str = "()[]{}<>/\\◀▶◄►◢◣◥◤▌▐▖▗▘▝▙▟▛▜▚▞┌┐└┘├┤╭╮╰╯╔╗╚╝╱╲←→«»";
const UP_DOWN: &str = "^v/\\▲▼◢◥◣◤▀▄▖▘▗▝▙▛▟▜▚▞┌└┐┘┬┴╭╰╮╯╔╚╗╝╱╲↑↓";

/// One character. A space with no background leaves the cell beneath alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub column: usize,
    pub row: usize,
    pub glyph: char,
    pub color: Color,
    pub background: Color,
}

impl Mark {
    pub fn to_ascii(self) -> Self {
        let is_full = self.glyph == '▀' && self.background.a > 0;
        Self { glyph: if is_full { '#' } else { nearest_ascii(self.glyph) }, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TextForm {
    pub columns: usize,
    pub rows: usize,
    pub marks: Vec<Mark>,
}

impl TextForm {
    /// Returns the picture in half blocks.
    pub fn from_picture(picture: &Picture) -> Self {
        let (columns, rows) = (picture.width.div_ceil(WIDTH), picture.height.div_ceil(HEIGHT));
        // A small or thin picture must not vanish, so less ink will do until something shows.
        let marks_with = |least: u32| -> Vec<Mark> {
            let mark = |(column, row): (usize, usize)| {
                let mark = half_block(|x, y| picture.get(column * WIDTH + x, row * HEIGHT + y), least)?;
                Some(Mark { column, row, ..mark })
            };
            (0..columns * rows).map(|index| (index % columns, index / columns)).filter_map(mark).collect()
        };
        let marks = [HALF_CELL / 4, 1]
            .into_iter()
            .map(marks_with)
            .find(|marks| !marks.is_empty())
            .unwrap_or_default();
        Self { columns, rows, marks }
    }

    pub fn to_ascii(&self) -> Self {
        Self { marks: self.marks.iter().copied().map(Mark::to_ascii).collect(), ..*self }
    }

    pub fn to_picture(&self) -> Picture {
        let mut picture = Picture::from_fn(self.columns * WIDTH, self.rows * HEIGHT, |_, _| Color::NONE);
        for mark in &self.marks {
            for (y, bits) in Font::shared().glyph(mark.glyph).into_iter().enumerate() {
                let start = (mark.row * HEIGHT + y) * picture.width + mark.column * WIDTH;
                for (x, pixel) in picture.pixels[start..start + WIDTH].iter_mut().enumerate() {
                    *pixel = if bits & (0x80 >> x) != 0 { mark.color } else { mark.background };
                }
            }
        }
        picture
    }
}

/// Returns the mark for one cell's pixels. A half shows if at least `least` of its pixels are ink.
pub fn half_block(pixel: impl Fn(usize, usize) -> Color, least: u32) -> Option<Mark> {
    let pixel = &pixel;
    let half =
        |top: usize| (0..HALF_CELL as usize).map(move |index| (pixel(index % WIDTH, top + index / WIDTH), 1));
    half_block_of([0, HEIGHT / 2].map(half), least)
}

/// Works as [`half_block`] does, from the colours in the upper and the lower half and how many pixels have
/// each.
pub fn half_block_of(halves: [impl Iterator<Item = (Color, u32)>; 2], least: u32) -> Option<Mark> {
    let (glyph, color, background) = match halves.map(|half| average(half, least)).into() {
        (None, None) => return None,
        (Some(top), None) => ('▀', top, Color::NONE),
        (None, Some(bottom)) => ('▄', bottom, Color::NONE),
        (Some(top), Some(bottom)) if top == bottom => ('█', top, Color::NONE),
        (Some(top), Some(bottom)) => ('▀', top, bottom),
    };
    Some(Mark { column: 0, row: 0, glyph, color, background })
}

/// Returns the mean colour of the pixels that are ink, if there are at least `least`.
fn average(pixels: impl Iterator<Item = (Color, u32)>, least: u32) -> Option<Color> {
    let [r, g, b, count] =
        pixels.filter(|(pixel, _)| pixel.a >= 128).fold([0_u32; 4], |[r, g, b, count], (pixel, times)| {
            let all = |channel: u8| u32::from(channel) * times;
            [r + all(pixel.r), g + all(pixel.g), b + all(pixel.b), count + times]
        });
    (count >= least).then(|| Color {
        r: (r / count) as u8,
        g: (g / count) as u8,
        b: (b / count) as u8,
        a: 255,
    })
}

/// Returns the glyph that looks like this one flipped from left to right, or from top to bottom.
pub fn mirrored(glyph: char, (across, down): (bool, bool)) -> char {
    let partner = |glyph: char, pairs: &str| {
        pairs
            .chars()
            .position(|known| known == glyph)
            .and_then(|index| pairs.chars().nth(index ^ 1))
            .unwrap_or(glyph)
    };
    let glyph = if across { partner(glyph, LEFT_RIGHT) } else { glyph };
    if down { partner(glyph, UP_DOWN) } else { glyph }
}
