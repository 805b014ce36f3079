//! The cell view, which has a glyph and two colours for each 8x16 pixels.
//!
//! Letters cannot be scaled, turned or blurred, so this view does the nearest thing that stays readable.

mod effects;
mod fold;
mod pictures;
mod sampler;
mod shapes;
mod surface;
mod tiles;

use super::area::Area;
use super::color::NO_TINT;
use super::display_list::{Cels, World};
use super::effect::Effect;
use super::frame::Frame;
use super::painter::{Bitmap, Painter, Position, paint_frame};
use super::shape::Shape;
use crate::assets::Cel;
use crate::text;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Cell, Color};
use fold::PaintedWorld;
use sampler::Weights;
use std::mem::take;
use surface::{COVERED, CellSurface, EMPTY, SPACE, Texture, top_left_cell};

pub use fold::{RowFold, fewest_rows};

/// Each pass keeps the most memory that it has had, until all of them together have this many cells.
const MAX_KEPT_CELLS: usize = 1 << 20;

/// Paints frames as cells, and keeps all its memory from one frame to the next.
#[derive(Default)]
pub struct CellPainter {
    pub columns: usize,
    pub rows: usize,
    /// The screen. While a pass or a group is painted, its texture is swapped in here.
    pub cells: Vec<Cell>,
    ascii: bool,
    text_only: bool,
    has_text: bool,
    clip: Area,
    passes: Vec<Texture>,
    group: Texture,
    world: PaintedWorld,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    colors: Vec<Color>,
    weights: Vec<Weights>,
}

impl CellPainter {
    pub fn new(ascii: bool) -> Self {
        Self { ascii, ..Self::default() }
    }

    /// Makes a painter in which whatever is not text leaves no glyphs, and only covers those beneath it.
    pub(super) fn text_only() -> Self {
        Self { text_only: true, ..Self::default() }
    }

    pub fn paint(&mut self, frame: &Frame, cels: &Cels) {
        if self.passes.iter().map(|pass| pass.cells.capacity()).sum::<usize>() > MAX_KEPT_CELLS {
            self.passes.clear();
        }
        self.passes.resize_with(frame.list.passes.len().max(self.passes.len()), Texture::default);
        self.has_text = false;
        self.world.cells.clear();
        self.world.focus_row = None;
        paint_frame(frame, cels, self);
    }

    /// Makes what has been painted one row shorter.
    pub fn fold(&mut self, fold: &mut RowFold) {
        fold.apply(&mut self.cells, self.columns, &self.world);
        self.rows -= 1;
    }

    /// Returns the glyphs alone, with a line for each row.
    pub fn to_text(&self) -> String {
        let line = |row: &[Cell]| {
            let glyphs =
                row.iter().filter(|cell| cell.glyph != COVERED).filter_map(|cell| char::from_u32(cell.glyph));
            format!("{}\n", glyphs.collect::<String>().trim_end())
        };
        self.cells.chunks(self.columns).map(line).collect()
    }

    fn surface(&mut self) -> CellSurface<'_> {
        self.surface_and_scratch().0
    }

    fn surface_and_scratch(&mut self) -> (CellSurface<'_>, &mut Scratch) {
        let Self { columns, clip, ascii, text_only, .. } = *self;
        (CellSurface { cells: &mut self.cells, columns, clip, ascii, text_only }, &mut self.scratch)
    }

    /// Paints into `texture` from now on, and returns what was being painted.
    fn replace(&mut self, texture: Texture) -> Texture {
        let old = Texture { columns: self.columns, rows: self.rows, cells: take(&mut self.cells) };
        (self.columns, self.rows, self.cells) = (texture.columns, texture.rows, texture.cells);
        old
    }

    fn swap_with_pass(&mut self, pass: usize) {
        let texture = take(&mut self.passes[pass]);
        self.passes[pass] = self.replace(texture);
    }

    fn reset(&mut self, (columns, rows): (usize, usize), is_screen: bool) {
        let cell = match is_screen {
            true => Cell { glyph: SPACE, color: Color::WHITE, background: Color::NIGHT },
            false => EMPTY,
        };
        (self.columns, self.rows) = (columns, rows);
        self.cells.clear();
        self.cells.resize(columns * rows, cell);
    }

    /// Where only text shows, a picture makes no difference until there is text for it to cover.
    fn needs_pictures(&self) -> bool {
        !self.text_only || self.has_text
    }
}

