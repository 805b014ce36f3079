//! The graphics libs that read an X server's keyboard share this code.

#![forbid(unsafe_code)]

mod platform;

#[allow(unused_imports, reason = "the crate is empty on Windows and macOS")]
pub use platform::*;
