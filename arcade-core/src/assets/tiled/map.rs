//! A loaded map, which cuts the cels of its tiles as they are first shown.

use super::forms::{TileForms, backdrop_cel};
use super::look::TileLook;
use super::object_index::ObjectIndex;
use super::roles::{Census, Company, LayerRole, census};
use super::shade::Shade;
use super::sheets::{LoadImage, Sheets};
use crate::assets::Cel;
use crate::assets::budget::{Budget, Charge};
use crate::text::excerpt;
use anyhow::Result;
use arcade_api::abi::CELL_NUMBER;
use arcade_formats::tiled::{MapData, Property, TileData, Tileset};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The cels are forgotten once they take this much, which is more than one frame may draw.
const MAX_CEL_BYTES: usize = 128 << 20;
const MAX_WARNINGS: usize = 20;

pub struct TiledMap {
    pub data: MapData,
    /// A tile reaches at most so many pixels out of its place.
    pub overhang: i32,
    sheets: Sheets,
    /// Each layer has one of both.
    roles: Vec<LayerRole>,
    objects: Vec<ObjectIndex>,
    cels: Mutex<(CelsByPart, Charge)>,
}

type CelsByPart = HashMap<Part, Arc<Cel>, foldhash::fast::FixedState>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// `frame` is the number of the tile whose picture shows.
    Tile {
        layer: usize,
        cell: u32,
        frame: u32,
    },
    Backdrop {
        layer: usize,
        corner: [i32; 2],
    },
}

/// An image layer is cut into squares, so that only those that show are sent to a lib.
#[derive(Clone, Copy)]
pub struct Backdrop {
    /// The size of what repeats. A tiny image is in it many times.
    pub size: [i32; 2],
}

impl Backdrop {
    pub const PIECE_SIDE: i32 = 256;
}

impl TiledMap {
    /// `warn` is told of whatever cannot be drawn as the author meant.
    pub fn new(data: MapData, images: LoadImage, budget: &Budget, warn: &dyn Fn(&str)) -> Result<Self> {
        let (sheets, company) = (Sheets::load(&data, images)?, Company::of(&data));
        let (mut roles, mut warnings, mut shades) = (Vec::new(), look_faults(&data), HashMap::new());
        for layer in &data.layers {
            let census = census(layer);
            warnings.extend(
                missing_tile(&data, &sheets, &census)
                    .map(|fault| format!("the layer \"{}\" has {fault}", excerpt(&layer.path))),
            );
            let shade = |number| {
                let of_tile = || Some(Shade::of(sheets.tile(&data, number)?.sample().pixels.into_iter()));
                *shades.entry(number).or_insert_with(of_tile)
            };
            roles.push(LayerRole::of(&data, layer, &census, &company, shade));
        }
        warnings.iter().take(MAX_WARNINGS).for_each(|warning| warn(warning));
        Ok(Self {
            overhang: overhang(&data, &sheets),
            objects: data.layers.iter().map(|layer| ObjectIndex::new(&data, layer)).collect(),
            cels: Mutex::new((HashMap::default(), budget.empty_charge())),
            data,
            sheets,
            roles,
        })
    }

    pub fn objects(&self, layer: usize) -> &ObjectIndex {
        &self.objects[layer]
    }

    pub fn tile_count(&self, tileset: &Tileset) -> usize {
        let is_its_own = |tile: &&TileData| {
            self.data.tileset_of(tile.number).is_some_and(|own| std::ptr::eq(own, tileset))
        };
        let listed = || {
            let first = self.data.tiles.partition_point(|tile| tile.number < tileset.first_number);
            self.data.tiles[first..].iter().take_while(is_its_own).count()
        };
        self.sheets.grid(tileset).map_or_else(listed, |[columns, rows]| (columns * rows) as usize)
    }

    /// Returns the cel of a cell at `ms` into its animation, with its flips, unless the map has no such tile.
    pub fn tile_cel(&self, layer: usize, cell: u32, ms: u64) -> Option<Arc<Cel>> {
        let (data, tile) = (&self.data, self.data.tile(cell));
        let frame = tile.and_then(|tile| frame_at(tile, ms)).unwrap_or(cell & CELL_NUMBER);
        self.cached(Part::Tile { layer, cell, frame }, || {
            let picture = self.sheets.tile(data, frame)?.cut(cell);
            let of_tiles = [data.tile(frame), tile].into_iter().flatten().map(|tile| &tile.properties);
            let owners = of_tiles.chain([&data.layers[layer].properties, &data.tileset_of(cell)?.properties]);
            let forms = TileForms {
                role: self.roles[layer].role_of(tile, Shade::of(picture.pixels.iter().copied())),
                look: owners.map(|properties| TileLook::read(properties, &mut drop)).reduce(TileLook::or)?,
                flips: cell,
                grid_side: data.tile_width.min(data.tile_height),
            };
            Some(forms.cel(picture))
        })
    }

