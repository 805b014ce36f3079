//! The extensions of a game that is a machine of its own, such as an emulator or a player of films.

use crate::base::{Array, Bytes, Status, Str};
use crate::game::{Host, Setting, Setup};
use crate::platform::derive::StableAbi;

/// Asks a game for its [`ContentExtension`].
pub const CONTENT_EXTENSION: &str = "arcade.content/1";
/// Asks a game for its [`ScreenExtension`].
pub const SCREEN_EXTENSION: &str = "arcade.screen/1";
/// Asks a game for its [`StreamExtension`].
pub const STREAM_EXTENSION: &str = "arcade.stream/1";
/// Asks a game for its [`MemoryExtension`].
pub const MEMORY_EXTENSION: &str = "arcade.memory/1";

/// One of several ways in which a game opens files, such as one emulator among those that are installed.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Opener {
    /// The player chooses it by this name.
    pub name: Str,
    /// A run gets this option if the player has chosen the opener, and is then `FOREIGN`.
    pub option: Setting,
    /// It takes the files with these endings, which are written as the game's own are.
    pub endings: Str,
    /// These of its endings do not tell what a file is for. The player is asked if another opener takes one too.
    pub ambiguous_endings: Str,
    /// If this is not zero, it also runs with no file, and the file browser lists it.
    pub needs_no_file: u32,
}

/// A game that declares `OPENS_CONTENT` narrows down with this what the menu's file browser offers.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct ContentExtension {
    /// The size of this struct.
    pub size: u32,
    /// Points `endings` at those of the files that it opens, without dots and with spaces between
    /// them: `gb gbc nes`. Empty means any file. Required.
    ///
    /// - Order: after a `create` for a demo with no content.
    /// - Ownership: the game owns the text and keeps it until its next call.
    /// - Failure: ends the run.
    pub endings: Option<unsafe extern "C" fn(game: *mut (), endings: *mut Str) -> Status>,
    /// Points `openers` at up to 1024, the best first. Optional, and from ABI 1.1.
    ///
    /// - Order: after a `create` for a demo with no content.
    /// - Ownership: the game owns all of it and keeps it until its next call.
    /// - Failure: ends the run.
    pub openers: Option<unsafe extern "C" fn(game: *mut (), openers: *mut Array<Opener>) -> Status>,
}

/// A game's screen as it is now. It starts at zero, and zero leaves a value as it was.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Screen {
    /// The size of this struct. Write no field beyond it.
    pub size: u32,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The width over the height as it is to be seen, from 1/16 to 16. A screen that has one is a
    /// picture, which the core scales to fill a terminal or to lie beneath a dialog.
    pub aspect: f32,
    /// The game has this many ticks a second, from 1 to 1000.
    pub tick_rate: f32,
}

/// A game has this extension if its screen or tick rate is known only once it runs, or changes.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct ScreenExtension {
    /// The size of this struct.
    pub size: u32,
    /// Fills in `screen`, and changes nothing. It takes the place of what `info` says. Required.
    ///
    /// - Order: after `create`, a `tick` or a loaded state, and before the next `draw`.
    /// - Lifetime: `screen` expires on return.
    /// - Failure: ends the run, as does a value out of its range.
    pub screen: Option<unsafe extern "C" fn(game: *mut (), screen: *mut Screen) -> Status>,
}

/// The sound that a game has made in one tick. It starts at zero, which is none.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Stream {
    /// The size of this struct. Write no field beyond it.
    pub size: u32,
    /// There are this many pairs of samples, which last two seconds at most.
    pub frames: u32,
    /// The samples alternate between left and right, and run from -1 to 1.
    pub samples: *const f32,
    /// There are this many pairs a second, from 1000 to 4,194,304. The rate may change.
    pub rate: f64,
}

/// A game has this extension if it makes its own samples. The core resamples them, and follows the device's
/// clock.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct StreamExtension {
    /// The size of this struct.
    pub size: u32,
    /// Fills in `stream` with the sound of the last tick, and changes nothing. Required.
    ///
    /// - Order: after a `tick`, before any other call but `screen`.
    /// - Ownership: the game owns the samples and keeps them until its next call.
    /// - Failure: ends the run, as does a value out of its range.
    pub stream: Option<unsafe extern "C" fn(game: *mut (), stream: *mut Stream) -> Status>,
}

/// A game that declares `REMEMBERS` gives through this what it keeps from one run to the next, such as a
/// cartridge's battery save. It comes back as `memory` in the `Setup`.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct MemoryExtension {
    /// The size of this struct.
    pub size: u32,
    /// Points `memory` at what is to last, and changes nothing. The core stores it whenever play has
    /// changed it, but never for a demo or a replay. `arcade saves export` writes these bytes. Required.
    ///
    /// - Order: between ticks, up to about ten times a second, and when the run ends.
    /// - Ownership: the game owns the bytes and keeps them until its next call.
    /// - Failure: ends the run; what was stored before stays.
    pub memory: Option<unsafe extern "C" fn(game: *mut (), memory: *mut Bytes) -> Status>,
    /// Takes up saves that the user has from elsewhere, such as another program's file beside the content.
    /// `memory` starts as that of `setup`, and the game may point it at other bytes. It may also copy files
    /// into the `saves` of `setup`. The run then begins with both, and its replay holds them. Optional.
    ///
    /// - Order: before `create`, with the same setup, but not for a demo or a run that is played again.
    /// - Ownership: the game owns the bytes and keeps them until its next call.
    /// - Failure: the run does not start.
    pub adopt:
        Option<unsafe extern "C" fn(setup: *const Setup, host: *const Host, memory: *mut Bytes) -> Status>,
}
