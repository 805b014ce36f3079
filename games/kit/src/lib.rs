//! What several of the arcade's games share.

#![forbid(unsafe_code)]

mod grid;
mod hud;

pub use grid::{Direction, Point};
pub use hud::{Banner, Hud};
