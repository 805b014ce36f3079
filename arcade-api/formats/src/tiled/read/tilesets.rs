//! Reads a tileset and its tiles.

use super::allowance::Allowance;
use super::document::{Node, Result};
use super::objects::{finish_object, read_object};
use super::properties::read_properties;
use crate::tiled::model::{MapData, TileData, Tileset, TilesetLook};
use arcade_abi::CELL_NUMBER;

/// No image has a longer side.
pub const MAX_TILE_SIDE: u32 = 8192;

const ALIGNMENTS: [&str; 10] = [
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
];

/// Appends the tileset to the map's, all of whose numbers must be below `first_number`.
pub fn add_tileset(
    node: Node,
    first_number: u32,
    map: &mut MapData,
    allowance: &mut Allowance,
) -> Result<()> {
    // What is unspecified is the bottom left.
    let alignment = node.choice("objectalignment", &ALIGNMENTS)?.checked_sub(1).unwrap_or(6);
    let most_id = CELL_NUMBER - first_number;
    let mut look = TilesetLook {
        image: node.image()?,
        tile_size: [node.count("tilewidth", MAX_TILE_SIDE)?, node.count("tileheight", MAX_TILE_SIDE)?],
        margin: node.count("margin", MAX_TILE_SIDE)?,
        spacing: node.count("spacing", MAX_TILE_SIDE)?,
        id_count: node.count("tilecount", most_id)?,
        anchor: [alignment % 3, alignment / 3].map(|halves| halves as f32 / 2.0),
        fits_grid: node.choice("tilerendersize", &["tile", "grid"])? == 1,
        keeps_aspect: node.choice("fillmode", &["stretch", "preserve-aspect-fit"])? == 1,
    };
    if look.image.is_some() && look.tile_size.contains(&0) {
        return Err(node.fault("the tileset needs a `tilewidth` and a `tileheight` of at least 1"));
    }
    // A tileset that has grown since the map was saved loses the numbers that the next one has.
    map.tiles.truncate(map.tiles.partition_point(|tile| tile.number < first_number));
    let mut tiles = Vec::new();
    for tile in node.list("tiles")? {
        let id = tile.require("id")?.as_whole(0..=most_id.into())? as u32;
        look.id_count = look.id_count.max(id + 1);
        tiles.push(read_tile(tile, first_number, id, &look, allowance)?);
    }
    tiles.sort_by_key(|tile| tile.number);
    tiles.dedup_by_key(|tile| tile.number);
    map.tiles.append(&mut tiles);
    let offset = |key| node.get("tileoffset").map_or(Ok(0.0), |offset| offset.number(key, 0.0));
    map.tilesets.push(Tileset {
        first_number,
        offset: [offset("x")?, offset("y")?],
        name: node.text("name")?.into(),
        class: node.text("class")?.into(),
        properties: read_properties(node, allowance)?,
        look,
    });
    Ok(())
}

fn read_tile(
    node: Node,
    first_number: u32,
    id: u32,
    tileset: &TilesetLook,
    allowance: &mut Allowance,
) -> Result<TileData> {
    allowance.spend(size_of::<TileData>() + node.document.path.len() * 2, node)?;
    let side = |key| node.count(key, MAX_TILE_SIDE);
    let region = [side("x")?, side("y")?, side("width")?, side("height")?];
    let region = Some(region).filter(|[.., width, height]| width * height > 0);
    let size = match (region, [side("imagewidth")?, side("imageheight")?]) {
        (Some([.., width, height]), _) => [width, height],
        (None, [0, _] | [_, 0]) => tileset.tile_size,
        (None, size) => size,
    };
    let (mut frames, mut end) = (Vec::new(), 0);
    for frame in node.list("animation")? {
        end += u64::from(frame.count("duration", u32::MAX)?);
        frames.push((first_number + frame.count("tileid", CELL_NUMBER - first_number)?, end));
    }
    let mut shapes = Vec::new();
    if let Some(group) = node.get("objectgroup") {
        for shape in group.list("objects")? {
            let object = read_object(shape, &Default::default(), allowance)?;
            shapes.push(finish_object(object, [0.0; 2], &MapData::default(), shape, allowance)?);
        }
    }
    Ok(TileData {
        number: first_number + id,
        size: size.map(|side| side as f32),
        class: node.class()?.into(),
        shapes,
        properties: read_properties(node, allowance)?,
        image: node.image()?,
        region,
        frames,
    })
}
