//! This module is the border with a libretro core. All that is `unsafe` in this game is here, but for the loading.

mod api;
mod callbacks;
mod core;
mod environment;
mod frontend;

pub use self::core::{Core, CoreMetadata, MemoryKind, StartOptions};
pub use callbacks::logging_stdout;
pub use frontend::{AvSettings, Frontend};
