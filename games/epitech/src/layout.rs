//! Where a game's map and components go on the screen. Each core had a window of its own size, so no game says.

use crate::bridge::{Component, Map};
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, SCREEN_HEIGHT, SCREEN_WIDTH, TILE};

/// The screen grows up to this size before tiles get smaller than the arcade's own.
const LARGEST_SCREEN: (i32, i32) = (960, 640);
/// No screen is larger, even with a pixel for each tile.
const MAX_SIDE: i32 = 4096;

/// A rectangle in pixels.
#[derive(Clone, Copy)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn contains(self, x: f64, y: f64) -> bool {
        let within =
            |at: f64, start: i32, length: i32| (f64::from(start)..f64::from(start + length)).contains(&at);
        within(x, self.x, self.width) && within(y, self.y, self.height)
    }

    pub fn overlap(self, other: Self) -> i64 {
        let width = (self.x + self.width).min(other.x + other.width) - self.x.max(other.x);
        let height = (self.y + self.height).min(other.y + other.height) - self.y.max(other.y);
        i64::from(width.max(0)) * i64::from(height.max(0))
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub screen: (i32, i32),
    pub tile: i32,
    pub map: Area,
    /// The columns and rows of the map that it was made for.
    grid: (usize, usize),
}

impl Layout {
    /// The map is centred, and moved up or down as far as that clears the components.
    pub fn new(map: &Map, components: &[Component]) -> Self {
        let (columns, rows) = (map.columns as i32, map.rows as i32);
        let fits = |tile: &i32, (width, height)| columns * tile <= width && rows * tile <= height;
        // These sizes are whole cells of a terminal.
        let large = [3 * TILE, 2 * TILE].into_iter().find(|tile| fits(tile, (SCREEN_WIDTH, SCREEN_HEIGHT)));
        let small = || [TILE, 8, 4, 2].into_iter().find(|tile| fits(tile, LARGEST_SCREEN));
        let tile = large.or_else(small).unwrap_or(1);
        let (width, height) = (columns * tile, rows * tile);
        let side = |map: i32, least: i32| (snapped(map + TILE - 1, TILE)).clamp(least, MAX_SIDE);
        let screen = (side(width, SCREEN_WIDTH), side(height, SCREEN_HEIGHT));
        let area = Area { x: snapped((screen.0 - width) / 2, CELL_WIDTH).max(0), y: 0, width, height };
        let grid = (map.columns, map.rows);
        let (at, room) = (|y| Self { screen, tile, map: Area { y, ..area }, grid }, screen.1 - height);
        let places = (0..=room).step_by(CELL_HEIGHT as usize).map(at);
        places.min_by_key(|it| (it.hidden_by(components), (2 * it.map.y - room).abs())).unwrap_or(at(0))
    }

    /// Returns how many of the map's pixels lie under components.
    fn hidden_by(&self, components: &[Component]) -> i64 {
        let shows = |it: &&Component| it.background.a > 0 || it.sprite.is_some() || !it.text.is_empty();
        components.iter().filter(shows).map(|component| self.map.overlap(self.area_of(component))).sum()
    }

    pub fn is_for(&self, map: &Map) -> bool {
        self.grid == (map.columns, map.rows)
    }

    pub fn area_of(&self, component: &Component) -> Area {
        let [x, y, width, height] = component.area;
        let pixels = |part: f64, whole: i32| (part.clamp(-1.0, 2.0) * f64::from(whole)).round() as i32;
        let (across, down) = (|part| pixels(part, self.screen.0), |part| pixels(part, self.screen.1));
        Area { x: across(x), y: down(y), width: across(width).max(0), height: down(height).max(0) }
    }
}

/// Rounds down to a multiple of `step`.
fn snapped(pixels: i32, step: i32) -> i32 {
    pixels - pixels.rem_euclid(step)
}
