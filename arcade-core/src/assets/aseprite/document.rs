//! What an Aseprite file holds, as far as it shows in the picture.

use super::blend::Blend;
use arcade_api::Color;
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Document {
    pub width: usize,
    pub height: usize,
    pub depth: Depth,
    /// Each group is drawn by itself first, and then laid on with its own opacity and blend mode.
    pub composes_groups: bool,
    /// The lowest comes first, and a group comes before what is in it.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame>,
    /// Some frame has other colours than the first.
    pub palette_changes: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

pub struct Layer {
    /// The group that it is in.
    pub parent: Option<usize>,
    /// The number of groups around it.
    pub level: usize,
    /// Its place among the layers of its own group, from 0.
    pub place: usize,
    /// It and the groups around it are visible, and it is no reference layer.
    pub is_shown: bool,
    pub is_background: bool,
    pub blend: Blend,
    pub tileset: Option<u32>,
}

/// An index has no colour if the palette is too short for it.
pub type Palette = [Option<Color>; 256];

pub struct Frame {
    pub ms: u32,
    pub palette: Palette,
    /// The cels of the layers that are shown, by their layers.
    pub cels: BTreeMap<usize, Cel>,
}

pub struct Cel {
    pub x: i64,
    pub y: i64,
    pub opacity: u8,
    pub z_index: i64,
    /// Linked cels share this.
    pub image: Rc<Image>,
}

pub enum Image {
    Pixels(Grid),
    Tiles(Tilemap),
}

/// Pixels or tile numbers, row by row, as the file has them.
pub struct Grid {
    pub width: usize,
    pub height: usize,
    pub bytes: Vec<u8>,
}

pub struct Tileset {
    /// The grid has the size of one tile, and the bytes of all of them.
    pub tiles: Grid,
    pub zero_is_empty: bool,
}

pub struct Tilemap {
    pub map: Grid,
    pub tileset: Rc<Tileset>,
    /// These masks pick the parts of each number in the map.
    pub id: u32,
    pub x_flip: u32,
    pub y_flip: u32,
    pub diagonal_flip: u32,
}

impl Depth {
    pub fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

impl Image {
    /// Returns the size in pixels.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Pixels(grid) => (grid.width, grid.height),
            Self::Tiles(Tilemap { map, tileset, .. }) => {
                (map.width * tileset.tiles.width, map.height * tileset.tiles.height)
            }
        }
    }
}
