//! The four ghosts' characters: where each one wants to go.

use crate::maze::{Maze, Pellet, Tile};
use arcade_kit::Point;
use arcade_kit::mover::Mover;
use arcade_kit::tile_map::TileMap;
use serde::{Deserialize, Serialize};

const AMBUSH_TILES: i32 = 6;
const POUNCE_TILES: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Character {
    /// A flame that follows the player by the shortest way.
    Wick,
    /// A bat that heads for where the player is going.
    Flit,
    /// A jellyfish that closes in from the side opposite Wick.
    Brine,
    /// A skull that guards the power pellet nearest the player, and pounces from close by.
    Rattle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// By the shortest way to a corridor tile.
    Track(Point),
    /// As the crow flies to any point, which leads to detours and to circling.
    Towards(Point),
}

/// What the ghosts know when they choose.
pub struct Hunt<'a> {
    pub maze: &'a Maze,
    pub pellets: &'a TileMap<Option<Pellet>>,
    pub player: Mover,
    pub wick: Point,
    pub scattering: bool,
}

impl Character {
    /// In the order in which they leave the pen.
    pub const ALL: [Self; 4] = [Self::Wick, Self::Flit, Self::Brine, Self::Rattle];

    pub fn goal(self, from: Point, hunt: &Hunt) -> Goal {
        if hunt.scattering {
            return Goal::Track(self.corner(hunt.maze));
        }
        let player = hunt.player.nearest_tile(hunt.maze);
        match self {
            Self::Wick => Goal::Track(player),
            Self::Flit => Goal::Towards(player.ahead(hunt.player.heading, AMBUSH_TILES)),
            Self::Brine => Goal::Towards(Point::new(2 * player.x - hunt.wick.x, 2 * player.y - hunt.wick.y)),
            Self::Rattle if from.distance_squared(player) <= POUNCE_TILES.pow(2) => Goal::Track(player),
            Self::Rattle => {
                let powers = hunt.pellets.iter().filter(|(_, pellet)| **pellet == Some(Pellet::Power));
                let nearest = powers.map(|(at, _)| at).min_by_key(|at| at.distance_squared(player));
                nearest.map_or(Goal::Towards(player), Goal::Track)
            }
        }
    }

    /// The corridor tile nearest its corner. Unable to stop there, a ghost circles the block.
    fn corner(self, maze: &Maze) -> Point {
        let (right, bottom) = (maze.tiles.width - 1, maze.tiles.height - 1);
        let corner = match self {
            Self::Wick => Point::new(0, 0),
            Self::Flit => Point::new(right, 0),
            Self::Brine => Point::new(0, bottom),
            Self::Rattle => Point::new(right, bottom),
        };
        let floor = maze.tiles.iter().filter(|(_, tile)| **tile == Tile::Floor).map(|(at, _)| at);
        floor.min_by_key(|at| at.distance_squared(corner)).unwrap_or(maze.start)
    }
}
