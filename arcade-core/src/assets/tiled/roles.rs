//! Guesses which tiles are walls, so that a map with no `arcade.*` properties reads well in text and in 3D.

use super::shade::Shade;
use arcade_api::abi::{CELL_NUMBER, MapLayerKind, MapPropertyKind};
use arcade_formats::tiled::{Layer, MapData, Property, TileData};
use std::collections::HashMap;

/// A name, a class or a property that is true has one of these words, or a word that starts with one.
const WALL_WORDS: [&str; 7] = ["wall", "solid", "colli", "block", "obstacle", "platform", "impassable"];
const SCENERY_WORDS: [&str; 7] = ["back", "bg", "floor", "sky", "water", "shadow", "deco"];
/// A layer that is fainter than this is only a wash over the others.
const MIN_WALL_OPACITY: u8 = 160;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Wall,
    /// It looks unlike the ground around it. It may as well be a path or a pond, so it is not raised.
    Patch,
    Ground,
    /// It leaves much of its place free, as a coin or a flower does.
    Thing,
}

/// What a layer's full tiles are, unless a tile says otherwise.
#[derive(Clone, Copy)]
pub enum LayerRole {
    Walls,
    Scenery,
    /// It has hardly a gap, and this is the shade of its commonest tile.
    Ground(Shade),
}

/// How often a layer has each tile, by its number.
pub type Census = HashMap<u32, usize, foldhash::fast::FixedState>;

pub fn census(layer: &Layer) -> Census {
    let mut census = Census::default();
    for run in layer.chunks.iter().flat_map(|chunk| chunk.cells.chunk_by(|a, b| a == b)) {
        *census.entry(run[0] & CELL_NUMBER).or_default() += run.len();
    }
    census.extend(layer.objects.iter().map(|object| (object.cell & CELL_NUMBER, 1)));
    census.remove(&0);
    census
}

/// What the visible layers of tiles have in common.
pub struct Company {
    has_walls: bool,
    count: usize,
}

impl Company {
    pub fn of(map: &MapData) -> Self {
        let layers = map.layers.iter().filter(|layer| layer.kind == MapLayerKind::TILES && !layer.is_hidden);
        Self { has_walls: layers.clone().any(is_wall_layer), count: layers.count() }
    }
}

impl LayerRole {
    pub fn of(
        map: &MapData,
        layer: &Layer,
        census: &Census,
        company: &Company,
        shade: impl FnOnce(u32) -> Option<Shade>,
    ) -> Self {
        let looks_like_scenery = layer.look.tint.a < MIN_WALL_OPACITY || layer.look.parallax != [1.0; 2];
        if looks_like_scenery || company.count > 1 && has_word(&layer.name, &SCENERY_WORDS) {
            return Self::Scenery;
        }
        let places: usize = layer.chunks.iter().map(|chunk| chunk.cells.len()).sum();
        let is_gapless = places > 0 && census.values().sum::<usize>() * 10 >= places * 9;
        let says_its_walls = || census.keys().any(|number| map.tile(*number).is_some_and(is_wall_tile));
        if !is_gapless {
            return Self::Walls;
        } else if says_its_walls() || company.has_walls && !is_wall_layer(layer) {
            return Self::Scenery;
        }
        let commonest = census.iter().max_by_key(|(number, count)| (**count, **number));
        let ground = commonest.and_then(|(number, _)| shade(*number));
        ground.filter(|_| company.count == 1 || !is_wall_layer(layer)).map_or(Self::Walls, Self::Ground)
    }

    pub fn role_of(self, tile: Option<&TileData>, shade: Shade) -> Role {
        match self {
            _ if !shade.is_full() => Role::Thing,
            _ if tile.is_some_and(is_wall_tile) => Role::Wall,
            _ if tile.is_some_and(|tile| has_word(&tile.class, &SCENERY_WORDS)) => Role::Ground,
            Self::Walls => Role::Wall,
            Self::Ground(usual) if !shade.is_like(usual) => Role::Patch,
            Self::Ground(_) | Self::Scenery => Role::Ground,
        }
    }
}

fn is_wall_layer(layer: &Layer) -> bool {
    has_word(&layer.name, &WALL_WORDS) || has_word(&layer.class, &WALL_WORDS) || says_wall(&layer.properties)
}

fn is_wall_tile(tile: &TileData) -> bool {
    !tile.shapes.is_empty() || has_word(&tile.class, &WALL_WORDS) || says_wall(&tile.properties)
}

fn says_wall(properties: &[Property]) -> bool {
    let is_true = |property: &&Property| property.kind == MapPropertyKind::BOOL && property.number != 0.0;
    properties.iter().filter(is_true).any(|property| has_word(&property.name, &WALL_WORDS))
}

fn has_word(name: &str, starts: &[&str]) -> bool {
    let is_one = |word: &str| {
        starts.iter().any(|start| word.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)))
    };
    name.split(|letter: char| !letter.is_alphabetic()).any(is_one)
}
