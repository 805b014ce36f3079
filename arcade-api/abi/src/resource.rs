//! The core's resource manager, as a game sees it.

use crate::base::{Array, Bytes, Status, Str};
use crate::platform::derive::StableAbi;
use serde::{Deserialize, Serialize};

/// Asks the host for its [`ResourceTable`].
pub const RESOURCES_EXTENSION: &str = "arcade.resources/1";

/// A file that is read as bytes may have this many: 128 MiB.
pub const MAX_RAW_BYTES: usize = 134_217_728;

/// A reference names a resource. Only `name` is required.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Reference {
    /// The size of this struct.
    pub size: u32,
    /// A name looks like `ball.spr`, `@art/ball.png`, `Cave:flame.par` or, with a `kind`, just `ball`.
    pub name: Str,
    /// The kind that is wanted, such as `sprite` or one of the game's own. Empty leaves it to the name.
    pub kind: Str,
    /// The default folder, if the kind is the game's own.
    pub folder: Str,
    /// The map that a bare `:` means. Empty means the map that `from` is in.
    pub within: Str,
    /// The path of the file that holds this reference, if one does. It then shares that file's batches.
    pub from: Str,
    /// The batch that it joins. With neither this nor `from`, what is loaded is permanent.
    pub batch: Str,
}

/// A reference leads to this. The core owns it, until the game's next call to the core or its return.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Resolved {
    /// The size of this struct, set by the game. The core writes no field beyond it.
    pub size: u32,
    /// The path starts at the game's root: `maps/Cave/particles/flame.par`.
    pub path: Str,
    /// The name of its kind; `json` for data of no kind.
    pub kind: Str,
    /// For data, `get` gives strict UTF-8 JSON here, with defaults filled in and references resolved.
    pub json: Bytes,
}

/// An action says what to do with a load counter.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct CounterAction(pub u32);

impl CounterAction {
    /// Sets it to zero. It counts what is queued from now on, and all that this refers to.
    pub const START: CounterAction = CounterAction(0);
    /// What is queued from now on is not counted.
    pub const STOP: CounterAction = CounterAction(1);
    /// Stops it, and has the core hold the next tick until all that it counts is loaded. `draw` goes on.
    pub const WAIT: CounterAction = CounterAction(2);
}

/// A counter tells how far loading has got.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Counter {
    /// The name that it was started with.
    pub name: Str,
    /// This many files are loaded, or have failed.
    pub done: u32,
    /// This many files are known so far. The number grows as files name others.
    pub total: u32,
    /// Progress runs from 0 to 1. It never falls, and is 1 only once all is done.
    pub progress: f32,
}

/// The resource manager. No entry is null, and each copies its arguments before it returns.
///
/// Nothing here tells how far loading has got, so that loading never changes what a tick computes.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct ResourceTable {
    /// The size of this struct.
    pub size: u32,
    /// Pass this to each entry.
    pub context: *mut (),
    /// Finds a resource's path and kind, and keeps nothing loaded.
    ///
    /// - Failure: if there is no such file. The message names the nearest.
    pub resolve: Option<
        unsafe extern "C" fn(context: *mut (), reference: *const Reference, out: *mut Resolved) -> Status,
    >,
    /// Loads a resource now, unless it is loaded, and queues what it refers to.
    ///
    /// - Failure: the message names the file, the place and the fault; return it to fail the game.
    pub get: Option<
        unsafe extern "C" fn(context: *mut (), reference: *const Reference, out: *mut Resolved) -> Status,
    >,
    /// Lists the files of a kind in the folder `name` and below it, wherever they come from, as
    /// references sorted by their bytes. An empty `name` means the kind's default folder.
    ///
    /// - Ownership: the core owns `names`, until the game's next call to the core or its return.
    /// - Failure: only for a name that is not allowed; a folder that is missing is empty.
    pub list: Option<
        unsafe extern "C" fn(context: *mut (), folder: *const Reference, names: *mut Array<Str>) -> Status,
    >,
    /// Loads a resource and what it refers to in the background, after all that was queued before.
    ///
    /// - Failure: none; a file that is missing or wrong is reported to the user once.
    pub queue: Option<unsafe extern "C" fn(context: *mut (), reference: *const Reference)>,
    /// Unloads whatever is in this batch and in no other, and is not permanent.
    pub release: Option<unsafe extern "C" fn(context: *mut (), batch: Str)>,
    /// Starts, stops or waits for the load counter `name`. `draw` is shown its progress.
    pub count: Option<unsafe extern "C" fn(context: *mut (), action: CounterAction, name: Str)>,
    /// Puts a fault that the game has found in a data file into words, with its line and column.
    /// `field` is a JSON pointer, such as `/waves/2/speed`.
    ///
    /// - Failure: always, with those words; return it to fail the game.
    pub blame: Option<unsafe extern "C" fn(context: *mut (), path: Str, field: Str, fault: Str) -> Status>,
    /// As `blame`, for a fault that the game can live with. The user is told once. A fault that
    /// starts with "unknown field" is for the author, and goes only to `arcade check` and the log.
    pub warn: Option<unsafe extern "C" fn(context: *mut (), path: Str, field: Str, fault: Str)>,
    /// Gives the bytes of any file, just as they are, by its path from the game's root. It is from ABI 1.1, so
    /// check `size` first.
    ///
    /// - Ownership: the core owns them, until the game's next call to the core or its return.
    /// - Failure: if there is no such file, or it has more than `MAX_RAW_BYTES`.
    pub bytes: Option<unsafe extern "C" fn(context: *mut (), path: Str, out: *mut Bytes) -> Status>,
    /// Adds a sprite, an image or a sound that the game has made or read, by its path from the game's root. Add it
    /// before anything names it. It lasts for this run and is no part of a saved state. A path that the game has
    /// already keeps its file. It is from ABI 1.1, so check `size` first.
    ///
    /// - Failure: for a file of another kind or over its kind's limit, or if the game's resources are full.
    pub add: Option<unsafe extern "C" fn(context: *mut (), path: Str, data: Bytes) -> Status>,
}
