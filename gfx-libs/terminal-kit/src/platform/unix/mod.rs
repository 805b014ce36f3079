//! Reaches the terminal through termios, on Linux and macOS.

mod input;
#[cfg(target_os = "linux")]
mod local_keyboard;
mod terminal;
mod wait;
#[cfg(target_os = "linux")]
mod x11_keyboard;

pub use input::{Input, InputGuard, read_replies};
pub use terminal::{
    CHUNK_SIZE, Output, REPORTS_OFF, REPORTS_ON, RawMode, cell_size, check, glyphs, is_local_console,
};
