//! Remembers what the terminal shows, and finds the fewest bytes that turn it into the next frame.

use crate::colors::{ColorDepth, TerminalColor};
use crate::contrast::legible;
use crate::glyphs::Glyphs;
use arcade_api::{Cell, Color};
use std::collections::HashMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

pub const BEGIN_UPDATE: &str = "\x1b[?2026h";
pub const END_UPDATE: &str = "\x1b[?2026l";
/// Translucent art can make any number of colours.
const MAX_CACHED_COLORS: usize = 4096;
/// With a scalable font xterm draws these a pixel into the cells beside them, and leaves that behind.
const BLOCKS: RangeInclusive<u32> = '▀' as u32..='▟' as u32;

/// Two cells with equal appearances look the same. A blank has no colour of its own, and a wide character's
/// right half no glyph.
#[derive(Clone, Copy, PartialEq)]
struct Appearance {
    glyph: Option<char>,
    color: Option<TerminalColor>,
    background: TerminalColor,
}

pub struct CellRenderer {
    depth: ColorDepth,
    glyphs: Glyphs,
    color_cache: HashMap<Color, TerminalColor>,
    /// The terminal has this many columns and rows. Both are zero if it does not say.
    terminal_size: (usize, usize),
    frame: (usize, usize),
    shown: Vec<Cell>,
    cursor: Option<(usize, usize)>,
    color: Option<TerminalColor>,
    background: Option<TerminalColor>,
}

impl CellRenderer {
    pub fn new(depth: ColorDepth, glyphs: Glyphs) -> Self {
        let (color_cache, terminal_size, frame, shown) = Default::default();
        Self {
            depth,
            glyphs,
            color_cache,
            terminal_size,
            frame,
            shown,
            cursor: None,
            color: None,
            background: None,
        }
    }

    pub fn resize(&mut self, columns: usize, rows: usize) {
        self.terminal_size = (columns, rows);
        self.shown.clear();
    }

    /// Returns the terminal's cell that shows the frame's top left one.
    pub fn origin(&self) -> (usize, usize) {
        (
            self.terminal_size.0.saturating_sub(self.frame.0) / 2,
            self.terminal_size.1.saturating_sub(self.frame.1) / 2,
        )
    }

    /// Returns the bytes that clear the terminal to the background colour.
    pub fn clear(&mut self) -> String {
        (self.cursor, self.color, self.background) = (None, None, None);
        self.shown.clear();
        let (background, mut out) = (self.quantize(Color::NIGHT), String::new());
        self.set_colors(None, background, &mut out);
        out + "\x1b[2J"
    }

    /// Returns the bytes to write, which are none if the terminal already looks like this.
    pub fn update(&mut self, width: usize, cells: &[Cell]) -> String {
        let mut out = String::from(BEGIN_UPDATE);
        let frame = (width, cells.len() / width);
        if self.frame != frame || self.shown.is_empty() {
            self.frame = frame;
            out += &self.clear();
        }
        let visible = |terminal_size: usize, side: usize| {
            if terminal_size == 0 { side } else { side.min(terminal_size) }
        };
        let (columns, rows) =
            (visible(self.terminal_size.0, frame.0), visible(self.terminal_size.1, frame.1));
        for (row, line) in cells.chunks(width).enumerate().take(rows) {
            for (column, cell) in line.iter().enumerate().take(columns) {
                let loses_a_block = |beside: usize| {
                    let both = line.get(beside).zip(self.shown.get(row * width + beside));
                    both.is_some_and(|(new, old)| BLOCKS.contains(&old.glyph) && new.glyph != old.glyph)
                };
                let has_overdraw = cell.glyph == u32::from(' ')
                    && (column.checked_sub(1).is_some_and(loses_a_block) || loses_a_block(column + 1));
                let old = self.shown.get(row * width + column).copied();
                if has_overdraw
                    || old != Some(*cell)
                        && old.map(|old| self.appearance(old)) != Some(self.appearance(*cell))
                {
                    let wide = line.get(column + 1).is_some_and(|next| next.glyph == 0);
                    self.put(column, row, *cell, wide, &mut out);
                }
            }
        }
        self.shown.clear();
        self.shown.extend_from_slice(cells);
        if out.len() == BEGIN_UPDATE.len() { String::new() } else { out + END_UPDATE }
    }

    fn put(&mut self, column: usize, row: usize, cell: Cell, wide: bool, out: &mut String) {
        let Appearance { glyph: Some(glyph), color, background } = self.appearance(cell) else { return };
        let (left, top) = self.origin();
        let (x, y) = (left + column, top + row);
        self.move_to(x, y, out);
        self.set_colors(color, background, out);
        out.push(glyph);
        // Terminals disagree on how wide some characters are, and on the cursor at the right edge.
        self.cursor = (!wide && x + 1 != self.terminal_size.0).then_some((x + 1, y));
    }

    fn move_to(&mut self, x: usize, y: usize, out: &mut String) {
        let _ = match self.cursor {
            Some(cursor) if cursor == (x, y) => Ok(()),
            Some((from, row)) if row == y && from < x => write!(out, "\x1b[{}C", x - from),
            // In raw mode a line feed goes straight down, and a backspace only moves.
            Some((from, row)) if row + 1 == y && (x..x + 5).contains(&from) => {
                write!(out, "\n{}", "\x08".repeat(from - x))
            }
            _ => write!(out, "\x1b[{};{}H", y + 1, x + 1),
        };
    }

