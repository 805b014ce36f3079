//! Sprites, alone and in grids.

use super::{Canvas, Drawable};
use crate::abi::{Array, Bytes, Command, CommandKind, DrawFlags, Str};
use arcade_formats::Sprite;

impl Drawable for Sprite {
    fn draw_on(&self, canvas: &mut Canvas) {
        canvas.queue(CommandKind::SPRITE, self.position, self.command());
    }
}

/// A grid of tiles from one sprite file. It costs far less than a [`Sprite`] for each.
#[derive(Clone, Debug)]
pub struct Tiles<'a> {
    sprite: Sprite,
    states: &'a [&'a str],
    columns: usize,
    tiles: Kinds<'a>,
    size: Option<[u16; 2]>,
    pub(super) position: (f32, f32),
}

#[derive(Clone, Copy, Debug)]
enum Kinds<'a> {
    Few(&'a [u8]),
    Many(&'a [u16]),
}

impl<'a> Tiles<'a> {
    /// `tiles` holds rows of `columns` bytes: 0 is empty, 1 is `sprite` in the first of `states`, and
    /// so on. The sprite's tint and time count for all.
    pub fn new(sprite: Sprite, states: &'a [&'a str], columns: usize, tiles: &'a [u8]) -> Self {
        Self { sprite, states, columns, tiles: Kinds::Few(tiles), size: None, position: (0.0, 0.0) }
    }

    /// Works as [`Tiles::new`] does, with up to 65,535 kinds.
    pub fn wide(sprite: Sprite, states: &'a [&'a str], columns: usize, tiles: &'a [u16]) -> Self {
        Self { tiles: Kinds::Many(tiles), ..Self::new(sprite, states, columns, &[]) }
    }

    /// Takes the tiles from a sheet: 0 is empty, 1 is its [cell](Sprite::cell) 0, and so on.
    pub fn of_sheet(sheet: Sprite, columns: usize, tiles: &'a [u16]) -> Self {
        Self::wide(sheet, &[], columns, tiles)
    }

    /// Puts the tiles so many pixels apart, in place of 16. Their pictures keep their own size.
    #[must_use]
    pub fn size(self, width: i32, height: i32) -> Self {
        Self { size: Some([width, height].map(|side| side.clamp(1, u16::MAX.into()) as u16)), ..self }
    }
}

impl Drawable for Tiles<'_> {
    fn draw_on(&self, canvas: &mut Canvas) {
        let (data, is_wide) = match self.tiles {
            Kinds::Few(tiles) => (Bytes::new(tiles), false),
            Kinds::Many(tiles) => (Bytes { ptr: tiles.as_ptr().cast(), len: size_of_val(tiles) }, true),
        };
        let count = self.states.len().min(if is_wide { u16::MAX.into() } else { u8::MAX.into() });
        // While the states fit in the array, a frame allocates nothing.
        let (mut few, mut many) = ([Str::EMPTY; u8::MAX as usize], Vec::new());
        let states = few.get_mut(..count).unwrap_or_else(|| {
            many.resize(count, Str::EMPTY);
            &mut many
        });
        for (slot, state) in states.iter_mut().zip(self.states) {
            *slot = Str::new(state);
        }
        let (sprite, [width, height]) = (self.sprite.command(), self.size.unwrap_or_default());
        let details = Command {
            flags: sprite.flags | DrawFlags::WIDE_TILES.when(is_wide),
            width: self.columns as f32,
            states: Array::new(states),
            data,
            region: [0, 0, width, height],
            ..sprite
        };
        let kind = if is_wide || self.size.is_some() { CommandKind::TILE_GRID } else { CommandKind::TILES };
        canvas.queue(kind, self.position, details);
    }
}
