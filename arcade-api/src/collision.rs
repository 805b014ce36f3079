//! Moves a box through a grid of tiles.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Edges that are closer than this only touch. Without it, rounding would catch a body on the wall that it slides along.
const TOUCH: f64 = 1e-6;

/// How a tile stops a [`Body`]. `true` converts to `Solid`, and `false` to `Empty`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Solidity {
    /// It stops nothing.
    #[default]
    Empty,
    /// It stops a body from every side.
    Solid,
    /// It stops only a body that comes down on it.
    OneWay,
}

impl From<bool> for Solidity {
    fn from(is_solid: bool) -> Self {
        if is_solid { Self::Solid } else { Self::Empty }
    }
}

/// The sides on which a [`Body`] was stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contacts {
    /// It ran into a wall on its left.
    pub left: bool,
    /// It ran into a wall on its right.
    pub right: bool,
    /// It hit a ceiling.
    pub top: bool,
    /// It came down on the ground. Under gravity this holds in each tick that it stands there.
    pub bottom: bool,
}

/// An upright box with a speed, in pixels and ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Its left edge.
    pub x: f64,
    /// Its top edge.
    pub y: f64,
    /// Its width.
    pub width: f64,
    /// Its height.
    pub height: f64,
    /// A tick moves it this far to the right.
    pub speed_x: f64,
    /// A tick moves it this far down.
    pub speed_y: f64,
}

impl Body {
    /// Returns a body at rest.
    pub fn new(x: impl Into<f64>, y: impl Into<f64>, width: impl Into<f64>, height: impl Into<f64>) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into(), ..Self::default() }
    }

    /// Returns its middle.
    pub fn center(&self) -> (f64, f64) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Returns whether the two share some area. Touching is not enough.
    pub fn overlaps(&self, other: &Self) -> bool {
        let meet = |a: f64, a_length: f64, b: f64, b_length: f64| {
            a + TOUCH < b + b_length && b + TOUCH < a + a_length
        };
        meet(self.x, self.width, other.x, other.width) && meet(self.y, self.height, other.y, other.height)
    }

    /// Returns the column and the row of each tile that it overlaps, row by row.
    pub fn tiles(&self, tile: (impl Into<f64>, impl Into<f64>)) -> impl Iterator<Item = (i32, i32)> {
        let columns = covered(self.x, self.width, tile.0.into());
        covered(self.y, self.height, tile.1.into())
            .flat_map(move |row| columns.clone().map(move |column| (column, row)))
    }

    /// Moves it by its speed, first sideways and then up or down, through tiles of the size `tile`. `at` is given a
    /// column and a row. Where a tile stops the body, its speed that way becomes zero.
    ///
    /// Each tile on the way is asked, so no speed takes it through a wall. A tile that it already overlaps does not
    /// hold it.
    pub fn move_and_slide<S: Into<Solidity>>(
        &mut self,
        tile: (impl Into<f64>, impl Into<f64>),
        mut at: impl FnMut(i32, i32) -> S,
    ) -> Contacts {
        let (tile_width, tile_height) = (tile.0.into(), tile.1.into());
        let (goes_right, falls) = (self.speed_x > 0.0, self.speed_y > 0.0);
        let rows = covered(self.y, self.height, tile_height);
        let is_wall = |column| rows.clone().any(|row| at(column, row).into() == Solidity::Solid);
        let sideways = sweep(&mut self.x, &mut self.speed_x, self.width, tile_width, is_wall);

        let columns = covered(self.x, self.width, tile_width);
        let stops = |solidity| solidity == Solidity::Solid || (falls && solidity == Solidity::OneWay);
        let is_floor = |row| columns.clone().any(|column| stops(at(column, row).into()));
        let upright = sweep(&mut self.y, &mut self.speed_y, self.height, tile_height, is_floor);
        Contacts {
            left: sideways && !goes_right,
            right: sideways && goes_right,
            top: upright && !falls,
            bottom: upright && falls,
        }
    }
}

/// Returns the columns or rows that a stretch overlaps. One of no length is in the tile that it starts in.
fn covered(start: f64, length: f64, tile: f64) -> Range<i32> {
    let first = ((start + TOUCH) / tile).floor() as i32;
    first..(((start + length - TOUCH) / tile).ceil() as i32).max(first.saturating_add(1))
}

