//! One layer of a map.

use super::changes::Changes;
use super::lent::{Lent, lent_text};
use super::object::Object;
use super::properties::Properties;
use super::tile::Tile;
use crate::abi::{self, CELL_NUMBER};
use std::marker::PhantomData;

/// A layer of tiles or of objects, an image layer or a group.
#[derive(Clone)]
pub struct Layer<'a> {
    map: abi::TileMap,
    pub(super) raw: abi::MapLayer,
    changes: Changes,
    lent: PhantomData<&'a ()>,
}

impl<'a> Layer<'a> {
    /// # Safety
    /// `map` must be lent by the host for `'a`, and `raw` be one of its layers.
    pub(super) unsafe fn new(map: abi::TileMap, raw: abi::MapLayer, changes: Changes) -> Self {
        Self { map, raw, changes, lent: PhantomData }
    }

    /// Returns its name.
    pub fn name(&self) -> &'a str {
        // SAFETY: the map is lent for `'a`.
        unsafe { lent_text(self.raw.name) }
    }

    /// Returns the names of its groups and its own, with slashes between them.
    pub fn path(&self) -> &'a str {
        // SAFETY: the map is lent for `'a`.
        unsafe { lent_text(self.raw.path) }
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

    /// Returns what it holds.
    pub fn kind(&self) -> abi::MapLayerKind {
        self.raw.kind
    }

    /// Returns whether it shows in Tiled, and so do its groups.
    pub fn is_visible(&self) -> bool {
        self.raw.is_hidden == 0
    }

    /// Returns how far it is moved right and down, with its groups.
    pub fn offset(&self) -> (f32, f32) {
        (self.raw.offset_x, self.raw.offset_y)
    }

    /// Returns the width of a column and the height of a row.
    pub fn tile_size(&self) -> (i32, i32) {
        (self.map.tile_width, self.map.tile_height)
    }

    /// Returns the tile at a place, with the game's changes.
    pub fn tile(&self, column: i32, row: i32) -> Option<Tile<'a>> {
        let cell = self.changes.of_tile(self.raw.id, column, row).or_else(|| self.saved_cell(column, row))?;
        // SAFETY: the map is lent for `'a`.
        (cell & CELL_NUMBER != 0).then(|| unsafe { Tile::new(&self.map, &self.raw, column, row, cell) })
    }

    /// Returns the tile whose place holds a pixel of the map.
    pub fn tile_at(&self, x: impl Into<f64>, y: impl Into<f64>) -> Option<Tile<'a>> {
        let index =
            |at: f64, offset: f32, side: i32| ((at - f64::from(offset)) / f64::from(side)).floor() as i32;
        let column = index(x.into(), self.raw.offset_x, self.map.tile_width);
        self.tile(column, index(y.into(), self.raw.offset_y, self.map.tile_height))
    }

    /// Returns its objects in the order of the file, without those that the game has removed.
    pub fn objects(&self) -> impl Iterator<Item = Object<'a>> + use<'a> {
        let changes = self.changes.clone();
        // SAFETY: the map is lent for `'a`.
        unsafe {
            Lent::<'a>::new(self.raw.objects).iter().filter_map(move |raw| match changes.of_object(raw.id) {
                Some(0) => None,
                changed => Some(Object::new(abi::MapObject { cell: changed.unwrap_or(raw.cell), ..raw })),
            })
        }
    }

    fn saved_cell(&self, column: i32, row: i32) -> Option<u32> {
        let abi::MapLayer { chunk_columns, chunk_rows, chunks, .. } = self.raw;
        let (across, down) = (column.checked_rem_euclid(chunk_columns)?, row.checked_rem_euclid(chunk_rows)?);
        let corner = (row.checked_sub(down)?, column.checked_sub(across)?);
        // SAFETY: the map is lent for `'a`, and each chunk has that many cells.
        unsafe {
            let chunk = Lent::new(chunks).last_where(|chunk| (chunk.row, chunk.column) <= corner)?;
            ((chunk.row, chunk.column) == corner)
                .then(|| *chunk.cells.add((down * chunk_columns + across) as usize))
        }
    }
}
