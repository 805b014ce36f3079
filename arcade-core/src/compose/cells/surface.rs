//! The cells that are being painted, and how glyphs go onto them.

use crate::assets::{blend, nearest_ascii};
use crate::compose::area::{Area, nearest_cell};
use crate::compose::coord::clamp_coord;
use crate::compose::painter::Position;
use crate::text;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Cell, Color};

pub const SPACE: u32 = b' ' as u32;
/// The glyph of the cell that a wide character spills into.
pub const COVERED: u32 = 0;
/// In a texture, a cell with this glyph lets the glyph beneath it show.
pub const TRANSPARENT: u32 = 1;
pub const EMPTY: Cell = Cell { glyph: TRANSPARENT, color: Color::NONE, background: Color::NONE };

/// The cells of a pass or a group.
///
/// Its colours are premultiplied, and a glyph's colour includes the background behind it.
#[derive(Default)]
pub struct Texture {
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<Cell>,
}

pub struct CellSurface<'a> {
    pub cells: &'a mut [Cell],
    pub columns: usize,
    /// The clip is in cells, and lies inside the surface.
    pub clip: Area,
    pub ascii: bool,
    /// If this is set, whatever is not text leaves no glyphs, and only covers those beneath it.
    pub text_only: bool,
}

impl CellSurface<'_> {
    pub fn index(&self, column: i32, row: i32) -> usize {
        row as usize * self.columns + column as usize
    }

    /// Returns the indices of the cells in `area`, which must be inside the clip.
    pub fn indices(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let (start, columns) = (self.index(area.x, area.y), self.columns);
        (0..area.height as usize).flat_map(move |row| (start + row * columns..).take(area.width as usize))
    }

    /// Returns the nearest glyph that this view can show.
    pub fn displayable(&self, glyph: char) -> char {
        if self.ascii { nearest_ascii(glyph) } else { glyph }
    }

    /// Draws one glyph of a picture or a shape.
    pub fn put_art(&mut self, column: i32, row: i32, glyph: char, color: Color, background: Color) {
        self.put_text(column, row, if self.text_only { ' ' } else { glyph }, color, background);
    }

    pub fn put_text(&mut self, column: i32, row: i32, glyph: char, color: Color, background: Color) {
        if color.a > 0 || background.a > 0 {
            self.put_with(column, row, glyph, |under| {
                let background = blend(under, background);
                (blend(background, color), background)
            });
        }
    }

    /// `colors` makes the glyph's colour and background from the background that is there.
    pub fn put_with(
        &mut self,
        column: i32,
        row: i32,
        glyph: char,
        colors: impl FnOnce(Color) -> (Color, Color),
    ) {
        let wide = !glyph.is_ascii() && text::glyph(glyph).is_some_and(|(_, width)| width == 2);
        if !self.clip.contains(column, row) || (wide && !self.clip.contains(column + 1, row)) {
            return;
        }
        let index = self.index(column, row);
        let (color, background) = colors(self.cells[index].background);
        // A full block is the ground for whatever is drawn over it.
        let cell =
            Cell { glyph: glyph.into(), color, background: if glyph == '█' { color } else { background } };
        self.set(index, cell);
        if wide {
            self.set(index + 1, Cell { glyph: SPACE, ..cell });
            self.cells[index + 1].glyph = COVERED;
        }
    }

    /// Half of a wide character cannot be shown, so covering one half blanks the other.
    pub fn set(&mut self, index: usize, cell: Cell) {
        if self.cells[index].glyph == COVERED {
            self.cells[index - 1].glyph = SPACE;
        } else if let Some(next) = self.cells.get_mut(index + 1).filter(|next| next.glyph == COVERED) {
            next.glyph = SPACE;
        }
        self.cells[index] = cell;
    }

    /// Fills an area in cells. A translucent colour leaves the glyphs.
    pub fn fill(&mut self, area: Area, color: Color) {
        for index in self.indices(area.intersection(self.clip)) {
            let cell = &mut self.cells[index];
            (cell.color, cell.background) = (blend(cell.color, color), blend(cell.background, color));
            if color.a == 255 {
                self.set(index, Cell { glyph: SPACE, color, background: color });
            }
        }
    }
}

/// Returns the cell at which a block of cells must start, to have its centre where `position` puts it.
pub fn top_left_cell(position: Position, columns: usize, rows: usize) -> (i32, i32) {
    let (width, height) = (columns as f32 * CELL_WIDTH as f32, rows as f32 * CELL_HEIGHT as f32);
    match position {
        Position::At(x, y) => nearest_cell(x, y),
        Position::Transformed(transform) => {
            let (x, y) = transform.apply(width / 2.0, height / 2.0);
            let [x, y] = [x - width / 2.0, y - height / 2.0].map(|edge| clamp_coord(edge.round() as i32));
            nearest_cell(x, y)
        }
    }
}
