//! A maze's fixed layout, and the ways through it.

use arcade_api::Color;
use arcade_kit::{Direction, Point};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tile {
    Outside,
    Wall,
    Floor,
    /// Floor on which ghosts are slow.
    Tunnel,
    Door,
    Pen,
}

impl Tile {
    /// Whether the player and hunting ghosts may walk here.
    pub fn is_corridor(self) -> bool {
        matches!(self, Self::Floor | Self::Tunnel)
    }

    /// Whether a ghost on its way into or out of the pen may.
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Outside | Self::Wall)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pellet {
    Plain,
    Power,
}

/// A value for each tile of a maze.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grid<T> {
    pub width: i32,
    pub height: i32,
    /// Row by row from the top.
    pub cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn get(&self, at: Point) -> Option<&T> {
        ((0..self.width).contains(&at.x) && (0..self.height).contains(&at.y)).then(|| &self[at])
    }

    /// Every place and its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        (0..).zip(&self.cells).map(|(index, cell)| (Point::new(index % self.width, index / self.width), cell))
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, height: self.height, cells: self.cells.iter().map(convert).collect() }
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    fn index(&self, at: Point) -> &T {
        &self.cells[(at.y * self.width + at.x) as usize]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, at: Point) -> &mut T {
        &mut self.cells[(at.y * self.width + at.x) as usize]
    }
}

/// The distance to a tile that no way leads to.
pub const UNREACHABLE: i32 = i32::MAX;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Maze {
    pub name: String,
    pub color: Color,
    pub tiles: Grid<Tile>,
    pub start: Point,
    pub fruit: Point,
    /// Each ghost's place in the pen.
    pub homes: [Point; 4],
    /// The pellets that a level begins with.
    pub pellets: Grid<Option<Pellet>>,
}

impl Maze {
    pub fn tile(&self, at: Point) -> Tile {
        self.tiles.get(at).copied().unwrap_or(Tile::Outside)
    }

    /// The next tile this way. The left and right edges meet.
    pub fn neighbour(&self, from: Point, way: Direction) -> Point {
        let next = from.step(way);
        Point::new(next.x.rem_euclid(self.tiles.width), next.y)
    }

    pub fn has_corridor(&self, from: Point, way: Direction) -> bool {
        self.tile(self.neighbour(from, way)).is_corridor()
    }

    /// The steps from `origin` to every tile, over the tiles that `allowed` accepts.
    pub fn distances(&self, origin: Point, allowed: impl Fn(Point) -> bool) -> Grid<i32> {
        let mut steps = self.tiles.map(|_| UNREACHABLE);
        steps[origin] = 0;
        let mut frontier = VecDeque::from([origin]);
        while let Some(at) = frontier.pop_front() {
            for way in Direction::ALL {
                let next = self.neighbour(at, way);
                if steps.get(next) == Some(&UNREACHABLE) && allowed(next) {
                    steps[next] = steps[at] + 1;
                    frontier.push_back(next);
                }
            }
        }
        steps
    }

    /// The steps from `origin` to every tile, for those who cannot pass the pen's door.
    pub fn corridor_distances(&self, origin: Point) -> Grid<i32> {
        self.distances(origin, |at| self.tiles[at].is_corridor())
    }

    /// The steps from `origin` to every tile, for those who can.
    pub fn open_distances(&self, origin: Point) -> Grid<i32> {
        self.distances(origin, |at| self.tiles[at].is_open())
    }
}
