//! A map as a game keeps it in its state, and draws it.

use super::changes::Changes;
use super::layer::Layer;
use super::tile::Tile;
use super::view::MapView;
use crate::abi::{Command, CommandKind, DrawFlags, Growable, MapChange, Str};
use crate::{Canvas, Drawable, Resources, Result};
use arcade_formats::{Kind, Name, Resource};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A map from Tiled by its name, with the tiles and objects that the game has changed. It holds nothing else,
/// so keep it in the saved state.
///
/// Drawing it draws its visible layers, with its origin at the canvas's. That costs only what shows.
/// The default has no name, and draws nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TileMap {
    name: Cow<'static, str>,
    changes: Changes,
}

impl TileMap {
    /// `cave` is `cave.tmx`, `cave.tmj` or `cave.json` in the game's `maps` folder.
    pub fn new(name: &'static str) -> Self {
        Self { name: name.into(), changes: Changes::default() }
    }

    /// Makes a map whose name is only known when the game runs.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into().into(), changes: Changes::default() }
    }

    /// Returns the name that it was made with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns its tiles and objects. Only the first call copies anything, so ask in each tick that needs them.
    pub fn read<'a>(&self, resources: Resources<'a>) -> Result<MapView<'a>> {
        MapView::new(resources, &self.name, self.changes.clone())
    }

    /// Puts the tile with this [number](Tile::number) at a place, or with 0 none. The flips of a cell, such as
    /// [`CELL_FLIP_X`](crate::abi::CELL_FLIP_X), may be added to the number.
    pub fn set_tile(&mut self, layer: &Layer, column: i32, row: i32, number: u32) {
        self.changes.set(MapChange { layer: layer.raw.id, object: 0, row, column, cell: number });
    }

    /// Empties a tile's place.
    pub fn remove_tile(&mut self, &Tile { layer, column, row, .. }: &Tile) {
        self.changes.set(MapChange { layer, object: 0, row, column, cell: 0 });
    }

    /// Has a tile object show another tile. It keeps its class and its properties.
    pub fn set_object_tile(&mut self, id: u32, number: u32) {
        self.changes.set(MapChange { layer: 0, object: id, row: 0, column: 0, cell: number });
    }

    /// The object is no longer drawn or listed.
    pub fn remove_object(&mut self, id: u32) {
        self.set_object_tile(id, 0);
    }

    /// Undoes all changes.
    pub fn reset(&mut self) {
        self.changes = Changes::default();
    }

    /// Returns one layer or group to draw, which shows even if it is hidden in Tiled.
    pub fn layer<'a>(&'a self, name: &'a str) -> MapPart<'a> {
        MapPart { map: self, layer: name, flags: DrawFlags::default(), time: 0 }
    }

    /// Returns the background and the layers behind this one, to draw.
    pub fn below<'a>(&'a self, layer: &'a str) -> MapPart<'a> {
        MapPart { flags: DrawFlags::BELOW, ..self.layer(layer) }
    }

    /// Returns the layers in front of this one, to draw.
    pub fn above<'a>(&'a self, layer: &'a str) -> MapPart<'a> {
        MapPart { flags: DrawFlags::ABOVE, ..self.layer(layer) }
    }

    /// Returns the whole map to draw, with a [time](MapPart::time) of its own.
    pub fn time(&self, ticks: u32) -> MapPart<'_> {
        self.layer("").time(ticks)
    }
}

impl Resource for TileMap {
    const KIND: Kind<'static> = Kind::TILED_MAP;
}

impl From<Name<TileMap>> for TileMap {
    fn from(name: Name<TileMap>) -> Self {
        Self::new(name.as_str())
    }
}

impl Drawable for TileMap {
    fn draw_on(&self, canvas: &mut Canvas) {
        self.layer("").draw_on(canvas);
    }
}

/// Some of a map's layers, to draw.
#[derive(Clone, Copy, Debug)]
pub struct MapPart<'a> {
    map: &'a TileMap,
    layer: &'a str,
    flags: DrawFlags,
    time: u32,
}

impl MapPart<'_> {
    /// Sets how many ticks its animated tiles have run, in place of the ticks since the game began.
    #[must_use]
    pub fn time(self, ticks: u32) -> Self {
        Self { flags: self.flags | DrawFlags::OWN_TIME, time: ticks, ..self }
    }
}

impl Drawable for MapPart<'_> {
    fn draw_on(&self, canvas: &mut Canvas) {
        let Self { map, layer, flags, time } = *self;
        let (name, text, data) = (Str::new(&map.name), Str::new(layer), map.changes.to_raw());
        canvas.queue(
            CommandKind::TILE_MAP,
            (0.0, 0.0),
            Command { flags, time, name, text, data, ..Command::ZERO },
        );
    }
}
