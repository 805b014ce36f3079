//! What a walk over tiles finds.

use super::lens::Spot;
use crate::assets::Cel;
use arcade_api::Color;
use std::ops::ControlFlow;
use std::sync::Arc;

pub enum Step<'a> {
    /// So many places are about to be looked at, which takes time even if they are empty.
    Search(u64),
    /// The tiles that follow may show this cel. The same one may come again.
    Cel(&'a Arc<Cel>),
    /// `is_gapless` says that the tile's grid has no empty place.
    Tile {
        spot: Spot,
        cel: &'a Cel,
        tint: Color,
        is_gapless: bool,
    },
    Fill {
        spot: Spot,
        size: (i32, i32),
        color: Color,
    },
}

/// Takes each step, and breaks to end the walk.
pub trait Visit: FnMut(Step) -> ControlFlow<()> {}

impl<T: FnMut(Step) -> ControlFlow<()>> Visit for T {}

/// Remembers what was found for recent tiles, since a few kinds make up most of a screen.
pub(super) struct Recent<T>([Option<(u32, Option<T>)>; 64]);

impl<T> Recent<T> {
    pub fn new() -> Self {
        Self([const { None }; 64])
    }

    pub fn get(
        &mut self,
        tile: u32,
        find: impl FnOnce() -> ControlFlow<(), Option<T>>,
    ) -> ControlFlow<(), Option<&T>> {
        // The flips are in the top bits.
        let slot = &mut self.0[(tile ^ (tile >> 26)) as usize % 64];
        if slot.as_ref().is_none_or(|(known, _)| *known != tile) {
            *slot = Some((tile, find()?));
        }
        ControlFlow::Continue(slot.as_ref().and_then(|(_, found)| found.as_ref()))
    }
}
