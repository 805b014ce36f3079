//! The tile at one place of a layer.

use super::lent::{Lent, lent_text};
use super::object::Object;
use super::properties::Properties;
use crate::abi::{self, CELL_FLIP_DIAGONAL, CELL_FLIP_X, CELL_FLIP_Y, CELL_NUMBER, Growable};

/// The tile at one place of a layer.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    /// Its column.
    pub column: i32,
    /// Its row.
    pub row: i32,
    /// Its number in the map, which Tiled calls its global ID.
    pub number: u32,
    /// Whether its left and right are swapped.
    pub flip_x: bool,
    /// Whether its top and bottom are swapped.
    pub flip_y: bool,
    /// Whether its x and y are swapped, before the other two flips. Tiled turns a tile with this.
    pub flip_diagonal: bool,
    pub(super) layer: u32,
    bounds: [f32; 4],
    tilesets: Lent<'a, abi::MapTileset>,
    tiles: Lent<'a, abi::MapTile>,
}

impl<'a> Tile<'a> {
    /// # Safety
    /// `map` must be lent by the host for `'a`.
    pub(super) unsafe fn new(
        map: &abi::TileMap,
        layer: &abi::MapLayer,
        column: i32,
        row: i32,
        cell: u32,
    ) -> Self {
        let (width, height) = (map.tile_width as f32, map.tile_height as f32);
        // SAFETY: the caller vouches for the map.
        let (tilesets, tiles) = unsafe { (Lent::new(map.tilesets), Lent::new(map.tiles)) };
        Self {
            column,
            row,
            number: cell & CELL_NUMBER,
            flip_x: cell & CELL_FLIP_X != 0,
            flip_y: cell & CELL_FLIP_Y != 0,
            flip_diagonal: cell & CELL_FLIP_DIAGONAL != 0,
            layer: layer.id,
            bounds: [
                column as f32 * width + layer.offset_x,
                row as f32 * height + layer.offset_y,
                width,
                height,
            ],
            tilesets,
            tiles,
        }
    }

    /// Returns its id in its tileset, as Tiled shows it.
    pub fn id(&self) -> u32 {
        self.number - self.raw_tileset().first_number
    }

    /// Returns the name of its tileset.
    pub fn tileset(&self) -> &'a str {
        // SAFETY: the map is lent for `'a`.
        unsafe { lent_text(self.raw_tileset().name) }
    }

    /// Returns its class, which some versions of Tiled call its type.
    pub fn class(&self) -> &'a str {
        // SAFETY: the map is lent for `'a`.
        unsafe { lent_text(self.raw().class_name) }
    }

    /// Returns the properties that it has in its tileset.
    pub fn properties(&self) -> Properties<'a> {
        // SAFETY: the map is lent for `'a`.
        unsafe { Properties::new(self.raw().properties) }
    }

    /// Returns the left and top edges, the width and the height of its place, in pixels of the map.
    pub fn bounds(&self) -> [f32; 4] {
        self.bounds
    }

    /// Returns its collision shapes as the tileset has them: from its top left corner, and with no flips.
    pub fn shapes(&self) -> impl Iterator<Item = Object<'a>> + use<'a> {
        // SAFETY: the map is lent for `'a`.
        unsafe { Lent::<'a>::new(self.raw().shapes).iter().map(|shape| Object::new(shape)) }
    }

    /// Returns the [bounds](Object::bounds) of its collision shapes in pixels of the map, with its flips.
    pub fn boxes(&self) -> impl Iterator<Item = [f32; 4]> + use<'a> {
        let Self { flip_x, flip_y, flip_diagonal, bounds: [left, top, _, grid_height], .. } = *self;
        let (raw, tileset) = (self.raw(), self.raw_tileset());
        let (across, down) = if flip_diagonal { (raw.height, raw.width) } else { (raw.width, raw.height) };
        // A tile that is larger than the grid stands on the bottom left corner of its place.
        let (left, top) = (left + tileset.offset_x, top + grid_height - down + tileset.offset_y);
        self.shapes().map(move |shape| {
            let [x, y, width, height] = shape.bounds();
            let [x, y, width, height] =
                if flip_diagonal { [y, x, height, width] } else { [x, y, width, height] };
            let x = if flip_x { across - x - width } else { x };
            let y = if flip_y { down - y - height } else { y };
            [left + x, top + y, width, height]
        })
    }

    fn raw(&self) -> abi::MapTile {
        let found = self.tiles.last_where(|tile| tile.number <= self.number);
        found.filter(|tile| tile.number == self.number).unwrap_or(Growable::ZERO)
    }

    fn raw_tileset(&self) -> abi::MapTileset {
        self.tilesets.last_where(|tileset| tileset.first_number <= self.number).unwrap_or(Growable::ZERO)
    }
}
