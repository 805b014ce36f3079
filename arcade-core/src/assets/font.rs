//! The arcade's bitmap font.

use super::{nearest_ascii, source};
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_formats::FontFile;
use std::collections::HashMap;
use std::sync::LazyLock;

/// A byte for each row, with the leftmost pixel in the highest bit.
pub type Glyph = [u8; CELL_HEIGHT as usize];

pub struct Font(HashMap<char, Glyph>);

impl Font {
    pub fn shared() -> &'static Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            let (_, bytes) = source::shared("font.fnt").expect("the font is built in");
            // Strict JSON reads several times faster, and each swap to a window waits for this.
            Font::new(&serde_json::from_slice(bytes).expect("the built-in font is strict JSON"))
        });
        &FONT
    }

    fn new(file: &FontFile) -> Self {
        let mut glyphs: HashMap<char, Glyph> = HashMap::new();
        for strip in &file.strips {
            for (index, character) in strip.chars.chars().enumerate() {
                let bits = |row: &String| {
                    let pixels = row.bytes().skip(index * (file.width + 1)).take(CELL_WIDTH as usize);
                    pixels.fold(0, |bits, pixel| bits << 1 | u8::from(pixel == b'#'))
                };
                glyphs.insert(character, std::array::from_fn(|row| strip.rows.get(row).map_or(0, bits)));
            }
        }
        Self(glyphs)
    }

    pub fn has(&self, character: char) -> bool {
        self.0.contains_key(&character)
    }

    /// A letter that the font lacks is shown without its accent, and anything else as U+FFFD.
    pub fn glyph(&self, character: char) -> Glyph {
        let plain = || Some(nearest_ascii(character)).filter(|plain| *plain != '?');
        let found = self.0.get(&character).or_else(|| self.0.get(&plain().unwrap_or('\u{fffd}')));
        found.copied().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_font_has_ink_for_latin_1_greek_cyrillic_and_box_drawing() {
        let (font, alphabets) =
            (Font::shared(), ('Α'..='Ρ').chain('Σ'..='Ω').chain('α'..='ω').chain('А'..='я'));
        for character in
            ('!'..='~').chain('¡'..='ÿ').chain(alphabets).chain('\u{2500}'..='\u{259f}').chain(['\u{fffd}'])
        {
            assert!(font.0.get(&character).is_some_and(|glyph| *glyph != [0; 16]), "{character:?}");
        }
        assert_eq!(font.glyph('█'), [255; 16]);
        assert_eq!(font.glyph('▌'), [0xf0; 16]);
    }
}