impl Painter for CellPainter {
    fn begin(&mut self, pass: Option<usize>, width: usize, height: usize) {
        pass.into_iter().for_each(|pass| self.swap_with_pass(pass));
        let size = (width.div_ceil(CELL_WIDTH as usize), height.div_ceil(CELL_HEIGHT as usize));
        self.reset(size, pass.is_none());
    }

    fn end_pass(&mut self, pass: usize) {
        self.swap_with_pass(pass);
    }

    fn begin_world(&mut self, world: &World) {
        self.world.focus_row = world.focus.map(|(_, y)| y / CELL_HEIGHT);
    }

    fn end_world(&mut self, _screen: Area) {
        self.world.cells.clone_from(&self.cells);
    }

    /// A text form may be larger than its picture, so the group's texture covers everything.
    fn begin_group(&mut self, _area: Area) {
        let (size, group) = ((self.columns, self.rows), take(&mut self.group));
        self.group = self.replace(group);
        self.reset(size, false);
    }

    fn end_group(&mut self) {
        let beneath = take(&mut self.group);
        let group = self.replace(beneath);
        pictures::draw_texture(&mut self.surface(), Position::At(0, 0), &group, NO_TINT);
        self.group = group;
    }

    fn clip(&mut self, area: Area) {
        self.clip = area.to_cells();
    }

    fn erase(&mut self) {
        let mut surface = self.surface();
        surface.indices(surface.clip).for_each(|index| surface.set(index, EMPTY));
    }

    fn effect(&mut self, effect: Effect, pairs: &[[Color; 2]]) {
        let (mut surface, scratch) = self.surface_and_scratch();
        effects::apply(&mut surface, effect, pairs, &mut scratch.colors);
    }

    fn cel(&mut self, position: Position, cel: &Cel, tint: Color) {
        if self.needs_pictures() {
            let (mut surface, scratch) = self.surface_and_scratch();
            pictures::draw_sprite(&mut surface, position, cel, tint, &mut scratch.weights);
        }
    }

    fn fitted_tile(&mut self, position: Position, cel: &Cel, tint: Color, _is_gapless: bool) {
        if !position.transform().is_axis_aligned() {
            self.cel(position, cel, tint);
        } else if self.needs_pictures() {
            tiles::draw_tile(&mut self.surface(), position.transform(), cel, tint);
        }
    }

    fn has_text_in_cells(&self) -> bool {
        true
    }

    fn text(&mut self, position: Position, line: &str, color: Color, background: Color) {
        if position.transform().inverse().is_none() {
            return;
        }
        self.has_text = true;
        let mut surface = self.surface();
        let (mut column, row) = top_left_cell(position, text::columns(line), 1);
        for (glyph, width) in line.chars().filter_map(text::glyph) {
            surface.put_text(column, row, surface.displayable(glyph), color, background);
            column += width as i32;
        }
    }

    fn fill(&mut self, area: Area, color: Color) {
        if area.width >= CELL_WIDTH / 2 && area.height >= CELL_HEIGHT / 2 {
            let cells = area.to_cells();
            self.surface()
                .fill(Area { width: cells.width.max(1), height: cells.height.max(1), ..cells }, color);
        }
    }

    fn shape(&mut self, position: Position, shape: Shape, color: Color) {
        shapes::draw_shape(&mut self.surface(), position.transform(), shape, color);
    }

    fn bitmap(&mut self, position: Position, Bitmap { width, pixels, .. }: Bitmap, tint: Color) {
        if self.needs_pictures() {
            let (mut surface, scratch) = self.surface_and_scratch();
            pictures::draw_half_blocks(&mut surface, position, width, pixels, tint, &mut scratch.weights);
        }
    }

    fn target(&mut self, position: Position, pass: usize, tint: Color) {
        let texture = take(&mut self.passes[pass]);
        pictures::draw_texture(&mut self.surface(), position, &texture, tint);
        self.passes[pass] = texture;
    }
}
