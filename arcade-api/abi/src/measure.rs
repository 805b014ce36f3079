//! The sizes of sprites and of text, as a game asks for them.

use crate::base::Str;
use crate::platform::derive::StableAbi;

/// Asks the host for its [`MeasureTable`]. From ABI 1.1.
pub const MEASURE_EXTENSION: &str = "arcade.measure/1";

/// A size in pixels. It is held by value, and never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct Extent {
    /// The pixels across.
    pub width: i32,
    /// The pixels down.
    pub height: i32,
}

/// Measures things as they are drawn, with the same results on every screen. No entry is null, and none
/// fails: what cannot be loaded measures as its stand-in does, and is reported to the user once.
///
/// Answers are kept, so ask as often as you like. An empty `font` is the arcade's own.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct MeasureTable {
    /// The size of this struct.
    pub size: u32,
    /// Pass this to each entry.
    pub context: *mut (),
    /// Gives the size of the first frame of a sprite's state. An empty `state` is its first.
    pub sprite: Option<unsafe extern "C" fn(context: *mut (), name: Str, state: Str) -> Extent>,
    /// Gives the width of the widest line of `text`, and the height of all its lines.
    pub text: Option<unsafe extern "C" fn(context: *mut (), font: Str, text: Str) -> Extent>,
    /// Breaks `text` into lines of at most `width` pixels, and returns how many there are. The first `room` of
    /// them are written to `lines`, and point into `text`.
    pub wrap: Option<
        unsafe extern "C" fn(
            context: *mut (),
            font: Str,
            text: Str,
            width: i32,
            lines: *mut Str,
            room: usize,
        ) -> usize,
    >,
}
