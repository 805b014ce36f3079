//! What the libs in a terminal share: taking it over, reading it, and drawing its cells.

#![forbid(unsafe_code)]

mod answers;
mod colors;
mod input;
mod keyboard;
mod keys;
mod screen;
mod tty;

pub use colors::Depth;
pub use input::{Mail, Reader};
pub use screen::{BEGIN_UPDATE, END_UPDATE, Screen};
pub use tty::Tty;

/// By the first of the locale's variables that is set, as the C library decides it.
pub fn speaks_utf8() -> bool {
    let mut values = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    values
        .find(|value| !value.is_empty())
        .is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}
