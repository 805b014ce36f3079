//! The terminal, on Windows and on Unix. Once it is taken, both speak the same escape sequences.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::Tty;
