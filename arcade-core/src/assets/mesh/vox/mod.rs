//! Reads MagicaVoxel's `.vox` files.

mod chunks;
mod faces;
mod scene;

pub use scene::read;
