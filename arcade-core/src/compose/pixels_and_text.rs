//! The view of pixels and text, for a lib whose pixels are too coarse to read.

use super::cells::{CellPainter, RowFold};
use super::display_list::Cels;
use super::frame::Frame;
use super::pixels::PixelPainter;
use arcade_api::abi::CELL_HEIGHT;

pub struct PixelsAndText {
    pub pixels: PixelPainter,
    pub cells: CellPainter,
}

impl Default for PixelsAndText {
    fn default() -> Self {
        Self { pixels: PixelPainter::without_glyphs(), cells: CellPainter::text_only() }
    }
}

impl PixelsAndText {
    pub fn paint(&mut self, frame: &Frame, cels: &Cels) {
        self.pixels.paint(frame, cels);
        self.cells.paint(frame, cels);
    }

    /// Makes what has been painted one row of cells shorter. The pixels of the folded rows are squeezed.
    pub fn fold(&mut self, fold: &mut RowFold) {
        const HEIGHT: usize = CELL_HEIGHT as usize;
        self.cells.fold(fold);
        let picture = &mut self.pixels.picture;
        let (top, width) = (fold.row() * HEIGHT, picture.width);
        picture.height -= HEIGHT;
        for line in top..picture.height {
            let source = (line + (line - top).min(HEIGHT)).min(picture.height + HEIGHT - 1);
            picture.pixels.copy_within(source * width..(source + 1) * width, line * width);
        }
        picture.pixels.truncate(picture.height * width);
    }
}
