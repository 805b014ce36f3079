//! The terminal libs share this code, which takes the terminal over, reads it and draws its cells.

#![deny(unsafe_code)]

mod cell_renderer;
mod colors;
mod contrast;
mod decoder;
mod glyphs;
mod input;
mod keys;
mod kitty_modifiers;
mod mouse;
mod platform;
mod tokenizer;
mod tty;

pub use cell_renderer::{BEGIN_UPDATE, CellRenderer, END_UPDATE};
pub use colors::ColorDepth;
pub use decoder::Message;
pub use glyphs::Glyphs;
pub use input::InputReader;
pub use keys::has_interrupt;
pub use platform::{cell_size, glyphs};
pub use tty::Tty;
