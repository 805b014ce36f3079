//! A plugin may offer to run libraries that were written for another interface.

use crate::base::{Bytes, Status, Str};
use crate::platform::derive::StableAbi;

/// Asks a game for its [`AdapterExtension`]. From ABI 1.1.
pub const ADAPTER_EXTENSION: &str = "arcade.adapter/1";
/// An adapter finds the library that it is to run under this name among the `paths` of its `Setup`.
pub const ADAPTED_LIBRARY: &str = "adapted-library";
/// This names the folder of that library's project. It may read that, unless the user has said no.
pub const ADAPTED_PROJECT: &str = "adapted-project";

/// The names under which an adapter offers a library as a game. The rest of the description is the adapter's own.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Offer {
    /// The size of this struct, set by the core. Write no field beyond it.
    pub size: u32,
    /// The game's id. Empty means that the library is nothing that the adapter knows.
    pub id: Str,
    /// The menu shows this name. Empty means the id.
    pub name: Str,
    /// A sentence for the menu. Empty means the adapter's own.
    pub description: Str,
}

/// A game with this extension is an adapter. The menu does not show it, but each library that it offers to run.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct AdapterExtension {
    /// The size of this struct.
    pub size: u32,
    /// Looks at a library that the core has refused, by its absolute path, and fills in `offer` if it can run
    /// it. It may read that file and no other. Required.
    ///
    /// - Order: at any time.
    /// - Ownership: the adapter owns the texts and keeps them until its next call.
    /// - Failure: for a library that it knows and cannot run. The user gets this reason in place of the core's.
    pub offer: Option<unsafe extern "C" fn(library: Bytes, offer: *mut Offer) -> Status>,
}
