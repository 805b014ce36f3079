//! The pixel view.

use super::Area;
use super::frame::{Cels, Frame, NO_TINT, Painter, tinted};
use crate::assets::{Cel, Font, Picture, blend};
use crate::text;
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};

#[derive(Default)]
pub struct Pixels {
    pub picture: Picture,
    clip: Area,
}

impl Pixels {
    pub fn paint(&mut self, frame: &Frame, cels: &Cels) {
        (self.picture.width, self.picture.height) = (frame.width as usize, frame.height as usize);
        self.picture.pixels.clear();
        self.picture.pixels.resize(self.picture.width * self.picture.height, Color::NIGHT);
        frame.paint(cels, self);
    }

    /// Calls `paint` with each visible row of `area`, and where in `area` that row starts.
    fn rows(&mut self, area: Area, mut paint: impl FnMut(&mut [Color], usize, usize)) {
        let seen = area.within(self.clip);
        for y in seen.y..seen.bottom() {
            let start = y as usize * self.picture.width + seen.x as usize;
            let row = &mut self.picture.pixels[start..start + seen.width as usize];
            paint(row, (seen.x - area.x) as usize, (y - area.y) as usize);
        }
    }
}

fn blend_row(row: &mut [Color], over: impl Iterator<Item = Color>) {
    for (pixel, over) in row.iter_mut().zip(over) {
        *pixel = blend(*pixel, over);
    }
}

impl Painter for Pixels {
    fn clip(&mut self, area: Area) {
        self.clip = area;
    }

    fn cel(&mut self, x: i32, y: i32, cel: &Cel, tint: Color) {
        let Picture { width, height, pixels } = &cel.picture;
        self.rows(Area::new(x, y, *width as i32, *height as i32), |row, left, top| {
            let source = &pixels[top * width + left..][..row.len()];
            match (tint == NO_TINT, cel.opaque) {
                (true, true) => row.copy_from_slice(source),
                (true, false) => blend_row(row, source.iter().copied()),
                (false, _) => blend_row(row, source.iter().map(|pixel| tinted(*pixel, tint))),
            }
        });
    }

    fn text(&mut self, mut x: i32, y: i32, words: &str, color: Color, background: Color) {
        for (character, cells) in words.chars().filter_map(text::glyph) {
            let width = cells as i32 * CELL_WIDTH;
            self.fill(Area::new(x, y, width, CELL_HEIGHT), background);
            let glyph = Font::shared().glyph(character);
            self.rows(Area::new(x, y, CELL_WIDTH, CELL_HEIGHT), |row, left, top| {
                blend_row(
                    row,
                    (left..8).map(|bit| if glyph[top] & (0x80 >> bit) != 0 { color } else { Color::NONE }),
                );
            });
            x += width;
        }
    }

    fn fill(&mut self, area: Area, color: Color) {
        match color.a {
            0 => {}
            255 => self.rows(area, |row, _, _| row.fill(color)),
            _ => self.rows(area, |row, _, _| row.iter_mut().for_each(|pixel| *pixel = blend(*pixel, color))),
        }
    }

    fn pixels(&mut self, x: i32, y: i32, width: usize, rgba: &[u8]) {
        let pixels = rgba.as_chunks().0;
        let height = pixels.len().checked_div(width).unwrap_or(0);
        self.rows(Area::new(x, y, width as i32, height as i32), |row, left, top| {
            blend_row(row, pixels[top * width + left..].iter().map(|&[r, g, b, a]| Color { r, g, b, a }));
        });
    }
}
