//! The cell view: a glyph and two colours for each 8x16 pixels.
//!
//! Letters cannot be scaled, turned or blurred, so this view does the nearest thing that stays readable.

mod effects;
mod pictures;
mod sampler;
mod shapes;

use super::area::{Area, nearest_cell};
use super::frame::NO_TINT;
use super::painter::{Painter, Spot};
use super::{Cels, Effect, Frame, Shape};
use crate::assets::{Cel, blend, nearest_ascii};
use crate::text;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Cell, Color};

const SPACE: u32 = b' ' as u32;
/// The glyph of the cell that a wide character spills into.
const COVERED: u32 = 0;
/// Off the screen: the glyph of a cell that lets the glyph beneath it show.
const SEE_THROUGH: u32 = 1;

/// Off the screen, colours are premultiplied, and a glyph's colour includes the background behind it.
#[derive(Default)]
pub struct Cells {
    /// The screen. While a pass or a group is painted, that takes its place.
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<Cell>,
    /// Whatever is not text leaves no glyphs of its own, and only covers those beneath it.
    pub(super) only_text: bool,
    has_text: bool,
    ascii: bool,
    clip: Area,
    passes: Vec<Texture>,
    group: Texture,
    /// Room for an effect to work in.
    colors: Vec<Color>,
    /// Room for a picture's sampler.
    shares: Vec<sampler::Shares>,
}

#[derive(Default)]
struct Texture {
    columns: usize,
    rows: usize,
    cells: Vec<Cell>,
}

impl Cells {
    pub fn new(ascii: bool) -> Self {
        Self { ascii, ..Self::default() }
    }

