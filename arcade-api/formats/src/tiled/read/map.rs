//! Reads a whole map, or a tileset by itself.

use super::allowance::{Allowance, ReadFile};
use super::document::{Document, MAX_PIXELS, Node, Result};
use super::layers::LayerReader;
use super::properties::read_properties;
use super::tilesets::{MAX_TILE_SIDE, add_tileset};
use crate::tiled::model::{MapData, MapLook};
use arcade_abi::CELL_NUMBER;
use std::collections::{HashMap, HashSet};

/// Reads the map at `path`, which `bytes` holds. An error names the file only if it is another.
pub fn read_map(path: &str, bytes: &[u8], read: ReadFile) -> Result<MapData> {
    let document = Document::parse(path, bytes, "map", String::new())?;
    let root = document.root();
    let mut reader = LayerReader {
        map: read_heading(root)?,
        allowance: Allowance::new(read),
        first_numbers: HashMap::new(),
        templates: HashMap::new(),
    };
    reader.map.properties = read_properties(root, &mut reader.allowance)?;
    add_tilesets(root, &mut reader)?;
    reader.add_layers(root, None)?;
    let mut map = MapData { bytes: reader.allowance.bytes, ..reader.map };
    if map.look.is_infinite {
        fit_to_chunks(&mut map);
    }
    make_unique(map.layers.iter_mut().map(|layer| &mut layer.id).collect());
    make_unique(map.layers.iter_mut().flat_map(|layer| &mut layer.objects).map(|it| &mut it.id).collect());
    Ok(map)
}

/// Returns a map that has this tileset and no layers.
pub fn read_tileset(path: &str, bytes: &[u8], read: ReadFile) -> Result<MapData> {
    let (document, mut allowance) =
        (Document::parse(path, bytes, "tileset", String::new())?, Allowance::new(read));
    let mut map = MapData::default();
    add_tileset(document.root(), 1, &mut map, &mut allowance)?;
    [map.tile_width, map.tile_height] = map.tilesets[0].look.tile_size.map(|side| side.max(1) as i32);
    Ok(MapData { bytes: allowance.bytes, ..map })
}

fn read_heading(root: Node) -> Result<MapData> {
    if let Some(field) = root.get("orientation").filter(|field| field.value != "orthogonal") {
        let name: String = field.as_text()?.chars().take(20).collect();
        return Err(field.fault(format!("the map is {name}, and only orthogonal maps can be loaded")));
    }
    let whole = |key, least, most| Ok::<_, String>(root.require(key)?.as_whole(least..=most)? as i32);
    let tile_width = whole("tilewidth", 1, MAX_TILE_SIDE.into())?;
    let tile_height = whole("tileheight", 1, MAX_TILE_SIDE.into())?;
    let order = root.choice("renderorder", &["right-down", "left-down", "right-up", "left-up"])?;
    Ok(MapData {
        columns: whole("width", 0, MAX_PIXELS / i64::from(tile_width))?,
        rows: whole("height", 0, MAX_PIXELS / i64::from(tile_height))?,
        tile_width,
        tile_height,
        class: root.text("class")?.into(),
        look: MapLook {
            is_infinite: root.flag("infinite", false)?,
            background: root.color("backgroundcolor")?.unwrap_or_default(),
            parallax_origin: [root.number("parallaxoriginx", 0.0)?, root.number("parallaxoriginy", 0.0)?],
            runs_left: order % 2 == 1,
            runs_up: order >= 2,
        },
        ..MapData::default()
    })
}

fn add_tilesets(root: Node, reader: &mut LayerReader) -> Result<()> {
    let LayerReader { map, allowance, first_numbers, .. } = reader;
    let with_number =
        |node| Ok((Node::require(node, "firstgid")?.as_whole(1..=CELL_NUMBER.into())? as u32, node));
    let mut tilesets = root.list("tilesets")?.map(with_number).collect::<Result<Vec<_>>>()?;
    tilesets.sort_by_key(|(first_number, _)| *first_number);
    for (first_number, node) in tilesets {
        match node.get("source") {
            None => add_tileset(node, first_number, map, allowance)?,
            Some(link) => {
                add_tileset(allowance.open(link, "tileset")?.root(), first_number, map, allowance)?;
                first_numbers.insert(link.as_path()?, first_number);
            }
        }
    }
    Ok(())
}

/// An infinite map that has no tiles keeps the size that its file gives.
fn fit_to_chunks(map: &mut MapData) {
    let edges = map.layers.iter().flat_map(|layer| {
        let (columns, rows) = (layer.chunk_columns, layer.chunk_rows);
        layer.chunks.iter().map(move |it| [it.column, it.row, it.column + columns, it.row + rows])
    });
    let union = |a: [i32; 4], b: [i32; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
    if let Some([left, top, right, bottom]) = edges.reduce(union) {
        (map.first_column, map.first_row, map.columns, map.rows) = (left, top, right - left, bottom - top);
    }
}

/// Old files have no ids, and a merge in version control can repeat one.
fn make_unique(ids: Vec<&mut u32>) {
    let taken: HashSet<u32> = ids.iter().map(|id| **id).collect();
    let (mut seen, mut unused) = (HashSet::from([0]), (1..).filter(|id| !taken.contains(id)));
    for id in ids.into_iter().filter(|id| !seen.insert(**id)) {
        *id = unused.next().unwrap_or_default();
    }
}
