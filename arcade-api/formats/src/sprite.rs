//! A sprite as a plain value.

use crate::MAX_FRAMES;
use arcade_abi::{Color, Command, DrawFlags, Growable, Str};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The four digits of each cell's number, so that naming a cell allocates nothing.
static DIGITS: [[u8; 4]; MAX_FRAMES] = {
    let (mut digits, mut place) = ([[b'0'; 4]; MAX_FRAMES], 0);
    while place < 4 * MAX_FRAMES {
        digits[place / 4][place % 4] += (place / 4 / [1000, 100, 10, 1][place % 4] % 10) as u8;
        place += 1;
    }
    digits
};

/// Returns the name of the state that shows a cell of a sheet, unless no sheet has so many.
pub fn cell_state(cell: usize) -> Option<&'static str> {
    str::from_utf8(&DIGITS.get(cell)?[3 - cell.max(1).ilog10() as usize..]).ok()
}

/// A sprite by its name: a plain value, safe to keep in saved state. The core loads it on first use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    name: Cow<'static, str>,
    state: Cow<'static, str>,
    time: Option<u32>,
    tint: Color,
    #[doc(hidden)]
    pub position: (f32, f32),
}

impl Sprite {
    /// `ball.spr` is in the game's `sprites` folder; `arcade:ball.spr` is from the shared set.
    #[inline]
    pub const fn new(name: &'static str) -> Self {
        let (name, state) = (Cow::Borrowed(name), Cow::Borrowed(""));
        Self { name, state, time: None, tint: Color::NONE, position: (0.0, 0.0) }
    }

    /// Makes a sprite whose name is only known when the game runs.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Cow::Owned(name.into()), ..Self::new("") }
    }

    /// Chooses a state of the sprite file, in place of its first.
    #[must_use]
    pub fn state(self, state: impl Into<Cow<'static, str>>) -> Self {
        Self { state: state.into(), ..self }
    }

    /// Chooses a cell of a sheet, which is a sprite file with a `grid`. They count from 0, row by row.
    #[must_use]
    pub fn cell(self, cell: usize) -> Self {
        self.state(cell_state(cell).map_or_else(|| Cow::Owned(cell.to_string()), Cow::Borrowed))
    }

    /// Takes only this rectangle of its picture, in pixels.
    pub fn region(self, x: i32, y: i32, width: i32, height: i32) -> SpriteRegion {
        let region = [x, y, width, height].map(|side| side.clamp(0, u16::MAX.into()) as u16);
        SpriteRegion { sprite: self, region: Some(region), size: None }
    }

    /// Stretches it over a rectangle of so many pixels, whatever its own size.
    pub fn stretched(self, width: impl Into<f64>, height: impl Into<f64>) -> SpriteRegion {
        SpriteRegion { sprite: self, region: None, size: None }.stretched(width, height)
    }

    /// Sets how many ticks the animation has run, in place of the ticks since the game began.
    #[must_use]
    #[inline]
    pub fn time(self, ticks: u32) -> Self {
        Self { time: Some(ticks), ..self }
    }

    /// Multiplies its colours and its opacity by `tint`.
    #[must_use]
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Returns the fields of a command that draws this sprite. They borrow from it.
    #[doc(hidden)]
    #[inline]
    pub fn command(&self) -> Command {
        Command {
            flags: DrawFlags::OWN_TIME.when(self.time.is_some()),
            time: self.time.unwrap_or(0),
            color: self.tint,
            name: Str::new(&self.name),
            text: Str::new(&self.state),
            ..Command::ZERO
        }
    }
}

/// A part of a sprite or all of it, at any size. [`Sprite::region`] and [`Sprite::stretched`] make one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct SpriteRegion {
    #[doc(hidden)]
    pub sprite: Sprite,
    region: Option<[u16; 4]>,
    size: Option<(f32, f32)>,
}

impl SpriteRegion {
    /// Stretches it over a rectangle of so many pixels.
    pub fn stretched(self, width: impl Into<f64>, height: impl Into<f64>) -> Self {
        Self { size: Some((width.into() as f32, height.into() as f32)), ..self }
    }

    /// Returns the fields of a command that draws it, unless it is empty. They borrow from it.
    #[doc(hidden)]
    pub fn command(&self) -> Option<Command> {
        // In a command, no region and no size would mean the sprite's own.
        let is_empty = matches!(self.region, Some([_, _, 0, 0])) || self.size == Some((0.0, 0.0));
        let ((width, height), region) = (self.size.unwrap_or_default(), self.region.unwrap_or_default());
        (!is_empty).then(|| Command { region, width, height, ..self.sprite.command() })
    }
}
