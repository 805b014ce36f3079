//! Tools for the authors of plugins.

pub mod check;
pub mod describe;
pub mod inspect;
mod kinds;
mod loaded_file;
mod mesh_preview;
pub mod new;
mod rooms;
