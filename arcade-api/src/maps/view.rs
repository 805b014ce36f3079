//! What a map holds, for the length of one call.

use super::changes::Changes;
use super::layer::Layer;
use super::lent::{Lent, lent_text};
use super::object::Object;
use super::properties::Properties;
use crate::{Resources, Result, abi};
use std::marker::PhantomData;

/// What a map holds, with the changes that the game had made when it asked. It lasts until the game returns.
#[derive(Clone)]
pub struct MapView<'a> {
    raw: abi::TileMap,
    changes: Changes,
    lent: PhantomData<&'a ()>,
}

impl<'a> MapView<'a> {
    pub(super) fn new(resources: Resources<'a>, name: &str, changes: Changes) -> Result<Self> {
        Ok(Self { raw: resources.tile_map(name)?, changes, lent: PhantomData })
    }

    /// Returns its width in tiles. An infinite map is as wide as its chunks of 16x16 reach.
    pub fn columns(&self) -> i32 {
        self.raw.columns
    }

    /// Returns its height in tiles.
    pub fn rows(&self) -> i32 {
        self.raw.rows
    }

    /// Returns its leftmost column and its top row, which are 0 unless it is infinite.
    pub fn first_tile(&self) -> (i32, i32) {
        (self.raw.first_column, self.raw.first_row)
    }

    /// Returns the width of a column and the height of a row.
    pub fn tile_size(&self) -> (i32, i32) {
        (self.raw.tile_width, self.raw.tile_height)
    }

    /// Returns its left and top edges, its width and its height, in pixels.
    pub fn bounds(&self) -> [f32; 4] {
        let abi::TileMap { first_column, first_row, columns, rows, tile_width, tile_height, .. } = self.raw;
        [first_column * tile_width, first_row * tile_height, columns * tile_width, rows * tile_height]
            .map(|pixels| pixels as f32)
    }

    /// Returns its class.
    pub fn class(&self) -> &'a str {
        // SAFETY: the map is lent for `'a`.
        unsafe { lent_text(self.raw.class_name) }
    }

    /// Returns its properties.
    pub fn properties(&self) -> Properties<'a> {
        // SAFETY: the map is lent for `'a`.
        unsafe { Properties::new(self.raw.properties) }
    }

    /// Returns its layers from the back to the front, with each group before its own layers.
    pub fn layers(&self) -> impl Iterator<Item = Layer<'a>> + use<'a> {
        let Self { raw: map, changes, .. } = self.clone();
        // SAFETY: the map is lent for `'a`.
        unsafe {
            Lent::<'a>::new(map.layers).iter().map(move |layer| Layer::new(map, layer, changes.clone()))
        }
    }

    /// Returns the first layer with this name. `Group/Name` tells those of one name apart.
    pub fn layer(&self, name: &str) -> Result<Layer<'a>> {
        let by_path = self.layers().find(|layer| layer.path() == name);
        by_path.or_else(|| self.layers().find(|layer| layer.name() == name)).ok_or_else(|| {
            let known: Vec<_> = self.layers().map(|layer| layer.path()).collect();
            format!("the map has no layer \"{name}\"; it has {}", known.join(", ")).into()
        })
    }

    /// Returns the objects of all its layers, without those that the game has removed.
    pub fn objects(&self) -> impl Iterator<Item = Object<'a>> + use<'a> {
        self.layers().flat_map(|layer| layer.objects())
    }

    /// Returns the first object with this name.
    pub fn object(&self, name: &str) -> Result<Object<'a>> {
        let found = self.objects().find(|object| object.name == name);
        found.ok_or_else(|| format!("the map has no object \"{name}\"").into())
    }

    /// Returns the object that a property refers to.
    pub fn object_with_id(&self, id: u32) -> Option<Object<'a>> {
        self.objects().find(|object| object.id == id)
    }

    /// Returns the number in this map of the tile with an id in a tileset, for [`set_tile`](crate::TileMap::set_tile).
    pub fn tile_number(&self, tileset: &str, id: u32) -> Option<u32> {
        // SAFETY: the map is lent for `'a`.
        let found = unsafe { Lent::new(self.raw.tilesets).iter().find(|it| lent_text(it.name) == tileset) };
        found?.first_number.checked_add(id)
    }
}
