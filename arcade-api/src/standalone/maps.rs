//! `Standalone`'s reader of the maps that are embedded in a game.

use arcade_formats::tiled::MapData;

type Files<'a> = &'a [(&'static str, &'static [u8])];

#[cfg(feature = "tiled")]
pub(super) fn load_map(files: Files, name: &str) -> Result<MapData, String> {
    use arcade_formats::{Kind, ResourceRef, tiled};

    let find = |wanted: &str| files.iter().find(|(path, _)| path.to_lowercase() == wanted.to_lowercase());
    let missing = |name: &str| format!("{name}: no such file in the game");
    let paths =
        ResourceRef::new(Kind::TILED_MAP, name).paths().map_err(|fault| format!("{name}: {fault}"))?;
    let (path, bytes) = paths.iter().find_map(|path| find(path)).ok_or_else(|| missing(name))?;
    let read = |path: &str| find(path).map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| missing(path));
    tiled::read_map(path, bytes, &read).map_err(|fault| format!("{path}: {fault}"))
}

#[cfg(not(feature = "tiled"))]
pub(super) fn load_map(_files: Files, name: &str) -> Result<MapData, String> {
    Err(format!("{name}: to read a map without the arcade, turn on the feature `tiled` of arcade-api"))
}
