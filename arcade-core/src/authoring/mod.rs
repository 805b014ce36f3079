//! Tools for the authors of plugins.

pub mod check;
pub mod describe;
mod describe_tiled;
pub mod inspect;
mod kinds;
mod loaded_file;
mod mesh_preview;
pub mod new;
mod rooms;
