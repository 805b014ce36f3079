//! The graphics libs that open a window on Windows or macOS share this code.

mod platform;

#[allow(unused_imports, reason = "the crate is empty on Linux")]
pub use platform::*;
