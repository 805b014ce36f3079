//! A map from Tiled, whichever format it was saved in.
//!
//! Fields mean what their namesakes in `arcade_abi` do. Those that only drawing needs are not serialised, so
//! they neither travel to a game nor count in the map's digest. Replays store that digest, so the serialised
//! fields must stay as they are.

#![expect(missing_docs)]

use arcade_abi::{CELL_NUMBER, Color, MapLayerKind, MapPoint, MapPropertyKind, MapShape};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MapData {
    pub first_column: i32,
    pub first_row: i32,
    pub columns: i32,
    pub rows: i32,
    pub tile_width: i32,
    pub tile_height: i32,
    pub class: String,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
    pub tiles: Vec<TileData>,
    pub properties: Vec<Property>,
    #[serde(skip)]
    pub look: MapLook,
    /// The map takes about this much memory.
    #[serde(skip)]
    pub bytes: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct MapLook {
    pub is_infinite: bool,
    pub background: Color,
    pub parallax_origin: [f32; 2],
    /// The tiles of a row are drawn from right to left.
    pub runs_left: bool,
    /// The rows are drawn from the bottom up.
    pub runs_up: bool,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub id: u32,
    pub kind: MapLayerKind,
    pub name: String,
    pub path: String,
    pub class: String,
    pub is_hidden: bool,
    pub offset: [f32; 2],
    pub chunk_columns: i32,
    pub chunk_rows: i32,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub properties: Vec<Property>,
    #[serde(skip)]
    pub look: LayerLook,
}

/// The tint and the parallax include those of the layer's groups.
#[derive(Debug, Default, PartialEq)]
pub struct LayerLook {
    /// The index of the first layer that follows this one and is not within it.
    pub end: usize,
    /// The layer is hidden, whatever its groups are.
    pub is_hidden: bool,
    /// The tint includes the opacity.
    pub tint: Color,
    pub parallax: [f32; 2],
    /// Objects that are lower down cover those above. Otherwise later ones cover earlier ones.
    pub sorts_by_y: bool,
    pub image: Option<ImageRef>,
    /// The image repeats across, and down.
    pub repeats: [bool; 2],
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    pub column: i32,
    pub row: i32,
    pub cells: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub id: u32,
    pub shape: MapShape,
    pub name: String,
    pub class: String,
    pub position: [f32; 2],
    /// The left and top edges, the width and the height.
    pub bounds: [f32; 4],
    pub rotation: f32,
    pub is_hidden: bool,
    pub cell: u32,
    pub points: Vec<MapPoint>,
    pub text: String,
    pub properties: Vec<Property>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tileset {
    pub first_number: u32,
    pub offset: [f32; 2],
    pub name: String,
    pub class: String,
    pub properties: Vec<Property>,
    #[serde(skip)]
    pub look: TilesetLook,
}

#[derive(Debug, Default, PartialEq)]
pub struct TilesetLook {
    /// A collection of images has none.
    pub image: Option<ImageRef>,
    pub tile_size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
    /// Its ids are below this, as far as the file says.
    pub id_count: u32,
    /// A tile object's position lies at these fractions of its width and height.
    pub anchor: [f32; 2],
    /// In a layer, its tiles are stretched to the map's grid.
    pub fits_grid: bool,
    /// A tile that is stretched keeps its proportions.
    pub keeps_aspect: bool,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TileData {
    pub number: u32,
    pub size: [f32; 2],
    pub class: String,
    pub shapes: Vec<Object>,
    pub properties: Vec<Property>,
    /// A tile in a collection has an image of its own.
    #[serde(skip)]
    pub image: Option<ImageRef>,
    /// The part of that image, if it is not all.
    #[serde(skip)]
    pub region: Option<[u32; 4]>,
    /// The number of each frame's tile, and when the frame ends in milliseconds from the start.
    #[serde(skip)]
    pub frames: Vec<(u32, u64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ImageRef {
    /// The path from the game's root.
    pub path: String,
    /// The path of the file that names the image.
    pub from: String,
    /// Pixels of this colour are transparent.
    pub transparent: Option<Color>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Property {
    pub name: String,
    pub kind: MapPropertyKind,
    pub depth: u32,
    pub number: f64,
    pub text: String,
}

impl MapData {
    /// Returns the tileset that a cell's tile would be in.
    pub fn tileset_of(&self, cell: u32) -> Option<&Tileset> {
        let after = self.tilesets.partition_point(|tileset| tileset.first_number <= cell & CELL_NUMBER);
        self.tilesets[..after].last()
    }

    pub fn tile(&self, cell: u32) -> Option<&TileData> {
        let index = self.tiles.binary_search_by_key(&(cell & CELL_NUMBER), |tile| tile.number).ok()?;
        Some(&self.tiles[index])
    }

    /// Returns the index of the first layer with this path, or else with this name.
    pub fn layer_named(&self, name: &str) -> Option<usize> {
        let by_path = self.layers.iter().position(|layer| layer.path == name);
        by_path.or_else(|| self.layers.iter().position(|layer| layer.name == name))
    }
}

impl Layer {
    /// Returns zero where there is no tile.
    #[inline]
    pub fn cell(&self, column: i32, row: i32) -> u32 {
        let (across, down) = (column.rem_euclid(self.chunk_columns), row.rem_euclid(self.chunk_rows));
        let corner = (row - down, column - across);
        let found = self.chunks.binary_search_by_key(&corner, |chunk| (chunk.row, chunk.column));
        found.map_or(0, |index| self.chunks[index].cells[(down * self.chunk_columns + across) as usize])
    }
}