    fn set_colors(&mut self, color: Option<TerminalColor>, background: TerminalColor, out: &mut String) {
        let color = color.filter(|color| self.color.replace(*color) != Some(*color));
        let background = Some(background).filter(|color| self.background.replace(*color) != Some(*color));
        if self.depth == ColorDepth::None || color.or(background).is_none() {
            return;
        }
        *out += "\x1b[";
        color.inspect(|color| color.write(false, out));
        if color.and(background).is_some() {
            out.push(';');
        }
        background.inspect(|color| color.write(true, out));
        out.push('m');
    }

    fn appearance(&mut self, cell: Cell) -> Appearance {
        let glyph =
            char::from_u32(cell.glyph).filter(|glyph| *glyph != '\0').map(|glyph| self.glyphs.shown(glyph));
        let blank = |background| Appearance { glyph: Some(' '), color: None, background };
        match glyph {
            Some(' ') => blank(self.quantize(cell.background)),
            // In many fonts a full block does not fill its cell, which would rule lines through solid areas.
            Some('█') if self.depth != ColorDepth::None => blank(self.quantize(cell.color)),
            _ => {
                let (color, background) = (self.quantize(cell.color), self.quantize(cell.background));
                Appearance { glyph, color: Some(legible(color, background, cell)), background }
            }
        }
    }

    /// The result is cached, since finding the nearest of 256 colours tries them all.
    fn quantize(&mut self, color: Color) -> TerminalColor {
        if self.depth != ColorDepth::Indexed {
            return self.depth.quantize(color);
        }
        if self.color_cache.len() >= MAX_CACHED_COLORS {
            self.color_cache.clear();
        }
        *self.color_cache.entry(color).or_insert_with(|| self.depth.quantize(color))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_api::Rng;
    use std::num::NonZero;

    const BLANK: Cell = Cell { glyph: ' ' as u32, color: Color::WHITE, background: Color::NIGHT };

    #[test]
    fn an_emulator_shows_each_frame_centred_whatever_came_before() {
        let (mut rng, mut screen) = (Rng::new(1), CellRenderer::new(ColorDepth::True, Glyphs::All));
        let rgb = |color: Color| vt100::Color::Rgb(color.r, color.g, color.b);
        for (columns, rows) in [(12, 5), (20, 9)] {
            let mut emulator =
                vt100::Parser::new(NonZero::new(rows).unwrap(), NonZero::new(columns).unwrap(), 0);
            let (left, top) = ((columns - 12) / 2, (rows - 5) / 2);
            screen.resize(columns.into(), rows.into());
            let mut cells = [BLANK; 12 * 5];
            for _ in 0..500 {
                for _ in 0..rng.below(8) {
                    let [color, background] = [(); 2].map(|()| Color::PALETTE[rng.below(3) as usize].1);
                    let glyph = *rng.pick(&[' ', 'a', '▀']).unwrap() as u32;
                    cells[rng.below(60) as usize] = Cell { glyph, color, background };
                }
                emulator.process(screen.update(12, &cells).as_bytes());
                for (index, cell) in (0..).zip(cells) {
                    let shown = emulator.screen().cell(top + index / 12, left + index % 12).unwrap();
                    assert_eq!(shown.contents().chars().next().map(u32::from), Some(cell.glyph));
                    assert_eq!(shown.bgcolor(), rgb(cell.background));
                    assert!(cell.glyph == BLANK.glyph || shown.fgcolor() == rgb(cell.color));
                }
            }
        }
    }

    #[test]
    fn the_blanks_beside_a_block_are_wiped_with_it() {
        for (glyph, wiped) in [('█', "1H   "), ('x', "2H ")] {
            let mut screen = CellRenderer::new(ColorDepth::None, Glyphs::All);
            screen.update(4, &[BLANK, Cell { glyph: glyph.into(), ..BLANK }, BLANK, BLANK]);
            assert_eq!(screen.update(4, &[BLANK; 4]), format!("{BEGIN_UPDATE}\x1b[1;{wiped}{END_UPDATE}"));
        }
    }

    #[test]
    fn a_full_block_is_a_background_wherever_there_are_colours() {
        let block = Cell { glyph: '█'.into(), color: Color::hex(0xff_0000), ..BLANK };
        for (depth, end) in
            [(ColorDepth::True, "48;2;255;0;0m "), (ColorDepth::Sixteen, "101m "), (ColorDepth::None, "█")]
        {
            let update = CellRenderer::new(depth, Glyphs::All).update(1, &[block]);
            assert!(update.ends_with(&format!("{end}{END_UPDATE}")), "{update:?}");
        }
    }

    #[test]
    fn only_what_looks_different_is_sent() {
        let mut screen = CellRenderer::new(ColorDepth::None, Glyphs::All);
        let mut cells = [BLANK; 8];
        screen.update(4, &cells);
        cells[1].background = Color::RED;
        assert_eq!(screen.update(4, &cells), "");
        cells[6].glyph = 'x' as u32;
        assert_eq!(screen.update(4, &cells), "\x1b[?2026h\x1b[2;3Hx\x1b[?2026l");
    }
}
