//! Tells Tiled's files from others, and reads one with those that it names.

use crate::assets::Tree;
use anyhow::{Error, Result};
use arcade_formats::tiled::{MapData, read_map, read_tileset};
use arcade_formats::{Kind, ResourceRef, is_plain_json, read_json, reference_to};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// Returns the kind of a file that Tiled has saved. A plain `.json` file is told by its content.
pub fn declared_kind(tree: &Tree, path: &str) -> Option<Kind<'static>> {
    #[derive(Deserialize)]
    struct Heading {
        #[serde(rename = "type")]
        kind: Option<String>,
        orientation: Option<IgnoredAny>,
        tilesets: Option<IgnoredAny>,
        #[serde(rename = "tilewidth")]
        _tile_width: IgnoredAny,
    }

    let named = [Kind::TILED_MAP, Kind::TILED_TILESET].into_iter().find(|kind| kind.is_named_in(path));
    if named.is_some() || !is_plain_json(path) {
        return named;
    }
    let bytes = tree.read_raw(path).ok()?;
    // The lenient reader has a smaller limit than a map has.
    let heading: Heading = serde_json::from_slice(&bytes).ok().or_else(|| read_json(&bytes).ok())?;
    match heading.kind.as_deref() {
        Some("tileset") => Some(Kind::TILED_TILESET),
        Some("map") | None => heading.orientation.and(heading.tilesets).map(|_| Kind::TILED_MAP),
        Some(_) => None,
    }
}

/// Reads the map or the tileset at `path`, which `bytes` holds.
pub fn read(tree: &Tree, path: &str, kind: Kind, bytes: &[u8]) -> Result<MapData> {
    let linked = |linked: &str| {
        tree.neighbours.note(linked, path);
        let found = tree.resolve(&ResourceRef::new(Kind::JSON, &reference_to(linked)));
        let found = found.map_err(|fault| fault.root_cause().to_string())?;
        tree.read_raw(&found).map(Vec::from).map_err(|fault| format!("{found}: {fault:#}"))
    };
    let read = if kind == Kind::TILED_MAP { read_map } else { read_tileset };
    read(path, bytes, &linked).map_err(Error::msg)
}
