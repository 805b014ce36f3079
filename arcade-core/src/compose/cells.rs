//! The cell view: a glyph and two colours for each 8x16 pixels.

use super::area::{Area, nearest_cell};
use super::frame::{Cels, Frame, NO_TINT, Painter, tinted};
use crate::assets::{Cel, Picture, TextForm, blend, nearest_ascii};
use crate::text;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Cell, Color};

const SPACE: u32 = b' ' as u32;
/// The glyph of the cell that a wide character spills into.
const COVERED: u32 = 0;

#[derive(Default)]
pub struct Cells {
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<Cell>,
    ascii: bool,
    clip: Area,
}

impl Cells {
    pub fn new(ascii: bool) -> Self {
        Self { ascii, ..Self::default() }
    }

    pub fn paint(&mut self, frame: &Frame, cels: &Cels) {
        self.columns = (frame.width as usize).div_ceil(CELL_WIDTH as usize);
        self.rows = (frame.height as usize).div_ceil(CELL_HEIGHT as usize);
        self.cells.clear();
        self.cells.resize(
            self.columns * self.rows,
            Cell { glyph: SPACE, color: Color::WHITE, background: Color::NIGHT },
        );
        frame.paint(cels, self);
    }

    /// The glyphs alone, a line for each row.
    pub fn to_text(&self) -> String {
        let line = |row: &[Cell]| {
            let glyphs =
                row.iter().filter(|cell| cell.glyph != COVERED).filter_map(|cell| char::from_u32(cell.glyph));
            format!("{}\n", glyphs.collect::<String>().trim_end())
        };
        self.cells.chunks(self.columns).map(line).collect()
    }

    fn put(&mut self, column: i32, row: i32, glyph: char, color: Color, background: Color) {
        let wide = !glyph.is_ascii() && text::glyph(glyph).is_some_and(|(_, width)| width == 2);
        if !self.clip.contains(column, row) || (wide && !self.clip.contains(column + 1, row)) {
            return;
        }
        let index = row as usize * self.columns + column as usize;
        let background = blend(self.cells[index].background, background);
        let cell = Cell { glyph: glyph.into(), color: blend(background, color), background };
        self.set(index, cell);
        if wide {
            self.set(index + 1, Cell { glyph: SPACE, ..cell });
            self.cells[index + 1].glyph = COVERED;
        }
    }

    /// Half of a wide character cannot be shown, so covering one half blanks the other.
    fn set(&mut self, index: usize, cell: Cell) {
        if self.cells[index].glyph == COVERED {
            self.cells[index - 1].glyph = SPACE;
        } else if let Some(next) = self.cells.get_mut(index + 1).filter(|next| next.glyph == COVERED) {
            next.glyph = SPACE;
        }
        self.cells[index] = cell;
    }

    fn form(&mut self, x: i32, y: i32, form: &TextForm, tint: Color) {
        let (left, top) = nearest_cell(x, y);
        for mark in &form.marks {
            let (color, background) = (tinted(mark.color, tint), tinted(mark.background, tint));
            self.put(left + mark.column as i32, top + mark.row as i32, mark.glyph, color, background);
        }
    }
}

impl Painter for Cells {
    fn clip(&mut self, area: Area) {
        self.clip = area.to_cells();
    }

    fn cel(&mut self, x: i32, y: i32, cel: &Cel, tint: Color) {
        self.form(x, y, if self.ascii { &cel.ascii } else { &cel.text }, tint);
    }

    fn text(&mut self, x: i32, y: i32, words: &str, color: Color, background: Color) {
        let (mut column, row) = nearest_cell(x, y);
        for (glyph, width) in words.chars().filter_map(text::glyph) {
            self.put(column, row, if self.ascii { nearest_ascii(glyph) } else { glyph }, color, background);
            column += width as i32;
        }
    }

    fn fill(&mut self, area: Area, color: Color) {
        if area.width < CELL_WIDTH / 2 || area.height < CELL_HEIGHT / 2 {
            return;
        }
        let cells = area.to_cells();
        let cells =
            Area { width: cells.width.max(1), height: cells.height.max(1), ..cells }.within(self.clip);
        for row in cells.y..cells.bottom() {
            let start = row as usize * self.columns + cells.x as usize;
            for index in start..start + cells.width as usize {
                let cell = &mut self.cells[index];
                (cell.color, cell.background) = (blend(cell.color, color), blend(cell.background, color));
                if color.a == 255 {
                    self.set(index, Cell { glyph: SPACE, color, background: color });
                }
            }
        }
    }

    fn pixels(&mut self, x: i32, y: i32, width: usize, rgba: &[u8]) {
        let form = TextForm::from_picture(&Picture::from_rgba(width, rgba));
        self.form(x, y, &if self.ascii { form.to_ascii() } else { form }, NO_TINT);
    }
}
