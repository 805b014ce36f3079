//! The resource formats as typed structs, and how resources are named. The sprite and font formats, which
//! games never read, are behind the feature `config`.

pub use arcade_formats::{
    Between, Choice, Emitter, EventPart, Font, Generator, Image, Kind, Level, Link, Map, Name, NamedColor,
    NoRules, Palette, ParticleEffect, Play, Prop, Recording, Resource, SoundEvent, Typeface,
};
#[cfg(feature = "config")]
pub use arcade_formats::{
    Cells, Flip, FontFile, Form, Look, Model, Rows, SheetGrid, SpriteFile, SpriteState, Strip,
};
