//! A game's profile: named values that last from run to run, and that no load or rewind takes back.

use crate::base::{Bytes, Str};
use crate::platform::derive::StableAbi;

/// Asks a game's host for its [`ProfileExtension`]. From ABI 1.1.
pub const PROFILE_EXTENSION: &str = "arcade.profile/1";

/// A value's name has from 1 to this many bytes.
pub const MAX_PROFILE_NAME_BYTES: usize = 64;
/// A profile holds up to this many values.
pub const MAX_PROFILE_VALUES: usize = 1024;
/// A profile's names and values have up to this many bytes together.
pub const MAX_PROFILE_BYTES: usize = 262144;

/// A game with the flag `HAS_PROFILE` reads and writes its profile through this. Each entry takes the host's
/// `context`.
///
/// The profile is an input like the pads: between two ticks it may change, as when the player goes on from an
/// earlier state. So base a write on a read in the same tick, and not on a copy in the game's state.
///
/// - Failure: a call without the flag, or one that breaks a limit, ends the run once the game returns.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct ProfileExtension {
    /// The size of this struct.
    pub size: u32,
    /// Gives the value of this name, which is empty if there is none. Never null.
    ///
    /// - Lifetime: the bytes last until the next call to the core, and are not aligned.
    pub get: Option<unsafe extern "C" fn(context: *mut (), name: Str) -> Bytes>,
    /// Sets a value, or removes it if `value` is empty. Setting what is there already costs little. Never null.
    ///
    /// - Order: only in `tick`.
    /// - Lifetime: everything is copied before it returns.
    pub set: Option<unsafe extern "C" fn(context: *mut (), name: Str, value: Bytes)>,
    /// Says that the game cannot read this value, as when another version has written it. The player is told,
    /// and the value is kept among the saves if it is replaced. Never null.
    ///
    /// - Lifetime: everything is copied before it returns.
    pub unreadable: Option<unsafe extern "C" fn(context: *mut (), name: Str, reason: Str)>,
}
