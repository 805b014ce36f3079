//! The terminal libs share this code, which takes the terminal over, reads it and draws its cells.

#![forbid(unsafe_code)]

mod cell_renderer;
mod colors;
mod contrast;
mod decoder;
mod input;
mod keys;
mod local_keyboard;
mod mouse;
mod tokenizer;
mod tty;

pub use cell_renderer::{BEGIN_UPDATE, CellRenderer, END_UPDATE};
pub use colors::ColorDepth;
pub use decoder::Message;
pub use input::InputReader;
pub use keys::has_interrupt;
pub use tty::Tty;

/// Reads the first of the locale's variables that is set, as the C library does.
pub fn is_utf8_locale() -> bool {
    let mut values = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    values
        .find(|value| !value.is_empty())
        .is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}
