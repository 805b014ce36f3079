//! A graphics lib may declare that it leaves the terminal alone.

use crate::platform::derive::StableAbi;

/// Asks a lib for its [`TerminalExtension`].
pub const TERMINAL_EXTENSION: &str = "arcade.terminal/1";

/// The core assumes that a lib without this extension may use the terminal.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct TerminalExtension {
    /// The size of this struct.
    pub size: u32,
    /// If this is not zero, the lib never reads, writes or configures the terminal. It can then be open beside
    /// a lib that does.
    pub no_terminal: u32,
}
