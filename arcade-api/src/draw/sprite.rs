//! Sprites, alone and in grids.

use super::{Canvas, Drawable};
use crate::abi::{Array, Bytes, Color, Command, CommandKind, DrawFlags, Growable, Str};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A sprite by its name: a plain value, safe to keep in saved state. The core loads it on first use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    name: Cow<'static, str>,
    state: Cow<'static, str>,
    time: Option<u32>,
    tint: Color,
    pub(super) position: (f32, f32),
}

impl Sprite {
    /// `ball.spr` is in the game's `sprites` folder; `arcade:ball.spr` is from the shared set.
    pub const fn new(name: &'static str) -> Self {
        let (name, state) = (Cow::Borrowed(name), Cow::Borrowed(""));
        Self { name, state, time: None, tint: Color::NONE, position: (0.0, 0.0) }
    }

    /// A sprite whose name is only known when the game runs.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Cow::Owned(name.into()), ..Self::new("") }
    }

    /// Chooses a state of the sprite file, in place of its first.
    #[must_use]
    pub fn state(self, state: impl Into<Cow<'static, str>>) -> Self {
        Self { state: state.into(), ..self }
    }

    /// Sets how many ticks the animation has run, in place of the ticks since the game began.
    #[must_use]
    pub fn time(self, ticks: u32) -> Self {
        Self { time: Some(ticks), ..self }
    }

    /// Multiplies its colours and its opacity by `tint`.
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    fn details(&self) -> Command {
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

impl Drawable for Sprite {
    fn draw_on(&self, canvas: &mut Canvas) {
        canvas.queue(CommandKind::SPRITE, self.position, self.details());
    }
}

/// A grid of 16x16 tiles from one sprite file. It costs far less than a [`Sprite`] for each.
#[derive(Clone, Debug)]
pub struct Tiles<'a> {
    sprite: Sprite,
    states: &'a [&'a str],
    columns: usize,
    tiles: &'a [u8],
    pub(super) position: (f32, f32),
}

impl<'a> Tiles<'a> {
    /// `tiles` holds rows of `columns` bytes: 0 is empty, 1 is `sprite` in the first of `states`, and
    /// so on. The sprite's tint and time count for all.
    pub fn new(sprite: Sprite, states: &'a [&'a str], columns: usize, tiles: &'a [u8]) -> Self {
        Self { sprite, states, columns, tiles, position: (0.0, 0.0) }
    }
}

impl Drawable for Tiles<'_> {
    fn draw_on(&self, canvas: &mut Canvas) {
        // A byte reaches no further, and this way a frame allocates nothing.
        let mut states = [Str::EMPTY; u8::MAX as usize];
        let count = self.states.len().min(states.len());
        for (slot, state) in states.iter_mut().zip(self.states) {
            *slot = Str::new(state);
        }
        let details = Command {
            width: self.columns as f32,
            states: Array::new(&states[..count]),
            data: Bytes::new(self.tiles),
            ..self.sprite.details()
        };
        canvas.queue(CommandKind::TILES, self.position, details);
    }
}
