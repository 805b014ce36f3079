//! Axis-aligned rectangles, in pixels or in cells.

use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn size(self) -> (usize, usize) {
        (self.width as usize, self.height as usize)
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Returns all zeroes if the two do not overlap.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let shared =
            Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        if shared.is_empty() { Self::default() } else { shared }
    }

    /// Returns the smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub const fn translated(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.width, self.height)
    }

    pub const fn inset(self, by: i32) -> Self {
        Self::new(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)
    }

    /// Returns what a camera in perspective may see, when it looks at a world that fills this area.
    pub const fn seen_in_perspective(self) -> Self {
        Self::new(self.x - self.width / 2, self.y - self.height / 2, self.width * 2, self.height * 2)
    }

    /// Converts an area in cells.
    pub const fn to_pixels(self) -> Self {
        Self::new(
            self.x * CELL_WIDTH,
            self.y * CELL_HEIGHT,
            self.width * CELL_WIDTH,
            self.height * CELL_HEIGHT,
        )
    }

    /// Converts an area in pixels, by rounding each edge to the nearest cell.
    pub fn to_cells(self) -> Self {
        let ((x, y), (right, bottom)) =
            (nearest_cell(self.x, self.y), nearest_cell(self.right(), self.bottom()));
        Self::new(x, y, right - x, bottom - y)
    }
}

pub fn nearest_cell(x: i32, y: i32) -> (i32, i32) {
    ((x + CELL_WIDTH / 2).div_euclid(CELL_WIDTH), (y + CELL_HEIGHT / 2).div_euclid(CELL_HEIGHT))
}
