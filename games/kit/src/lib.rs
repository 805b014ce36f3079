//! What several of the arcade's games share.

#![forbid(unsafe_code)]

pub mod flow;
mod grid;
mod hud;

pub use grid::{Direction, Point};
pub use hud::{Banner, Hud};
