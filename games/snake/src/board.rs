//! The ground that the snake moves on: its size, and where each step leads.

use arcade_api::Result;
use arcade_kit::{Direction, Point};
use serde::{Deserialize, Serialize};

const MIN_WIDTH: i32 = 6;
const MIN_HEIGHT: i32 = 4;
// What the screen leaves inside the HUD and the hedge.
const MAX_WIDTH: i32 = 38;
const MAX_HEIGHT: i32 = 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edges {
    Walled,
    /// Leaving by one edge enters by the opposite one.
    Open,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    pub width: i32,
    pub height: i32,
    pub edges: Edges,
}

impl Board {
    /// A board of a size such as `8x6`, or else the largest.
    pub fn new(size: Option<&str>, edges: Edges) -> Result<Self> {
        let Some(size) = size else {
            return Ok(Self { width: MAX_WIDTH, height: MAX_HEIGHT, edges });
        };
        match size.split_once('x').map(|(width, height)| (width.parse(), height.parse())) {
            Some((Ok(width @ MIN_WIDTH..=MAX_WIDTH), Ok(height @ MIN_HEIGHT..=MAX_HEIGHT))) => {
                Ok(Self { width, height, edges })
            }
            _ => Err(format!(
                "the option board is {size:?}; it must be COLUMNSxROWS, \
                 from {MIN_WIDTH}x{MIN_HEIGHT} to {MAX_WIDTH}x{MAX_HEIGHT}"
            )
            .into()),
        }
    }

    /// Where a step from `cell` leads, unless a wall is in the way.
    pub fn neighbour(&self, cell: Point, direction: Direction) -> Option<Point> {
        let next = cell.step(direction);
        let wrapped = Point::new(next.x.rem_euclid(self.width), next.y.rem_euclid(self.height));
        (next == wrapped || self.edges == Edges::Open).then_some(wrapped)
    }

    pub fn area(&self) -> usize {
        (self.width * self.height) as usize
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    /// The place of `cell` among [`Board::cells`].
    pub fn index(&self, cell: Point) -> usize {
        (cell.y * self.width + cell.x) as usize
    }
}
