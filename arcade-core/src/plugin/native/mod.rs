//! The calls across the ABI. This code runs in a worker, or in the core under `--in-process`.

mod canvas;
mod describe;
mod game;
mod gfx;
pub mod inspect;
mod layout;
pub mod lend;
mod lib_host;
mod library;
#[cfg(test)]
pub mod linked;
mod newer;
mod offer;
mod remote;
mod shaders;
mod status;
mod text;
mod views;
mod waker;

pub use canvas::record;
pub use describe::{describe, game_info};
pub use game::NativeGame;
pub use gfx::NativeLib;
pub use offer::offer;
pub use remote::NativeRemote;
pub use shaders::NativeShaders;
pub use views::{PaintedView, ViewPainter, is_cells};
pub use waker::Waker;
