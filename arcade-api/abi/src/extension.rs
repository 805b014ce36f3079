//! The optional parts of the contract. A name's number changes only if its table breaks.

use crate::base::{Array, Bytes, Status, Str};
use crate::platform::derive::StableAbi;

/// Asks a game for its [`StateExtension`].
pub const STATE_EXTENSION: &str = "arcade.state/1";
/// Asks a game for its [`FilesExtension`].
pub const FILES_EXTENSION: &str = "arcade.files/1";
/// Asks a lib for its [`SoundExtension`].
pub const SOUND_EXTENSION: &str = "arcade.sound/1";
/// Asks a lib for its [`WakeExtension`].
pub const WAKE_EXTENSION: &str = "arcade.wake/1";

/// A lib is given sound at this many frames a second.
pub const SAMPLE_RATE: u32 = 48_000;

/// A game has this extension if it can save its whole state as bytes that mean the same on every machine.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct StateExtension {
    /// The size of this struct.
    pub size: u32,
    /// Points `state` at the saved state, and changes nothing. If it cannot be saved just now, it
    /// leaves the pointer null, and is asked again later. Required.
    ///
    /// - Order: between ticks.
    /// - Ownership: the game owns the bytes and keeps them until its next call.
    /// - Failure: ends the run.
    pub save: Option<unsafe extern "C" fn(game: *mut (), state: *mut Bytes) -> Status>,
    /// Puts the game in a saved state. Required.
    ///
    /// - Order: between ticks.
    /// - Lifetime: `state` expires on return.
    /// - Failure: for bytes that are damaged or of another version; leave the game as it was.
    pub load: Option<unsafe extern "C" fn(game: *mut (), state: Bytes) -> Status>,
}

/// A file inside a game's library.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct File {
    /// The path starts at the game's root, and has forward slashes: `sprites/ball.spr`.
    pub path: Str,
    /// The file's content.
    pub data: Bytes,
}

/// A game has this extension if it carries its resources inside its library.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct FilesExtension {
    /// The size of this struct.
    pub size: u32,
    /// Gives the files. Required.
    ///
    /// - Order: at any time.
    /// - Lifetime: the result and all that it points to are static.
    pub files: Option<unsafe extern "C" fn() -> Array<File>>,
}

/// A lib with the `SOUND` role has this extension. It plays stereo at `SAMPLE_RATE`, and silence when it runs
/// out.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct SoundExtension {
    /// The size of this struct.
    pub size: u32,
    /// Appends `frames` pairs of samples (left, right; -1 to 1), without waiting, and stores in
    /// `queued` how many frames are now unplayed. `frames` may be zero. Required.
    ///
    /// - Order: between an `open` for `SOUND` and `close`.
    /// - Lifetime: `samples` expires on return.
    /// - Failure: the core closes the lib, and play goes on silently.
    pub queue: Option<
        unsafe extern "C" fn(lib: *mut (), samples: *const f32, frames: u32, queued: *mut u32) -> Status,
    >,
}

/// A lib has this extension if its `poll` can be cut short. It is then given long waits, and costs nothing
/// while nothing happens; any other lib is polled every few milliseconds.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct WakeExtension {
    /// The size of this struct.
    pub size: u32,
    /// Makes the `poll` in progress, or else the next one, return at once. Required.
    ///
    /// - Thread: another than the rest, at the same time as `poll` or `present`.
    /// - Order: between `open` and `close`.
    pub wake: Option<unsafe extern "C" fn(lib: *mut ())>,
}
