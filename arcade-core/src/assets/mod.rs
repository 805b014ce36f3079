//! The resource manager: finds a game's files by name and keeps them ready to use.

mod ascii;
mod cel;
mod font;
mod manager;
mod picture;
mod sound;
mod source;
mod sprite;
mod text_form;

pub use ascii::nearest_ascii;
pub use cel::{Cel, CelId};
pub use font::Font;
pub use manager::{Assets, Digests};
pub use picture::{MAX_IMAGE_SIDE, Picture, blend};
pub use sound::{Clip, MAX_SOUND_BYTES};
pub use source::{EmbeddedFile, Source};
pub use sprite::Sprite;
pub use text_form::{HALF_CELL, TextForm, half_block};