/// Moves along one axis, up to the first column or row that stops it, and returns whether one did.
fn sweep(
    start: &mut f64,
    speed: &mut f64,
    length: f64,
    tile: f64,
    mut stops: impl FnMut(i32) -> bool,
) -> bool {
    // A body with no length would come to rest on the edge of the tile that stopped it, and count as inside.
    let length = length.max(4.0 * TOUCH);
    let (from, to) = (covered(*start, length, tile), covered(*start + *speed, length, tile));
    let stop = match *speed > 0.0 {
        true => (from.end..to.end).find(|line| stops(*line)).map(|line| f64::from(line) * tile - length),
        false => (to.start..from.start).rfind(|line| stops(*line)).map(|line| f64::from(line + 1) * tile),
    };
    (*start, *speed) = stop.map_or((*start + *speed, *speed), |stop| (stop, 0.0));
    stop.is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn no_speed_takes_a_body_into_a_wall_and_it_stops_only_against_one() {
        let is_solid = |column: i32, row: i32| {
            column.abs() > 12 || row.abs() > 12 || (column * 7 + row * 13).rem_euclid(11) == 5
        };
        let (mut rng, tile, mut stops) = (Rng::new(1), (12, 20), 0);
        for size in [0.0, 3.7, 10.3, 12.0] {
            let mut body = Body::new(0, 0, size, size);
            for _ in 0..5000 {
                let reach = if rng.chance(1, 10) { 9000 } else { 90 };
                [body.speed_x, body.speed_y] = [(); 2].map(|()| f64::from(rng.range(-reach..reach)) / 10.0);
                let (before, contacts) = (body, body.move_and_slide(tile, is_solid));
                assert!(!body.tiles(tile).any(|(column, row)| is_solid(column, row)), "{before:?} {body:?}");
                if contacts.left || contacts.right {
                    let pushed = Body { x: body.x + before.speed_x.signum() / 100.0, ..before };
                    assert!(pushed.tiles(tile).any(|(column, row)| is_solid(column, row)));
                    assert_eq!((body.speed_x, contacts.right), (0.0, before.speed_x > 0.0));
                    stops += 1;
                } else {
                    assert_eq!(body.x, before.x + before.speed_x);
                }
            }
        }
        assert!(stops > 1000);
    }

    #[test]
    fn a_body_slides_down_a_wall_and_along_the_floor() {
        let mut body = Body::new(3.1, 0.3, 10.3, 13.7);
        let contacts = (0..40).map(|_| {
            (body.speed_x, body.speed_y) = (0.7, 2.0);
            body.move_and_slide((16, 16), |column, row| column == 1 || row == 4)
        });
        assert_eq!(contacts.last(), Some(Contacts { right: true, bottom: true, ..Contacts::default() }));
        (body.speed_x, body.speed_y) = (-100.0, 2.0);
        body.move_and_slide((16, 16), |column, row| column == 1 || row == 4);
        assert_eq!((body.x, body.y), (16.0 - 10.3 - 100.0, 64.0 - 13.7));
    }

    #[test]
    fn a_one_way_tile_stops_only_what_comes_down_from_above() {
        let ledge = |_, row| if row == 2 { Solidity::OneWay } else { Solidity::Empty };
        let mut body = Body { speed_x: 20.0, speed_y: -20.0, ..Body::new(0, 48, 16, 16) };
        assert_eq!(body.move_and_slide((16, 16), ledge), Contacts::default());
        body.speed_y = 1.0;
        assert_eq!((body.move_and_slide((16, 16), ledge), body.y), (Contacts::default(), 29.0));
        (body.y, body.speed_y) = (0.0, 99.0);
        assert!(body.move_and_slide((16, 16), ledge).bottom && body.y == 16.0);
    }

    #[test]
    fn bodies_that_only_touch_do_not_overlap() {
        let body = Body::new(0, 0, 16, 16);
        assert!(body.overlaps(&Body::new(15, -15, 16, 16)) && !body.overlaps(&Body::new(16, 0, 16, 16)));
        assert_eq!(Body::new(-1, 16, 17, 16).tiles((16, 16)).collect::<Vec<_>>(), [(-1, 1), (0, 1)]);
    }
}
