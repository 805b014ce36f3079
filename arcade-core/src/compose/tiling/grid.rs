//! Walks a grid whose tiles have a size of their own, or more than 255 kinds.

use super::lens::{Lens, within};
use super::step::{Recent, Step, Visit};
use crate::assets::Assets;
use crate::compose::area::Area;
use crate::compose::span::Span;
use arcade_api::Color;
use arcade_formats::cell_state;
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow::{self, Continue};

/// A tile's picture may reach this far out of its place, and still shows when the place itself does not.
const OVERHANG: i32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileGrid {
    pub name: Span,
    /// With none, the tiles are the cells of a sheet.
    pub states: Span,
    pub time: Option<u32>,
    pub columns: u16,
    pub tiles: Span,
    /// Each tile has two bytes, in place of one.
    pub is_wide: bool,
    /// The tiles are so many pixels apart, which is never 0.
    pub size: [u16; 2],
}

impl TileGrid {
    pub fn bytes_each(self) -> usize {
        1 + usize::from(self.is_wide)
    }

    /// `name`, `state` and `tiles` read its spans.
    pub fn walk<'a>(
        self,
        (name, state, tiles): (&str, impl Fn(usize) -> Option<&'a str>, &[u8]),
        (assets, ms): (&Assets, u64),
        (lens, tint): (Lens, Color),
        mut visit: impl Visit,
    ) -> ControlFlow<()> {
        let (columns, count) = (usize::from(self.columns.max(1)), tiles.len() / self.bytes_each());
        let tile_at = |index: usize| match self.is_wide {
            true => u16::from_ne_bytes(tiles.as_chunks().0[index]),
            false => tiles[index].into(),
        };
        let [width, height] = self.size.map(i32::from);
        let [across, down] = lens.places([width, height], OVERHANG);
        let (across, down) = (within(across, 0..columns as i32), within(down, 0..(count / columns) as i32));
        visit(Step::Search(across.len() as u64 * down.len() as u64 + count as u64 / 16))?;
        let (is_gapless, mut recent) = ((0..count).all(|index| tile_at(index) != 0), Recent::new());
        for (column, row) in down.flat_map(|row| across.clone().map(move |column| (column, row))) {
            let Some(kind) = tile_at(row as usize * columns + column as usize).checked_sub(1) else {
                continue;
            };
            let find = || {
                let state =
                    if self.states.range().is_empty() { cell_state(kind.into()) } else { state(kind.into()) };
                let Some(state) = state else { return Continue(None) };
                visit(Step::Search((name.len() + state.len()) as u64 / 16))?;
                let cel = assets.cel(name, state, ms);
                visit(Step::Cel(&cel)).map_continue(|()| Some(cel))
            };
            let Some(cel) = recent.get(kind.into(), find)? else { continue };
            let area =
                Area::new(column * width, row * height, cel.picture.width as i32, cel.picture.height as i32);
            if let Some(spot) = lens.place(area) {
                visit(Step::Tile { spot, cel, tint, is_gapless })?;
            }
        }
        Continue(())
    }
}
