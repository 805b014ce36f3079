//! A map or a tileset from Tiled in a few words, as facts for scripts, and as a picture.

use super::describe::Description;
use super::loaded_file::LoadedFile;
use crate::assets::TiledMap;
use crate::compose::map_picture;
use crate::text::counted;
use anyhow::{Context, Result};
use arcade_api::abi::MapLayerKind;
use arcade_formats::tiled::{Layer, MapData, Tileset};
use serde_json::{Value, json};

/// Without `--png`, a larger map is not drawn.
const MAX_PREVIEW_PIXELS: i64 = 2048 * 2048;

pub fn map(file: &LoadedFile) -> Result<Description> {
    let map = file.asset.tiled()?;
    let MapData { columns, rows, tile_width, tile_height, layers, tilesets, look, .. } = &map.data;
    let objects: usize = layers.iter().map(|layer| layer.objects.len()).sum();
    let summary = format!(
        "{columns}x{rows} tiles of {tile_width}x{tile_height} pixels{}, with {}, {} and {}",
        if look.is_infinite { ", infinite" } else { "" },
        counted(layers.len(), "layer"),
        counted(tilesets.len(), "tileset"),
        counted(objects, "object"),
    );
    let (layers, layer_lines): (Vec<_>, Vec<_>) = layers.iter().map(layer).unzip();
    let (tilesets, tileset_lines): (Vec<_>, Vec<_>) = tilesets.iter().map(|it| tileset_of(map, it)).unzip();
    let (width, height) = (columns * tile_width, rows * tile_height);
    let facts = json!({
        "columns": columns, "rows": rows, "tile_width": tile_width, "tile_height": tile_height,
        "width": width, "height": height, "infinite": look.is_infinite,
        "layers": layers, "tilesets": tilesets, "objects": objects,
    });
    let picture = match file.needs_picture {
        true => Some(map_picture(map).context("--png")?),
        false if i64::from(width) * i64::from(height) <= MAX_PREVIEW_PIXELS => map_picture(map).ok(),
        false => None,
    };
    Ok(Description { summary, facts, details: [layer_lines, tileset_lines].concat(), picture })
}

pub fn tileset(file: &LoadedFile) -> Result<Description> {
    let map = file.asset.tiled()?;
    let (facts, summary) = tileset_of(map, map.data.tilesets.first().context("it is no tileset")?);
    Ok(Description::new(summary, facts))
}

fn layer(layer: &Layer) -> (Value, String) {
    let tiles = layer.chunks.iter().flat_map(|chunk| &chunk.cells).filter(|cell| **cell != 0).count();
    let (kind, content) = match layer.kind {
        MapLayerKind::TILES => ("tiles", counted(tiles, "tile")),
        MapLayerKind::OBJECTS => ("objects", counted(layer.objects.len(), "object")),
        MapLayerKind::IMAGE => {
            ("image", layer.look.image.as_ref().map_or("no image", |image| &image.path).into())
        }
        _ => ("group", "a group".into()),
    };
    let facts = json!({
        "name": layer.name, "path": layer.path, "kind": kind, "visible": !layer.is_hidden,
        "tiles": tiles, "objects": layer.objects.len(),
    });
    (facts, format!("{}: {content}{}", layer.path, if layer.is_hidden { ", hidden" } else { "" }))
}

fn tileset_of(map: &TiledMap, tileset: &Tileset) -> (Value, String) {
    let (name, tiles, [width, height]) = (&tileset.name, map.tile_count(tileset), tileset.look.tile_size);
    let most = if tileset.look.image.is_some() { "" } else { "up to " };
    let line =
        format!("the tileset \"{name}\" has {} of {most}{width}x{height} pixels", counted(tiles, "tile"));
    (json!({"name": name, "tiles": tiles, "tile_width": width, "tile_height": height}), line)
}
