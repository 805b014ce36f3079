//! A window's place passes from one graphics lib to the next.

use crate::platform::derive::StableAbi;
use serde::{Deserialize, Serialize};

/// Asks a lib's host for its [`PlaceExtension`].
pub const PLACE_EXTENSION: &str = "arcade.place/1";

/// These flags say more about a window's place.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct PlaceFlags(pub u32);

impl PlaceFlags {
    /// The position is known. Wayland, for one, tells none.
    pub const HAS_POSITION: PlaceFlags = PlaceFlags(1);
    /// The window is maximised.
    pub const MAXIMIZED: PlaceFlags = PlaceFlags(2);
}

flag_operators!(PlaceFlags);

/// Where a window lies while it is neither maximised nor fullscreen, in the desktop's own units.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct WindowPlace {
    /// The size of this struct.
    pub size: u32,
    /// The flags say whether the position counts, and whether the window is now maximised.
    pub flags: PlaceFlags,
    /// The left edge of the border around the window.
    pub x: i32,
    /// The top edge of the window's title bar.
    pub y: i32,
    /// The width without the border.
    pub width: u32,
    /// The height without the border and the title bar.
    pub height: u32,
}

impl WindowPlace {
    /// Returns the place of a window that is not maximised.
    pub fn new(position: Option<(i32, i32)>, (width, height): (u32, u32)) -> Self {
        let (flags, (x, y)) =
            (PlaceFlags::HAS_POSITION.when(position.is_some()), position.unwrap_or_default());
        Self { size: size_of::<Self>() as u32, flags, x, y, width, height }
    }

    /// Returns the same place for a window that is maximised.
    #[must_use]
    pub fn maximized(self) -> Self {
        Self { flags: self.flags | PlaceFlags::MAXIMIZED, ..self }
    }

    /// Returns whether the window is maximised.
    pub fn is_maximized(&self) -> bool {
        self.flags.has(PlaceFlags::MAXIMIZED)
    }

    /// Returns `x` and `y`, if they are known.
    pub fn position(&self) -> Option<(i32, i32)> {
        self.flags.has(PlaceFlags::HAS_POSITION).then_some((self.x, self.y))
    }
}

/// A lib that is the display says through this where its window is, so that the next one can open there.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct PlaceExtension {
    /// The size of this struct.
    pub size: u32,
    /// Takes the window's place. Call it once the window is open, and after each change. Never null.
    ///
    /// - Lifetime: `place` is copied before it returns.
    /// - Failure: none; a place that no desktop could have is ignored.
    pub report: Option<unsafe extern "C" fn(context: *mut (), place: *const WindowPlace)>,
}