    /// Returns `None` unless the layer has an image.
    pub fn backdrop(&self, layer: usize) -> Option<Backdrop> {
        let look = &self.data.layers[layer].look;
        let [_, _, width, height] = self.sheets.whole(look.image.as_ref()?).region.map(|side| side as i32);
        let times = |side: i32, repeats| if repeats { (Backdrop::PIECE_SIDE / side).max(1) } else { 1 };
        let size = || [width * times(width, look.repeats[0]), height * times(height, look.repeats[1])];
        (width > 0 && height > 0).then(|| Backdrop { size: size() })
    }

    /// Returns the square of an image layer that starts at `corner`, which is inside it.
    pub fn backdrop_cel(&self, layer: usize, corner: [i32; 2]) -> Option<Arc<Cel>> {
        self.cached(Part::Backdrop { layer, corner }, || {
            let (size, image) = (self.backdrop(layer)?.size, self.data.layers[layer].look.image.as_ref()?);
            let [width, height] = [0, 1].map(|axis| (size[axis] - corner[axis]).min(Backdrop::PIECE_SIDE));
            let region = [corner[0], corner[1], width, height].map(|side| side as u32);
            Some(backdrop_cel(self.sheets.whole(image).part(region).cut(0)))
        })
    }

    fn cached(&self, part: Part, make: impl FnOnce() -> Option<Cel>) -> Option<Arc<Cel>> {
        let (cels, charge) = &mut *self.cels.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = cels.get(&part) {
            return Some(known.clone());
        }
        let cel = Arc::new(make()?);
        if charge.bytes() > MAX_CEL_BYTES {
            cels.clear();
            charge.clear();
        }
        if charge.add(cel.bytes()).is_ok() {
            cels.insert(part, cel.clone());
        }
        Some(cel)
    }
}

fn frame_at(TileData { frames, .. }: &TileData, ms: u64) -> Option<u32> {
    let ms = ms.checked_rem(frames.last()?.1).unwrap_or(0);
    Some(frames.get(frames.partition_point(|(_, end)| *end <= ms)).unwrap_or(&frames[0]).0)
}

fn overhang(map: &MapData, sheets: &Sheets) -> i32 {
    let firsts = map.tilesets.iter().map(|tileset| tileset.first_number);
    let of_tile = |number| {
        let (Tileset { offset: [x, y], look, .. }, cutout) =
            (map.tileset_of(number)?, sheets.tile(map, number)?);
        let ([_, _, width, height], grid) = (cutout.region, [map.tile_width, map.tile_height]);
        let (longest, shift) = (width.max(height) as i32, x.abs().max(y.abs()).ceil() as i32);
        Some(match look.fits_grid {
            true => {
                grid[0].abs_diff(grid[1]) as i32 + shift.saturating_mul(grid[0].max(grid[1])).min(1 << 23)
            }
            false => (longest - grid[0].min(grid[1])).max(0) + shift,
        })
    };
    firsts.chain(map.tiles.iter().map(|tile| tile.number)).filter_map(of_tile).max().unwrap_or(0)
}

fn missing_tile(map: &MapData, sheets: &Sheets, census: &Census) -> Option<String> {
    let number = *census.keys().filter(|number| sheets.tile(map, **number).is_none()).min()?;
    Some(match map.tileset_of(number) {
        Some(Tileset { name, first_number, .. }) => {
            format!("the tile {} of \"{}\", which that tileset lacks", number - first_number, excerpt(name))
        }
        None => format!("the tile {number}, which is in no tileset"),
    })
}

fn look_faults(map: &MapData) -> Vec<String> {
    let mut faults = Vec::new();
    let mut check = |properties: &[Property], owner: &dyn Fn() -> String| {
        TileLook::read(properties, &mut |fault| {
            faults.extend((faults.len() < MAX_WARNINGS).then(|| format!("{}: {fault:#}", owner())));
        });
    };
    for layer in &map.layers {
        check(&layer.properties, &|| format!("the layer \"{}\"", excerpt(&layer.path)));
    }
    for tileset in &map.tilesets {
        check(&tileset.properties, &|| format!("the tileset \"{}\"", excerpt(&tileset.name)));
    }
    for (tile, tileset) in map.tiles.iter().filter_map(|tile| Some((tile, map.tileset_of(tile.number)?))) {
        let id = tile.number - tileset.first_number;
        check(&tile.properties, &|| format!("the tile {id} of \"{}\"", excerpt(&tileset.name)));
    }
    faults
}
