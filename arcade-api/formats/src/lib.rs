//! The arcade's resource files as structs, the names that refer to them, and their readers.
//!
//! Plugins reach the public part through `arcade-api`. What that crate does not re-export is shared only
//! with the core and the SDK, and may change in any release.

#![warn(missing_docs)]

pub mod tiled;

mod between;
mod color;
#[cfg(feature = "config")]
mod font;
mod generator;
mod json;
mod kind;
mod level;
mod link;
mod measuring;
mod name;
mod palette;
mod particle_effect;
mod provider;
mod reading;
mod reference;
mod resources;
mod rng;
#[cfg(feature = "config")]
mod sheet;
mod sound;
mod sound_event;
mod sprite;
#[cfg(feature = "config")]
mod sprite_file;
mod text_layout;
mod upgrade;

pub use between::Between;
pub use color::NamedColor;
pub use generator::{Choice, Generator};
pub use json::{JsonError, StrictJson, child_pointer, read_value};
pub use kind::{Kind, is_plain_json, schema_name};
pub use level::{Level, Map, NoRules, Prop};
pub use link::Link;
pub use measuring::{Measurer, measure_table};
pub use name::{Font, Image, Name, Recording, Typeface, intern};
pub use palette::Palette;
pub use particle_effect::{Emitter, MAX_PARTICLES, ParticleEffect};
pub use provider::{ReplyBuffer, ResolvedFile, ResourceProvider, resource_table};
pub use reading::{FileAccess, Resource, read_resource};
pub use reference::{MAX_REFERENCE_BYTES, ResourceRef, SHARED, addable_path, raw_path, reference_to};
pub use resources::Resources;
pub use rng::Rng;
pub use sound::Sound;
pub use sound_event::{EventPart, Play, SoundEvent};
pub use sprite::{Sprite, SpriteRegion, cell_state};
pub use text_layout::{FontMetrics, Monospace, Pen, columns_of, text_size, wrap_text};
pub use upgrade::{MAX_FRAMES, upgrade};
#[cfg(feature = "config")]
pub use {
    font::{FontFile, Strip},
    json::{MAX_JSON_BYTES, decode_text, locate, locate_text, read_json, with_position},
    sheet::{Cells, SheetGrid},
    sprite_file::{Flip, Form, Look, Model, Rows, SpriteFile, SpriteState, state_pointer},
};
