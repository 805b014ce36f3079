//! Moving from tile to tile in whole numbers, and touching.

use crate::levels::TOP_SPEED;
use crate::maze::Maze;
use arcade_kit::{Direction, Point};
use serde::{Deserialize, Serialize};

/// The units in a tile. With 600, a speed in tenths of a tile a second is also the units in a tick.
pub const SPAN: i32 = 600;
/// Two movers nearer than this touch.
pub const REACH: i32 = SPAN * 3 / 5;

// Touching is tested once a tick, so two movers must not be able to cross the whole zone in one.
const _: () = assert!(2 * TOP_SPEED < 2 * REACH);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mover {
    /// The tile whose centre it is on, or is moving away from.
    pub tile: Point,
    pub heading: Direction,
    /// The units gone from that centre, less than [`SPAN`].
    pub progress: i32,
}

impl Mover {
    pub fn new(tile: Point, heading: Direction) -> Self {
        Self { tile, heading, progress: 0 }
    }

    /// In units from the maze's top left tile.
    pub fn position(&self) -> Point {
        Point::new(self.tile.x * SPAN, self.tile.y * SPAN).ahead(self.heading, self.progress)
    }

    pub fn nearest_tile(&self, maze: &Maze) -> Point {
        if self.progress * 2 < SPAN { self.tile } else { self.next_centre(maze) }
    }

    /// The tile on which it will next choose its way.
    pub fn next_centre(&self, maze: &Maze) -> Point {
        if self.progress == 0 { self.tile } else { maze.neighbour(self.tile, self.heading) }
    }

    pub fn units_to_next_centre(&self) -> i32 {
        (SPAN - self.progress) % SPAN
    }

    /// Turns round on the spot.
    pub fn reverse(&mut self, maze: &Maze) {
        *self = Self {
            tile: self.next_centre(maze),
            heading: self.heading.opposite(),
            progress: self.units_to_next_centre(),
        };
    }

    /// Goes `distance` units. On each tile's centre, `choose` gives the way on, or `None` to stop.
    pub fn advance(
        &mut self,
        mut distance: i32,
        maze: &Maze,
        mut choose: impl FnMut(&Self) -> Option<Direction>,
    ) {
        while distance > 0 {
            if self.progress == 0 {
                let Some(way) = choose(self) else { return };
                self.heading = way;
            }
            let step = distance.min(SPAN - self.progress);
            distance -= step;
            self.progress += step;
            if self.progress == SPAN {
                *self = Self::new(maze.neighbour(self.tile, self.heading), self.heading);
            }
        }
    }

    /// Measures along corridors, round a corner and across the tunnel's seam alike.
    pub fn touches(&self, other: &Self, maze: &Maze) -> bool {
        let (here, there) = (self.position(), other.position());
        let around = maze.tiles.width * SPAN;
        let across = (here.x - there.x).rem_euclid(around);
        across.min(around - across) + (here.y - there.y).abs() < REACH
    }
}
