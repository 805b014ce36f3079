//! The images of a map, and where in them each tile is.

use crate::assets::Picture;
use anyhow::{Context, Result, ensure};
use arcade_api::Color;
use arcade_api::abi::{CELL_FLIP_DIAGONAL, CELL_FLIP_X, CELL_FLIP_Y, CELL_NUMBER};
use arcade_formats::tiled::{ImageRef, MapData, Tileset};
use std::collections::HashMap;
use std::sync::Arc;

/// A tile is cut out in the frame that first shows it, so it must not take long.
const MAX_TILE_SIDE: u32 = 4096;

pub type LoadImage<'a> = &'a dyn Fn(&ImageRef) -> Result<Arc<Picture>>;

/// The images by their paths.
pub struct Sheets(HashMap<String, Arc<Picture>>);

/// A rectangle of an image.
#[derive(Clone, Copy)]
pub struct Cutout<'a> {
    image: &'a Picture,
    transparent: Option<Color>,
    /// The x, y, width and height. Where it leaves the image, the image repeats.
    pub region: [u32; 4],
}

impl Sheets {
    pub fn load(map: &MapData, load: LoadImage) -> Result<Self> {
        let of_tilesets = map.tilesets.iter().map(|tileset| &tileset.look.image);
        let of_layers = map.layers.iter().map(|layer| &layer.look.image);
        let mut images = HashMap::new();
        for image in of_tilesets.chain(of_layers).chain(map.tiles.iter().map(|tile| &tile.image)).flatten() {
            if !images.contains_key(&image.path) {
                images.insert(image.path.clone(), load(image)?);
            }
        }
        let sheets = Self(images);
        let firsts = map.tilesets.iter().map(|tileset| tileset.first_number);
        for number in firsts.chain(map.tiles.iter().map(|tile| tile.number)) {
            let Some(Cutout { region: [.., width, height], .. }) = sheets.tile(map, number) else { continue };
            let name = &map.tileset_of(number).context("a tile has no tileset")?.name;
            ensure!(
                width.max(height) <= MAX_TILE_SIDE,
                "the tileset \"{name}\" has a tile of {width}x{height} pixels, which is over the limit of \
                 {MAX_TILE_SIDE}x{MAX_TILE_SIDE}; use an image layer"
            );
        }
        Ok(sheets)
    }

    pub fn whole(&self, image: &ImageRef) -> Cutout<'_> {
        let (transparent, image) = (image.transparent, &*self.0[&image.path]);
        Cutout { image, transparent, region: [0, 0, image.width as u32, image.height as u32] }
    }

    /// Returns the columns and rows of a tileset that has one image. As in Tiled, the image decides them.
    pub fn grid(&self, Tileset { look, .. }: &Tileset) -> Option<[u32; 2]> {
        let [_, _, width, height] = self.whole(look.image.as_ref()?).region;
        let count =
            |side: u32, tile: u32| (side + look.spacing).saturating_sub(look.margin) / (tile + look.spacing);
        Some([count(width, look.tile_size[0]), count(height, look.tile_size[1])])
    }

    /// Returns `None` if the map has no such tile.
    pub fn tile(&self, map: &MapData, cell: u32) -> Option<Cutout<'_>> {
        let tileset @ Tileset { look, first_number, .. } = map.tileset_of(cell)?;
        let Some(([columns, rows], image)) = self.grid(tileset).zip(look.image.as_ref()) else {
            let tile = map.tile(cell)?;
            let whole = self.whole(tile.image.as_ref()?);
            let [x, y, width, height] = tile.region.unwrap_or(whole.region);
            let width = width.min(whole.region[2].saturating_sub(x));
            let height = height.min(whole.region[3].saturating_sub(y));
            return (width > 0 && height > 0).then_some(Cutout { region: [x, y, width, height], ..whole });
        };
        let (id, [width, height]) = ((cell & CELL_NUMBER) - first_number, look.tile_size);
        let start = |index: u32, side: u32| look.margin + index * (side + look.spacing);
        let region = || [start(id % columns, width), start(id / columns, height), width, height];
        (id < columns * rows).then(|| Cutout { region: region(), ..self.whole(image) })
    }
}

impl<'a> Cutout<'a> {
    pub fn part(self, region: [u32; 4]) -> Cutout<'a> {
        Cutout { region, ..self }
    }

    /// `flips` are the bits of a cell.
    pub fn cut(self, flips: u32) -> Picture {
        let [left, top, width, height] = self.region.map(|side| side as usize);
        let is_diagonal = flips & CELL_FLIP_DIAGONAL != 0;
        let (across, down) = if is_diagonal { (height, width) } else { (width, height) };
        Picture::from_fn(across, down, |x, y| {
            let x = if flips & CELL_FLIP_X != 0 { across - 1 - x } else { x };
            let y = if flips & CELL_FLIP_Y != 0 { down - 1 - y } else { y };
            if is_diagonal { self.pixel(left + y, top + x) } else { self.pixel(left + x, top + y) }
        })
    }

    /// Returns at most 32x32 of its pixels, evenly spread.
    pub fn sample(self) -> Picture {
        let [left, top, width, height] = self.region.map(|side| side as usize);
        let (across, down) = (width.min(32), height.min(32));
        Picture::from_fn(across, down, |x, y| self.pixel(left + x * width / across, top + y * height / down))
    }

    fn pixel(&self, x: usize, y: usize) -> Color {
        let pixel = self.image.get(x % self.image.width, y % self.image.height);
        if Some(pixel) == self.transparent { Color::NONE } else { pixel }
    }
}
