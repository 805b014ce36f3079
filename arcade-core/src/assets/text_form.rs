//! A sprite as characters, and the ways between that and its picture.

use super::{Font, Picture, nearest_ascii};
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use serde::{Deserialize, Serialize};

const WIDTH: usize = CELL_WIDTH as usize;
const HEIGHT: usize = CELL_HEIGHT as usize;

/// One character. A space with no background leaves the cell beneath alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub column: usize,
    pub row: usize,
    pub glyph: char,
    pub color: Color,
    pub background: Color,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TextForm {
    pub columns: usize,
    pub rows: usize,
    pub marks: Vec<Mark>,
}

impl TextForm {
    /// The picture in half blocks.
    pub fn from_picture(picture: &Picture) -> Self {
        let (columns, rows) = (picture.width.div_ceil(WIDTH), picture.height.div_ceil(HEIGHT));
        // A small or thin picture must not vanish, so less ink will do until something shows.
        let marks_with = |least: u32| -> Vec<Mark> {
            let mark = |(column, row): (usize, usize)| {
                let half =
                    |half: usize| average(picture, column * WIDTH, row * HEIGHT + half * HEIGHT / 2, least);
                let (glyph, color, background) = match (half(0), half(1)) {
                    (None, None) => return None,
                    (Some(top), None) => ('▀', top, Color::NONE),
                    (None, Some(bottom)) => ('▄', bottom, Color::NONE),
                    (Some(top), Some(bottom)) if top == bottom => ('█', top, Color::NONE),
                    (Some(top), Some(bottom)) => ('▀', top, bottom),
                };
                Some(Mark { column, row, glyph, color, background })
            };
            (0..columns * rows).map(|index| (index % columns, index / columns)).filter_map(mark).collect()
        };
        let marks = [16, 1].into_iter().map(marks_with).find(|marks| !marks.is_empty()).unwrap_or_default();
        Self { columns, rows, marks }
    }

    pub fn to_ascii(&self) -> Self {
        let plain = |mark: &Mark| match mark.glyph {
            '▀' if mark.background.a > 0 => Mark { glyph: '#', ..*mark },
            glyph => Mark { glyph: nearest_ascii(glyph), ..*mark },
        };
        Self { marks: self.marks.iter().map(plain).collect(), ..*self }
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

/// The mean colour of half a cell, if at least `least` of its pixels are ink.
fn average(picture: &Picture, left: usize, top: usize, least: u32) -> Option<Color> {
    let pixels = (0..WIDTH * HEIGHT / 2).map(|index| picture.get(left + index % WIDTH, top + index / WIDTH));
    let [r, g, b, count] =
        pixels.filter(|pixel| pixel.a >= 128).fold([0_u32; 4], |[r, g, b, count], pixel| {
            [r + u32::from(pixel.r), g + u32::from(pixel.g), b + u32::from(pixel.b), count + 1]
        });
    (count >= least).then(|| Color {
        r: (r / count) as u8,
        g: (g / count) as u8,
        b: (b / count) as u8,
        a: 255,
    })
}
