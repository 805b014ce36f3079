//! The graphics libs that read an X server's keyboard share this code.

#![forbid(unsafe_code)]

mod keymap;
mod keysyms;

pub use keymap::Keymap;
pub use keysyms::key_of;
pub use xkeysym::Keysym;
