//! Maps from Tiled: what they hold, how a host lends them to a game, and their reader.

mod lending;
mod lent;
mod model;
#[cfg(feature = "tiled")]
mod read;

pub use lending::{LentMaps, MapProvider, maps_table};
pub use model::{
    Chunk, ImageRef, Layer, LayerLook, MapData, MapLook, Object, Property, TileData, Tileset, TilesetLook,
};
#[cfg(feature = "tiled")]
pub use read::{MAX_FILE_BYTES, ReadFile, read_map, read_tileset};
