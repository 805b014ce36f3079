//! Where a frame lies on the terminal. A dot is one of the terminal's pixels, or half a block.

use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, SCREEN_WIDTH};
use arcade_api::{Patch, Viewport};
use std::ops::Range;

/// Width and height.
pub type Size = (usize, usize);

/// The layout across, or down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// The terminal's cells that may be used, and the dots in each.
    pub room: usize,
    pub cell: usize,
    /// The frame's pixels.
    pub side: usize,
    /// The dot at which they start, and how many dots show them.
    pub start: usize,
    pub shown: usize,
}

impl Axis {
    /// It starts on a cell's edge, since images do.
    fn centred(room: usize, cell: usize, side: usize, shown: usize) -> Self {
        let shown = shown.clamp(1, room * cell);
        Self { room, cell, side, start: (room - shown.div_ceil(cell)) / 2 * cell, shown }
    }

    /// The cells that these of the frame's pixels have a part in.
    pub fn cells_of(self, pixels: Range<usize>) -> Range<usize> {
        let first = self.start + pixels.start * self.shown / self.side;
        let end = self.start + (pixels.end * self.shown).div_ceil(self.side);
        first / self.cell..end.div_ceil(self.cell)
    }

    /// The frame's pixel under the middle of the `index`th stretch of so many `dots`. It may lie outside.
    pub fn pixel_under(self, index: i32, dots: usize) -> i32 {
        let half_dots = (2 * i64::from(index) + 1) * dots as i64 - 2 * self.start as i64;
        (half_dots * self.side as i64).div_euclid(2 * self.shown as i64) as i32
    }
}

/// A frame's size in its own pixels, and in square ones.
#[derive(Clone, Copy)]
pub struct Shape {
    own: Size,
    seen: Size,
}

impl Shape {
    pub fn new(size: Size, pixel_aspect: f32) -> Self {
        Self { own: size, seen: Viewport::stretched(size, pixel_aspect) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub x: Axis,
    pub y: Axis,
}

impl Layout {
    /// As in a window, and at most `scale` times the frame.
    pub fn of_images(Shape { own, seen }: Shape, room: Size, cell: Size, scale: Option<usize>) -> Self {
        let most = |dots: usize, side: usize| scale.map_or(dots, |scale| dots.min(side * scale));
        let view = Viewport::fit(seen, (most(room.0 * cell.0, seen.0), most(room.1 * cell.1, seen.1)));
        Self {
            x: Axis::centred(room.0, cell.0, own.0, view.width),
            y: Axis::centred(room.1, cell.1, own.1, view.height),
        }
    }

    /// As large as fits. A frame that can hold the menu gets a whole number of cells for each of its
    /// own, so that its text lies where it was drawn.
    pub fn of_blocks(Shape { own, seen }: Shape, room: Size, scale: Option<usize>) -> Self {
        let cells = (seen.0 as f64 / f64::from(CELL_WIDTH), seen.1 as f64 / f64::from(CELL_HEIGHT));
        let most = (room.0 as f64 / cells.0).min(room.1 as f64 / cells.1);
        let most = scale.map_or(most, |scale| most.min(scale as f64));
        let scale = if most >= 1.0 && own.0 >= SCREEN_WIDTH as usize { most.floor() } else { most };
        Self {
            x: Axis::centred(room.0, 1, own.0, (cells.0 * scale).round() as usize),
            y: Axis::centred(room.1, 2, own.1, (cells.1 * scale * 2.0).round() as usize),
        }
    }

    /// The cells that show the frame.
    pub fn cells(self) -> Patch {
        Patch { columns: self.x.cells_of(0..self.x.side), rows: self.y.cells_of(0..self.y.side) }
    }

    pub fn dots_in(self, cells: &Patch) -> Size {
        (cells.columns.len() * self.x.cell, cells.rows.len() * self.y.cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placed(Layout { x, y }: Layout) -> [usize; 4] {
        [x.start, y.start, x.shown, y.shown]
    }

    #[test]
    fn images_are_crisp_centred_on_a_cell_and_shrink_only_when_they_must() {
        let images =
            |room, cell, scale| placed(Layout::of_images(Shape::new((640, 384), 1.0), room, cell, scale));
        assert_eq!(images((80, 24), (10, 20), None), [80, 40, 640, 384]);
        assert_eq!(images((200, 50), (9, 18), None), [252, 54, 1280, 768]);
        assert_eq!(images((200, 50), (9, 18), Some(1)), [576, 252, 640, 384]);
        assert_eq!(images((80, 24), (6, 13), None), [0, 0, 480, 288]);
    }

    #[test]
    fn pixels_that_are_not_square_are_stretched() {
        let console = Shape::new((256, 240), 1.25);
        assert_eq!(placed(Layout::of_images(console, (80, 24), (10, 20), None)), [80, 0, 640, 480]);
        assert_eq!(placed(Layout::of_blocks(console, (80, 24), None)), [8, 0, 64, 48]);
    }

    #[test]
    fn blocks_fill_the_room_unless_that_would_move_the_menus_text() {
        assert_eq!(placed(Layout::of_blocks(Shape::new((640, 384), 1.0), (80, 24), None)), [0, 0, 80, 48]);
        assert_eq!(placed(Layout::of_blocks(Shape::new((640, 384), 1.0), (190, 50), None)), [15, 2, 160, 96]);
        assert_eq!(placed(Layout::of_blocks(Shape::new((160, 144), 1.0), (80, 24), None)), [13, 0, 53, 48]);
        assert_eq!(placed(Layout::of_blocks(Shape::new((8192, 1), 1.0), (1, 1), None)), [0, 0, 1, 1]);
    }
}