    pub fn paint(&mut self, frame: &Frame, cels: &Cels) {
        self.passes.resize_with(frame.passes.len().max(self.passes.len()), Texture::default);
        self.has_text = false;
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

    /// Goes on with `texture`, and gives back what was being painted.
    fn exchange(&mut self, texture: Texture) -> Texture {
        let old = Texture { columns: self.columns, rows: self.rows, cells: std::mem::take(&mut self.cells) };
        (self.columns, self.rows, self.cells) = (texture.columns, texture.rows, texture.cells);
        old
    }

    fn exchange_with_pass(&mut self, pass: usize) {
        let texture = std::mem::take(&mut self.passes[pass]);
        self.passes[pass] = self.exchange(texture);
    }

    fn blank(&mut self, (columns, rows): (usize, usize), is_screen: bool) {
        let cell = match is_screen {
            true => Cell { glyph: SPACE, color: Color::WHITE, background: Color::NIGHT },
            false => EMPTY,
        };
        (self.columns, self.rows) = (columns, rows);
        self.cells.clear();
        self.cells.resize(columns * rows, cell);
    }

    fn index(&self, column: i32, row: i32) -> usize {
        row as usize * self.columns + column as usize
    }

    /// The places of the cells in `area`, which is inside the clip.
    fn indices(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let (start, columns) = (self.index(area.x, area.y), self.columns);
        (0..area.height as usize).flat_map(move |row| (start + row * columns..).take(area.width as usize))
    }

    /// `glyph` as this view can show it.
    fn shown(&self, glyph: char) -> char {
        if self.ascii { nearest_ascii(glyph) } else { glyph }
    }

    /// Whether a picture would make any difference.
    fn needs_pictures(&self) -> bool {
        !self.only_text || self.has_text
    }

    /// One glyph of a picture.
    fn put(&mut self, column: i32, row: i32, glyph: char, color: Color, background: Color) {
        self.write(column, row, if self.only_text { ' ' } else { glyph }, color, background);
    }

    fn write(&mut self, column: i32, row: i32, glyph: char, color: Color, background: Color) {
        if color.a > 0 || background.a > 0 {
            self.place(column, row, glyph, |under| {
                let background = blend(under, background);
                (blend(background, color), background)
            });
        }
    }

    /// `colors` makes the glyph's colour and background from the background that is there.
    fn place(&mut self, column: i32, row: i32, glyph: char, colors: impl FnOnce(Color) -> (Color, Color)) {
        let wide = !glyph.is_ascii() && text::glyph(glyph).is_some_and(|(_, width)| width == 2);
        if !self.clip.contains(column, row) || (wide && !self.clip.contains(column + 1, row)) {
            return;
        }
        let index = self.index(column, row);
        let (color, background) = colors(self.cells[index].background);
        let cell = Cell { glyph: glyph.into(), color, background };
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

    /// A translucent colour leaves the glyphs.
    fn fill_cells(&mut self, area: Area, color: Color) {
        for index in self.indices(area.within(self.clip)) {
            let cell = &mut self.cells[index];
            (cell.color, cell.background) = (blend(cell.color, color), blend(cell.background, color));
            if color.a == 255 {
                self.set(index, Cell { glyph: SPACE, color, background: color });
            }
        }
    }
}

const EMPTY: Cell = Cell { glyph: SEE_THROUGH, color: Color::NONE, background: Color::NONE };

/// The cell at which something of so many cells starts, to have its middle where `spot` puts it.
fn corner(spot: Spot, columns: usize, rows: usize) -> (i32, i32) {
    let (width, height) = (columns as f32 * CELL_WIDTH as f32, rows as f32 * CELL_HEIGHT as f32);
    match spot {
        Spot::At(x, y) => nearest_cell(x, y),
        Spot::Transformed(place) => {
            let (x, y) = place.apply(width / 2.0, height / 2.0);
            let [x, y] =
                [x - width / 2.0, y - height / 2.0].map(|edge| super::frame::tame(edge.round() as i32));
            nearest_cell(x, y)
        }
    }
}

impl Painter for Cells {
    fn begin(&mut self, pass: Option<usize>, width: usize, height: usize) {
        pass.into_iter().for_each(|pass| self.exchange_with_pass(pass));
        self.blank(
            (width.div_ceil(CELL_WIDTH as usize), height.div_ceil(CELL_HEIGHT as usize)),
            pass.is_none(),
        );
    }

    fn end_pass(&mut self, pass: usize) {
        self.exchange_with_pass(pass);
    }

    /// A text form may be larger than its picture, so the sheet covers everything.
    fn begin_group(&mut self, _area: Area) {
        let (size, group) = ((self.columns, self.rows), std::mem::take(&mut self.group));
        self.group = self.exchange(group);
        self.blank(size, false);
    }

    fn end_group(&mut self) {
        let beneath = std::mem::take(&mut self.group);
        let group = self.exchange(beneath);
        self.texture(Spot::At(0, 0), &group, NO_TINT);
        self.group = group;
    }

    fn clip(&mut self, area: Area) {
        self.clip = area.to_cells();
    }

    fn erase(&mut self) {
        self.indices(self.clip).for_each(|index| self.set(index, EMPTY));
    }

    fn effect(&mut self, effect: Effect, pairs: &[[Color; 2]]) {
        self.apply(effect, pairs);
    }

    fn cel(&mut self, spot: Spot, cel: &Cel, tint: Color) {
        if self.needs_pictures() {
            self.sprite(spot, cel, tint);
        }
    }

    fn text(&mut self, spot: Spot, words: &str, color: Color, background: Color) {
        if spot.transform().inverse().is_none() {
            return;
        }
        self.has_text = true;
        let (mut column, row) = corner(spot, text::columns(words), 1);
        for (glyph, width) in words.chars().filter_map(text::glyph) {
            self.write(column, row, self.shown(glyph), color, background);
            column += width as i32;
        }
    }

    fn fill(&mut self, area: Area, color: Color) {
        if area.width >= CELL_WIDTH / 2 && area.height >= CELL_HEIGHT / 2 {
            let cells = area.to_cells();
            self.fill_cells(Area { width: cells.width.max(1), height: cells.height.max(1), ..cells }, color);
        }
    }

    fn shape(&mut self, spot: Spot, shape: Shape, color: Color) {
        self.figure(spot.transform(), shape, color);
    }

    fn pixels(&mut self, spot: Spot, width: usize, pixels: &[Color], tint: Color) {
        if self.needs_pictures() {
            self.half_blocks(spot, width, pixels, tint);
        }
    }

    fn target(&mut self, spot: Spot, pass: usize, tint: Color) {
        let texture = std::mem::take(&mut self.passes[pass]);
        self.texture(spot, &texture, tint);
        self.passes[pass] = texture;
    }
}
