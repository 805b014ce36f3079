//! Telling a game that its files have been edited.

use crate::base::{Array, Status, Str};
use crate::game::Host;
use crate::platform::derive::StableAbi;

/// Asks a game for its [`WatchExtension`]. From ABI 1.1.
pub const WATCH_EXTENSION: &str = "arcade.watch/1";

/// With this, a game reads its files again while their author edits them under `--watch`, and after
/// a state is loaded that was saved with other files.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct WatchExtension {
    /// The size of this struct.
    pub size: u32,
    /// Says that something which the game has read or measured is different now. `files` are paths from the
    /// game's root. Required.
    ///
    /// - Order: between ticks, also while the game is paused, and after an older state has been loaded.
    /// - Lifetime: the arguments expire on return.
    /// - Failure: the message is shown, and the game plays on. So keep the old data until the new is whole.
    pub files_changed:
        Option<unsafe extern "C" fn(game: *mut (), files: Array<Str>, host: *const Host) -> Status>,
}
