//! How large a resource file may be.

use super::picture::MAX_IMAGE_SIDE;
use super::sound::MAX_SOUND_BYTES;
use arcade_api::abi::MAX_RAW_BYTES;
use arcade_formats::{Kind, MAX_JSON_BYTES, is_plain_json, tiled};

/// The size limit of an Aseprite file, a font file, a mesh or its buffer.
const MAX_BINARY_BYTES: usize = 64 << 20;

/// Returns the most bytes that a file of this name may have.
pub fn max_bytes(path: &str) -> usize {
    match Kind::of_file(path) {
        Some(kind) if kind == Kind::IMAGE => MAX_IMAGE_SIDE * MAX_IMAGE_SIDE * 4,
        Some(kind) if kind == Kind::SOUND => MAX_SOUND_BYTES,
        Some(kind) if kind == Kind::FONT_FILE || is_native_aseprite(path) => MAX_BINARY_BYTES,
        Some(kind) if kind == Kind::MESH => MAX_BINARY_BYTES,
        Some(kind) if kind.is_tiled() => tiled::MAX_FILE_BYTES,
        None if path.to_lowercase().ends_with(".bin") => MAX_BINARY_BYTES,
        _ => MAX_JSON_BYTES,
    }
}

/// Returns the most bytes that a server may send for this name. A file of no known kind may be read as bytes.
pub fn max_download_bytes(path: &str) -> usize {
    if Kind::of_file(path).is_none() && !is_plain_json(path) { MAX_RAW_BYTES } else { max_bytes(path) }
}

pub fn is_native_aseprite(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default();
    ["ase", "aseprite"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}
