//! The resource formats as typed structs, and their readers.

mod color;
mod font;
mod json;
mod sprite;

pub use color::NamedColor;
pub use font::{FontFile, Strip};
pub use json::{MAX_JSON_BYTES, MAX_JSON_DEPTH, ReadError, decode_text, read_json};
pub use sprite::{Flip, Form, Look, Model, Rows, SpriteFile, SpriteState};
