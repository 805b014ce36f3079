//! Maps from Tiled: loading one with its images, and the cels that draw it in each view.

mod files;
mod forms;
mod look;
mod map;
mod object_index;
mod roles;
mod shade;
mod sheets;

pub use files::{declared_kind, read};
pub use forms::{GROUND, WALL};
pub use map::{Backdrop, TiledMap};
