//! Sprites from Aseprite: its own files, and the sheets that it exports. Each tag is a state.

mod blend;
mod document;
mod export;
mod fields;
mod native;
mod parse;
mod plan;
mod render;
mod single_tag;
mod tags;

pub use export::{is_export, load_export};
pub use native::load_native;
