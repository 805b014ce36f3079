//! A game that opens content may ask to read further paths.

use crate::base::{Array, Bytes, Str};
use crate::platform::derive::StableAbi;

/// Asks a game for its [`AccessExtension`].
pub const ACCESS_EXTENSION: &str = "arcade.access/1";

/// A file or a folder that a game wants to read.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Access {
    /// The game finds the result under this name among the `paths` of its `Setup`. Several may share one.
    pub name: Str,
    /// It starts with `/`, with `~`, with `$VARIABLE` for each of the paths in a variable of the user's, or
    /// with `{KEY}` for the path in the game's option of that key.
    pub path: Str,
    /// If this is not empty, `path` is a file of `key = "value"` lines. The game does not get that file, but
    /// the path that this key has there.
    pub key: Str,
    /// If this is not zero, the game does not get the folder, but the companions of its content that lie up to
    /// three levels down: `Tetris.srm` for `Tetris.gb`.
    pub companions_only: u32,
}

/// A path that the core has found for an [`Access`].
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct GrantedPath {
    /// The name of the [`Access`].
    pub name: Str,
    /// It is absolute, or empty for a variable that is empty. It need not exist, nor be UTF-8 except on Windows.
    pub path: Bytes,
}

/// A game is confined, and can open no file that it was not given. One that declares `OPENS_CONTENT` asks with
/// this for more to read, such as a folder of BIOS files. The user is asked once, and may say no.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct AccessExtension {
    /// The size of this struct.
    pub size: u32,
    /// Returns up to 64 paths. Required.
    ///
    /// - Order: at any time.
    /// - Ownership: all of it is static.
    pub paths: Option<unsafe extern "C" fn() -> Array<Access>>,
}
