//! Reaches the console of Windows, whether Windows Terminal, the classic window or an SSH server shows it.

#![allow(unsafe_code)]

mod clipboard;
mod console;
mod font;
mod input;
mod records;

pub use console::{CHUNK_SIZE, Output, REPORTS_OFF, REPORTS_ON, RawMode, check, is_local_console};
pub use font::{cell_size, glyphs};
pub use input::{Input, InputGuard, read_replies};
