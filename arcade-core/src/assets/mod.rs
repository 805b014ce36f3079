//! The resource manager: finds a game's files by name and keeps them ready to use.
//!
//! A `Tree` finds and reads files, `loader` makes an `Asset` of one, the `Shelf` keeps those and loads in
//! the background, and `Assets` is the face that the rest of the core sees.

mod ascii;
mod asset;
mod cel;
mod counters;
mod data;
mod disk;
mod event;
mod faults;
mod font;
mod ledger;
mod loader;
mod manager;
mod picture;
mod service;
mod shelf;
mod sound;
mod source;
mod sprite;
mod text_form;
mod tree;

pub use ascii::nearest_ascii;
pub use asset::{Asset, Content};
pub use cel::{Cel, CelId};
pub use counters::Count;
pub use data::{blame, files_of_kind, kind_of};
pub use event::{Event, Note};
pub use font::Font;
pub use loader::{load, max_bytes};
pub use manager::Assets;
pub use picture::{MAX_IMAGE_SIDE, Picture, blend};
pub use service::Digests;
pub use sound::{Clip, MAX_SOUND_BYTES};
pub use source::{EmbeddedFile, Source};
pub use sprite::Sprite;
pub use text_form::{HALF_CELL, Mark, TextForm, half_block, half_block_of};
pub use tree::Tree;
