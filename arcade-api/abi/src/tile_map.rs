//! A map from Tiled, as a game reads it.

use crate::base::{Array, Status, Str};
use crate::platform::derive::StableAbi;
use crate::resource::Reference;
use serde::{Deserialize, Serialize};

/// Asks the host for its [`TileMapsExtension`].
pub const TILE_MAPS_EXTENSION: &str = "arcade.tile_maps/1";

/// In a cell, this bit swaps the tile's left and right.
pub const CELL_FLIP_X: u32 = 0x8000_0000;
/// In a cell, this bit swaps the tile's top and bottom.
pub const CELL_FLIP_Y: u32 = 0x4000_0000;
/// In a cell, this bit swaps the tile's x and y, before the other two flips.
pub const CELL_FLIP_DIAGONAL: u32 = 0x2000_0000;
/// These bits of a cell are the tile's number in the map, which Tiled calls its global ID. Zero is no tile.
pub const CELL_NUMBER: u32 = 0x0fff_ffff;

/// The kind says which of a property's fields holds its value.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct MapPropertyKind(pub u32);

impl MapPropertyKind {
    /// `number` is 0 or 1.
    pub const BOOL: MapPropertyKind = MapPropertyKind(1);
    /// `number` is an int, a float or the id of an object.
    pub const NUMBER: MapPropertyKind = MapPropertyKind(2);
    /// `text` is a string, a colour as `#rrggbbaa`, or a reference to a file.
    pub const TEXT: MapPropertyKind = MapPropertyKind(3);
    /// Its members follow it, one level deeper.
    pub const CLASS: MapPropertyKind = MapPropertyKind(4);
    /// Its items follow it, one level deeper, and are named from 0.
    pub const LIST: MapPropertyKind = MapPropertyKind(5);
}

/// A custom property, or a member of one.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct MapProperty {
    /// A member's name follows that of its property and a dot: `loot.coins`.
    pub name: Str,
    /// The kind says what it holds.
    pub kind: MapPropertyKind,
    /// It lies within this many other properties.
    pub depth: u32,
    /// Its meaning depends on the kind.
    pub number: f64,
    /// Its meaning depends on the kind.
    pub text: Str,
}

/// The shape of an object.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct MapShape(pub u32);

impl MapShape {
    /// A rectangle.
    pub const RECTANGLE: MapShape = MapShape(0);
    /// The ellipse that fits its rectangle.
    pub const ELLIPSE: MapShape = MapShape(1);
    /// A point, with no size.
    pub const POINT: MapShape = MapShape(2);
    /// A closed line through its `points`.
    pub const POLYGON: MapShape = MapShape(3);
    /// An open line through its `points`.
    pub const POLYLINE: MapShape = MapShape(4);
    /// The tile in its `cell`, stretched over its rectangle.
    pub const TILE: MapShape = MapShape(5);
    /// Its `text`, in its rectangle.
    pub const TEXT: MapShape = MapShape(6);
    /// A rectangle whose short sides are half circles.
    pub const CAPSULE: MapShape = MapShape(7);
}

/// A corner of a polygon or a polyline.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, StableAbi)]
pub struct MapPoint {
    /// It lies this far right of its object's `x`.
    pub x: f32,
    /// It lies this far below its object's `y`.
    pub y: f32,
}

/// An object in a layer, or a collision shape of a tile. It has all that it inherits from its template and its
/// tile. Lengths are in pixels, and include the offset of its layer.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct MapObject {
    /// No other object in the map's layers has this id.
    pub id: u32,
    /// The shape says which of the other fields count.
    pub shape: MapShape,
    /// Its name, which may be empty.
    pub name: Str,
    /// Its class, which some versions of Tiled call its type.
    pub class_name: Str,
    /// The position that Tiled shows. For a tile that is by default its bottom left corner.
    pub x: f32,
    /// See `x`.
    pub y: f32,
    /// The left edge of the box around it, before it is turned.
    pub left: f32,
    /// The top edge of that box.
    pub top: f32,
    /// The width of that box.
    pub width: f32,
    /// The height of that box.
    pub height: f32,
    /// It is turned clockwise about `x`, `y` by this many degrees.
    pub rotation: f32,
    /// This is 1 if the object is hidden in Tiled.
    pub is_hidden: u32,
    /// A tile's number and flips.
    pub cell: u32,
    /// The corners of a polygon or a polyline.
    pub points: Array<MapPoint>,
    /// The words of a text.
    pub text: Str,
    /// Its properties.
    pub properties: Array<MapProperty>,
}

/// A rectangle of a layer's cells.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct MapChunk {
    /// Its first column, which is a multiple of the layer's `chunk_columns`.
    pub column: i32,
    /// Its first row, which is a multiple of the layer's `chunk_rows`.
    pub row: i32,
    /// Its `chunk_columns * chunk_rows` cells, row by row from the top.
    pub cells: *const u32,
}

