//! Measures text and breaks it into lines. A tick may depend on the results, so the rules must not change.

use arcade_abi::{CELL_HEIGHT, CELL_WIDTH, Extent};
use std::ops::Range;
use unicode_width::UnicodeWidthChar;

const JOINER: char = '\u{200d}';
const ZERO_WIDTH_SPACE: char = '\u{200b}';
/// No line starts with one of these, and none ends with one of the next, if that can be helped.
const CLOSING: &str = "、。，．：；！？）］｝」』】〉》ー…,.:;!?)]}";
const OPENING: &str = "（［｛「『【〈《([{";

/// The end of a line that is being measured.
#[derive(Clone, Copy, Default)]
pub struct Pen {
    /// The pixels from the start of the line.
    pub x: f32,
    /// The last character, which the next may be kerned against.
    pub previous: Option<char>,
}

/// All that measuring needs of a font.
pub trait FontMetrics {
    /// Returns the height of a line in pixels.
    fn line_height(&self) -> i32;
    /// Moves the pen past one letter with its accents.
    fn advance(&self, pen: &mut Pen, letter: &str);
}

/// A font whose glyphs all have one size.
#[derive(Clone, Copy)]
pub struct Monospace {
    /// The size of a glyph.
    pub glyph: Extent,
    /// A wide character takes the room of this many glyphs.
    pub wide: usize,
}

impl Monospace {
    /// The arcade's own font.
    pub const OWN: Self = Self { glyph: Extent { width: CELL_WIDTH, height: CELL_HEIGHT }, wide: 2 };
}

impl FontMetrics for Monospace {
    fn line_height(&self) -> i32 {
        self.glyph.height
    }

    fn advance(&self, pen: &mut Pen, letter: &str) {
        let glyphs: usize = letter.chars().map(|character| columns_of(character).min(self.wide)).sum();
        pen.x += glyphs as f32 * self.glyph.width as f32;
    }
}

/// Returns the cells that a character takes. A control character is shown as one.
pub fn columns_of(character: char) -> usize {
    character.width().map_or(1, |columns| columns.min(2))
}

/// Returns the width of the widest line, and the height of all. An empty text is one line.
pub fn text_size(font: &dyn FontMetrics, text: &str) -> Extent {
    paragraphs(text).fold(Extent::default(), |size, (_, line)| {
        let mut pen = Pen::default();
        letters(line).for_each(|(_, letter)| font.advance(&mut pen, letter));
        let height = size.height.saturating_add(font.line_height());
        Extent { width: size.width.max(pen.x.ceil() as i32), height }
    })
}

/// Calls `each` with the bytes of every line. A line is wider than `width` only if it is one letter.
pub fn wrap_text(font: &dyn FontMetrics, text: &str, width: i32, each: &mut dyn FnMut(Range<usize>)) {
    for (mut start, mut rest) in paragraphs(text) {
        loop {
            let (end, next) = first_line(font, rest, width);
            each(start..start + end);
            (start, rest) = (start + next, &rest[next..]);
            if rest.is_empty() {
                break;
            }
        }
    }
}

/// Returns where the first line ends, and where the next begins. The spaces between them are dropped.
fn first_line(font: &dyn FontMetrics, text: &str, width: i32) -> (usize, usize) {
    let (mut pen, mut ink_end, mut last_break, mut before) = (Pen::default(), 0, None, ' ');
    for (start, letter) in letters(text) {
        let first = letter.chars().next().unwrap_or(' ');
        font.advance(&mut pen, letter);
        if !is_space(first) {
            if ink_end > 0 && may_break(before, first) {
                last_break = Some((ink_end, start));
            }
            if start > 0 && pen.x.ceil() > width as f32 {
                return last_break.unwrap_or((ink_end, start));
            }
            ink_end = start + letter.len();
        }
        before = first;
    }
    (ink_end, text.len())
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\u{3000}' | ZERO_WIDTH_SPACE)
}

fn may_break(before: char, after: char) -> bool {
    let is_beside_a_wide_one = columns_of(before) == 2 || columns_of(after) == 2;
    is_space(before)
        || matches!(before, '-' | '–' | '—') && after.is_alphabetic()
        || is_beside_a_wide_one && !CLOSING.contains(after) && !OPENING.contains(before)
}

/// Splits at each newline, and gives the parts with their offsets.
fn paragraphs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len() + 1);
        Some((start, line.strip_suffix('\r').unwrap_or(line)))
    })
}

/// Gives each character with its offset, and with the accents and the joined characters that follow it.
fn letters(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut characters = line.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, mut last) = characters.next()?;
        let belongs = |last, next| last == JOINER || columns_of(next) == 0 && next != ZERO_WIDTH_SPACE;
        while let Some((_, next)) = characters.next_if(|(_, next)| belongs(last, *next)) {
            last = next;
        }
        Some((start, &line[start..characters.peek().map_or(line.len(), |(end, _)| *end)]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_hyphens_newlines_and_wide_characters_and_else_inside_a_word() {
        for (text, columns, expected) in [
            ("one two  three ", 7, "one two|three"),
            ("  in\r\n\nout\n", 9, "  in||out|"),
            ("a well-known -5", 8, "a well-|known -5"),
            ("a unbreakable b", 4, "a|unbr|eaka|ble|b"),
            ("a 1\u{a0}kg", 5, "a|1\u{a0}kg"),
            ("日本語。です", 6, "日本|語。で|す"),
            ("e\u{301}e\u{301}e\u{301}", 2, "e\u{301}e\u{301}|e\u{301}"),
            ("ab\u{200b}cde", 4, "ab|cde"),
            ("👩\u{200d}🚀日a", 0, "👩\u{200d}🚀|日|a"),
            ("", 5, ""),
        ] {
            let mut lines = Vec::new();
            wrap_text(&Monospace::OWN, text, columns * CELL_WIDTH, &mut |line| lines.push(&text[line]));
            assert_eq!(lines.join("|"), expected);
        }
        assert_eq!(text_size(&Monospace::OWN, "a\r\ne\u{301}日本\n"), Extent { width: 40, height: 48 });
    }
}
