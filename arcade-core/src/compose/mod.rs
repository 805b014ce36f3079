//! Turns what a game queues into what a lib shows.
//!
//! A [`SceneBuilder`] checks a game's commands and records them as a [`Scene`]. The core stacks scenes into
//! a [`Frame`], in which names have become cels. A lib's worker paints that frame with [`CellPainter`],
//! [`PixelPainter`], [`PixelsAndText`] or [`PiecePainter`].

#![forbid(unsafe_code)]

mod area;
mod bounded;
mod builder;
mod cells;
mod checksum;
mod color;
mod commands;
mod coord;
mod cost;
mod display_list;
mod effect;
mod frame;
mod limits;
mod map_picture;
mod painter;
mod pieces;
mod pixels;
mod pixels_and_text;
mod placement;
mod player_names;
mod pool;
mod pooled_bytes;
mod raw;
mod region;
mod scene;
mod shader_use;
mod shading;
mod shape;
mod span;
mod stacking;
mod styles;
mod targets;
mod tile_commands;
mod tiling;
mod transform;
mod validation;

pub use area::Area;
pub use builder::SceneBuilder;
pub use cells::{CellPainter, RowFold, fewest_rows};
pub use display_list::Cels;
pub use effect::Effect;
pub use frame::Frame;
pub use map_picture::map_picture;
pub use pieces::{PieceList, PiecePainter};
pub use pixels::PixelPainter;
pub use pixels_and_text::PixelsAndText;
pub use placement::Placement;
pub use player_names::PlayerNames;
pub use raw::{CommandData, RawCommand, RawEffect, RawShader, RawStyle};
pub use scene::Scene;
pub use shading::{Shading, StandIns};