/// The kind says what a layer holds.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct MapLayerKind(pub u32);

impl MapLayerKind {
    /// It holds `chunks`.
    pub const TILES: MapLayerKind = MapLayerKind(1);
    /// It holds `objects`.
    pub const OBJECTS: MapLayerKind = MapLayerKind(2);
    /// It shows an image.
    pub const IMAGE: MapLayerKind = MapLayerKind(3);
    /// Its layers follow it.
    pub const GROUP: MapLayerKind = MapLayerKind(4);
}

/// A layer or a group.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct MapLayer {
    /// No other layer has this id, and it is never zero.
    pub id: u32,
    /// The kind says what it holds.
    pub kind: MapLayerKind,
    /// Its name.
    pub name: Str,
    /// The names of its groups and its own, with slashes between them.
    pub path: Str,
    /// Its class.
    pub class_name: Str,
    /// This is 1 if it is hidden in Tiled, or one of its groups is.
    pub is_hidden: u32,
    /// It is moved right by this many pixels, which include the offsets of its groups.
    pub offset_x: f32,
    /// It is moved down by this many.
    pub offset_y: f32,
    /// Each chunk has this many columns. A map that is not infinite has one chunk in a layer.
    pub chunk_columns: i32,
    /// Each chunk has this many rows.
    pub chunk_rows: i32,
    /// The chunks are sorted by row, and then by column.
    pub chunks: Array<MapChunk>,
    /// The objects are in the order of the file.
    pub objects: Array<MapObject>,
    /// Its properties.
    pub properties: Array<MapProperty>,
}

/// A tile of which its tileset says more than where its picture is.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct MapTile {
    /// Its number in the map.
    pub number: u32,
    /// Its width in pixels.
    pub width: f32,
    /// Its height in pixels.
    pub height: f32,
    /// Its class.
    pub class_name: Str,
    /// Its collision shapes, from its top left corner and with no flips.
    pub shapes: Array<MapObject>,
    /// Its properties.
    pub properties: Array<MapProperty>,
}

/// A tileset as a map uses it.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct MapTileset {
    /// Its tile with the id 0 has this number in the map.
    pub first_number: u32,
    /// Its tiles are drawn this many pixels further right.
    pub offset_x: f32,
    /// Its tiles are drawn this many pixels further down.
    pub offset_y: f32,
    /// Its name.
    pub name: Str,
    /// Its class.
    pub class_name: Str,
    /// Its properties.
    pub properties: Array<MapProperty>,
}

/// A map from Tiled.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct TileMap {
    /// The size of this struct, set by the game. The core writes no field beyond it.
    pub size: u32,
    /// The leftmost column, which is 0 unless the map is infinite.
    pub first_column: i32,
    /// The top row, which is 0 unless the map is infinite.
    pub first_row: i32,
    /// The map is this many tiles wide. An infinite one is as wide as its chunks reach.
    pub columns: i32,
    /// The map is this many tiles high.
    pub rows: i32,
    /// A column is this many pixels wide.
    pub tile_width: i32,
    /// A row is this many pixels high.
    pub tile_height: i32,
    /// Its class.
    pub class_name: Str,
    /// The layers run from the back to the front, with each group before its own layers.
    pub layers: Array<MapLayer>,
    /// The tilesets are sorted by their numbers.
    pub tilesets: Array<MapTileset>,
    /// The tiles are sorted by their numbers.
    pub tiles: Array<MapTile>,
    /// Its properties.
    pub properties: Array<MapProperty>,
}

/// A tile or an object that a game has changed. The game keeps these in its state, and gives them with the
/// command that draws the map, with at most one for each place or object. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct MapChange {
    /// The id of a tile's layer, or zero for an object.
    pub layer: u32,
    /// The id of an object, or zero for a tile.
    pub object: u32,
    /// A tile's row, or zero for an object.
    pub row: i32,
    /// A tile's column, or zero for an object.
    pub column: i32,
    /// It now has this tile's number and flips. Zero removes it.
    pub cell: u32,
}

/// Lends a game the maps that the core has read.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct TileMapsExtension {
    /// The size of this struct.
    pub size: u32,
    /// Pass this to each entry.
    pub context: *mut (),
    /// Gives a map, which is loaded now if need be. The reference needs no `kind`. Never null.
    ///
    /// - Order: as often as the game likes; asking again with no `batch` copies nothing.
    /// - Lifetime: the core owns all that `out` points to, until the game returns from its current call.
    /// - Failure: the message names the file, the place and the fault.
    pub get: Option<
        unsafe extern "C" fn(context: *mut (), reference: *const Reference, out: *mut TileMap) -> Status,
    >,
}
