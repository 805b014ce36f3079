//! How large a frame is, and where the game lies in it.

use crate::compose::{Area, fewest_rows};
use crate::ui::SCREEN;
use arcade_api::Viewport;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};

/// A width and a height in pixels.
pub type Size = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub size: Size,
    pub game: Area,
    /// The frame's pixels are to be seen this many times wider than high.
    pub pixel_aspect: f32,
}

impl Layout {
    /// Puts the game at its own size in the middle of a frame no smaller than `min_size`.
    pub fn centered((width, height): Size, min_size: Size) -> Self {
        let size = (width.max(min_size.0), height.max(min_size.1));
        let corner = Area::new((size.0 - width) / 2, (size.1 - height) / 2, 0, 0).to_cells().to_pixels();
        Self { size, game: Area { width, height, ..corner }, pixel_aspect: 1.0 }
    }

    /// Lays out a picture in a window, which does the scaling itself unless something needs more room.
    pub fn picture(size: Size, aspect: f32, min_size: Size) -> Self {
        if min_size == (0, 0) {
            return Self { pixel_aspect: pixel_aspect(size, aspect), ..Self::centered(size, min_size) };
        }
        // It grows by a whole number, so that the game keeps its place in the window.
        let (width, height) = in_square_pixels(size, aspect);
        let times = ((min_size.0 + width - 1) / width).max((min_size.1 + height - 1) / height);
        Self::centered((width * times, height * times), min_size)
    }

    /// Lays out a picture in half blocks, as large as a terminal has `room` for, up to one for each pixel.
    pub fn picture_in_cells(size: Size, aspect: f32, room: Size, min_size: Size) -> Self {
        let room = (room.0.max(min_size.0).max(CELL_WIDTH), room.1.max(min_size.1).max(CELL_HEIGHT));
        let (width, height) = in_square_pixels(size, aspect);
        let scale = (room.0 as f32 / width as f32).min(room.1 as f32 / height as f32).min(CELL_WIDTH as f32);
        let whole = |side: i32, cell: i32| ((side as f32 * scale / cell as f32).round() as i32).max(1) * cell;
        let game = (whole(width, CELL_WIDTH).min(room.0), whole(height, CELL_HEIGHT).min(room.1));
        Self::centered(game, min_size)
    }

    /// Returns the least room that a terminal must have for the frame.
    pub fn needed_room(self) -> Size {
        let rows = fewest_rows((self.size.1 as usize).div_ceil(CELL_HEIGHT as usize));
        (self.size.0, rows as i32 * CELL_HEIGHT)
    }

    /// Maps the frame's pixels to those of a game of this size.
    pub fn to_game(self, (x, y): (i32, i32), (width, height): Size) -> (i32, i32) {
        let back = |at: i32, start: i32, shown: i32, side: i32| {
            ((i64::from(at) - i64::from(start)) * i64::from(side)).div_euclid(shown.into()) as i32
        };
        (back(x, self.game.x, self.game.width, width), back(y, self.game.y, self.game.height, height))
    }
}

/// Returns the size of the menu, which dialogs need too.
pub fn standard_size() -> Size {
    let screen = SCREEN.to_pixels();
    (screen.width, screen.height)
}

/// Returns a picture's size in square pixels.
pub fn in_square_pixels(size: Size, aspect: f32) -> Size {
    let (width, height) = Viewport::stretched((size.0 as usize, size.1 as usize), pixel_aspect(size, aspect));
    (width as i32, height as i32)
}

fn pixel_aspect((width, height): Size, aspect: f32) -> f32 {
    let exact = aspect * height as f32 / width as f32;
    // An aspect is often given to a few digits, and square pixels scale evenly.
    if (exact - 1.0).abs() < 0.005 { 1.0 } else { exact }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HANDHELD: (Size, f32) = ((160, 144), 1.111);
    const CONSOLE: (Size, f32) = ((256, 240), 4.0 / 3.0);

    #[test]
    fn a_window_gets_the_pixels_as_they_are_until_a_dialog_needs_room() {
        let laid = |(size, aspect), min_size| {
            let layout = Layout::picture(size, aspect, min_size);
            (layout.size, layout.pixel_aspect)
        };
        assert_eq!(laid(HANDHELD, (0, 0)), ((160, 144), 1.0));
        assert_eq!(laid(CONSOLE, (0, 0)), ((256, 240), 1.25));
        assert_eq!(laid(HANDHELD, (640, 384)), ((640, 576), 1.0));
        assert_eq!(laid(CONSOLE, (640, 384)), ((640, 480), 1.0));
    }

    #[test]
    fn a_terminal_is_filled_up_to_a_half_block_for_each_pixel() {
        let cells = |(size, aspect), (columns, rows)| {
            let game = Layout::picture_in_cells(size, aspect, (columns * 8, rows * 16), (0, 0)).game;
            (game.width / 8, game.height / 16)
        };
        assert_eq!(cells(HANDHELD, (80, 24)), (53, 24));
        assert_eq!(cells(CONSOLE, (80, 50)), (80, 30));
        assert_eq!(cells(HANDHELD, (300, 100)), (160, 72));
    }

    #[test]
    fn the_mouse_maps_back_to_the_games_own_pixels() {
        let layout = Layout::picture_in_cells(HANDHELD.0, HANDHELD.1, (640, 384), (640, 384));
        let Area { x, y, width, height } = layout.game;
        assert_eq!(layout.to_game((x, y), HANDHELD.0), (0, 0));
        assert_eq!(layout.to_game((x + width - 1, y + height - 1), HANDHELD.0), (159, 143));
    }
}
