//! The resource formats as typed structs, and how resources are named. The readers of whole files, which
//! only the core needs, are behind the feature `config`.

mod bare_words;
mod between;
mod color;
#[cfg(feature = "config")]
mod font;
mod generator;
#[cfg(feature = "config")]
mod json;
mod kind;
mod level;
mod link;
mod name;
mod palette;
mod particle_effect;
mod reading;
mod reference;
mod sound_event;
#[cfg(feature = "config")]
mod sprite;
mod strict;
mod upgrade;

pub(crate) use bare_words::StrictJson;
pub use between::Between;
pub use color::NamedColor;
#[cfg(feature = "config")]
pub use font::{FontFile, Strip};
pub use generator::{Choice, Generator, MAX_GENERATOR_STEPS};
#[cfg(feature = "config")]
pub use json::{MAX_JSON_BYTES, MAX_JSON_DEPTH, ReadError, decode_text, locate, locate_text, read_json};
pub use kind::{Kind, is_plain_json, schema_name};
pub use level::{Level, Map, NoRules, Prop};
pub use link::Link;
pub(crate) use name::intern;
pub use name::{Font, Image, Name, Recording, Typeface};
pub use palette::Palette;
pub use particle_effect::{Emitter, MAX_PARTICLES, ParticleEffect};
pub use reading::{Library, MAX_LINK_DEPTH, MAX_LINKS, Resource, read_resource};
pub use reference::{MAX_REFERENCE_BYTES, SHARED, Wanted, map_of, reference_to};
pub use sound_event::{EventPart, Play, SoundEvent};
#[cfg(feature = "config")]
pub use sprite::{Flip, Form, Look, Model, Rows, SpriteFile, SpriteState, state_pointer};
pub(crate) use strict::read as read_strictly;
pub use strict::{at_field, field_in_words, pointer_steps};
pub use upgrade::{MAX_FRAMES, upgrade};
