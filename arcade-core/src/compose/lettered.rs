//! The view of pixels and text, for a lib whose pixels are too coarse to read.

use super::{Cells, Cels, Frame, Pixels};

pub struct Lettered {
    pub pixels: Pixels,
    pub cells: Cells,
}

impl Default for Lettered {
    fn default() -> Self {
        let (mut pixels, mut cells) = (Pixels::default(), Cells::default());
        (pixels.without_glyphs, cells.only_text) = (true, true);
        Self { pixels, cells }
    }
}

impl Lettered {
    pub fn paint(&mut self, frame: &Frame, cels: &Cels) {
        self.pixels.paint(frame, cels);
        self.cells.paint(frame, cels);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::Assets;
    use crate::compose::{Placement, record};
    use arcade_api::{Color, Place, Rect, Sprite, Text};

    #[test]
    fn text_that_shows_is_in_the_cells_and_all_else_in_the_pixels() {
        let scene = record(|canvas| {
            canvas.draw(Text::new("abcdefgh").color(Color::LIME).background(Color::RED));
            canvas.draw(Rect::new(8, 16, Color::BLUE).at_cell(1, 0));
            canvas.draw(Sprite::new("arcade:wall.spr").at_cell(4, 0));
        });
        let (mut frame, mut cels, mut view) = (Frame::new(64, 16), Cels::new(), Lettered::default());
        frame.add(&scene.unwrap(), Placement::still(frame.area()), &mut Assets::default(), &mut cels);
        view.paint(&frame, &cels);
        assert_eq!((&*view.cells.to_text(), view.cells.cells[0].color), ("a cd  gh\n", Color::LIME));
        let picture = &view.pixels.picture;
        assert!(!picture.pixels.contains(&Color::LIME));
        assert_eq!([picture.get(4, 8), picture.get(12, 8)], [Color::RED, Color::BLUE]);
        assert_ne!(picture.get(36, 8), Color::RED);
    }
}
