//! Measures text in a game's font, to the pixel that `FontFace` draws it at.

use crate::text;
use ab_glyph::{Font, FontVec, ScaleFont};
use arcade_formats::{FontMetrics, Pen};

pub struct Metrics {
    /// The glyphs of a font with outlines have no one width.
    glyph: (i32, i32),
    outlines: Option<FontVec>,
}

impl Metrics {
    /// The arguments are from `FontFace::metrics`.
    pub fn new(glyph: (i32, i32), outlines: Vec<u8>) -> Option<Self> {
        let outlines = (!outlines.is_empty()).then(|| FontVec::try_from_vec(outlines)).transpose().ok()?;
        Some(Self { glyph, outlines })
    }
}

impl FontMetrics for Metrics {
    fn line_height(&self) -> i32 {
        self.glyph.1
    }

    fn advance(&self, pen: &mut Pen, letter: &str) {
        for character in text::composed(letter.into()).chars().map(text::printable_char) {
            let Some(font) = self.outlines.as_ref().map(|font| font.as_scaled(self.glyph.1 as f32)) else {
                pen.x += self.glyph.0 as f32;
                continue;
            };
            let id = font.glyph_id(character);
            pen.x +=
                pen.previous.replace(character).map_or(0.0, |before| font.kern(font.glyph_id(before), id));
            pen.x += font.h_advance(id);
        }
    }
}
