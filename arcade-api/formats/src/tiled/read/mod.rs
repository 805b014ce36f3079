//! Reads the files of Tiled.
//!
//! XML is first given the shape of Tiled's JSON, so one reader serves both and they cannot disagree.

mod allowance;
mod cells;
mod document;
mod json;
mod layers;
mod map;
mod objects;
mod properties;
mod tilesets;
mod xml;

pub use allowance::ReadFile;
pub use document::MAX_FILE_BYTES;
pub use map::{read_map, read_tileset};
