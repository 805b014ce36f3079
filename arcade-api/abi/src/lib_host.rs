//! A graphics lib calls the arcade through its host.

use crate::base::Str;
use crate::platform::derive::StableAbi;

/// Asks a lib's host for its [`OptionsExtension`].
pub const OPTIONS_EXTENSION: &str = "arcade.options/1";
/// Asks a lib's host for its [`NoticesExtension`].
pub const NOTICES_EXTENSION: &str = "arcade.notices/1";

/// The host offers services to a lib. Each is an extension, which a host may lack.
///
/// - Thread: the host and its extensions may be called from any thread.
/// - Lifetime: the host and all that it gives last until `close` or `discard` returns, or until the call
///   that brought it fails.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct LibHost {
    /// The size of this struct.
    pub size: u32,
    /// Pass this to `extension`, and to each entry of an extension.
    pub context: *mut (),
    /// Gives the table of the host's extension with this name, or null if it has none. Never null.
    pub extension: Option<unsafe extern "C" fn(context: *mut (), name: Str) -> *const ()>,
}

/// A lib reads the user's `--lib-option KEY=VALUE` through this. All libs see the same options.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct OptionsExtension {
    /// The size of this struct.
    pub size: u32,
    /// Gives the last value that was set for `key`. Its pointer is null if none was. Never null.
    pub get: Option<unsafe extern "C" fn(context: *mut (), key: Str) -> Str>,
}

/// A lib that is the display tells the player something through this.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct NoticesExtension {
    /// The size of this struct.
    pub size: u32,
    /// Has the arcade show a sentence for a few seconds, once the lib is open. Never null.
    ///
    /// - Lifetime: `text` is copied before it returns.
    /// - Failure: none; a text is cut after 200 characters, and any past three in ten seconds are dropped.
    pub post: Option<unsafe extern "C" fn(context: *mut (), text: Str)>,
}
