//! A whole screen, with every name and time resolved, so that equal frames look the same.
//!
//! To paint one: paint each of its `passes` in order into a transparent texture of its own, then its
//! `items` onto a screen of [`Color::NIGHT`]. Each list starts with no transform, and with a clip.
//! Textures hold premultiplied colours.

use super::reused::{Reused, shelved};
use super::scene::Span;
use super::{Area, Effect, Shape, Transform};
use crate::assets::{Cel, CelId};
use arcade_api::Color;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) const NO_TINT: Color = Color::hex(0xff_ffff);

/// Keeps a position or size far enough from overflow that sums of them need no checks.
pub(super) fn tame(number: i32) -> i32 {
    number.clamp(-(1 << 24), 1 << 24)
}

/// The cels that a frame refers to.
pub type Cels = Reused<CelMap>;
type CelMap = HashMap<CelId, Arc<Cel>, foldhash::fast::FixedState>;

shelved!(CelMap, Vec<Item>, Vec<Pass>, Vec<CelId>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub width: i32,
    pub height: i32,
    /// How many times wider than high its pixels are to be seen. Zero means 1.
    pub pixel_aspect: f32,
    /// The screen's.
    pub(super) items: Reused<Vec<Item>>,
    pub(super) passes: Reused<Vec<Pass>>,
    pub(super) pass_items: Reused<Vec<Item>>,
    pub(super) text: Reused<String>,
    #[serde(with = "super::reused::bytes")]
    pub(super) bytes: Reused<Vec<u8>>,
    pub(super) tile_cels: Reused<Vec<CelId>>,
    pub(super) world: Option<World>,
}

/// The part of a frame that a 3D lib raises.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct World {
    /// In `items`.
    pub items: Span,
    pub area: Area,
    pub focus: Option<(i32, i32)>,
}

/// The picture of an off-screen target. Its items draw only earlier passes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pass {
    pub width: u16,
    pub height: u16,
    /// In `pass_items`.
    pub items: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Item {
    /// Bounds the items that follow.
    Clip(Area),
    /// For the items that follow and have an `x` and a `y`: their point `p` lands on `(x, y) + apply(p)`.
    Transform(Transform),
    Cel {
        x: i32,
        y: i32,
        cel: CelId,
        tint: Color,
    },
    Tiles {
        x: i32,
        y: i32,
        columns: u16,
        tiles: Span,
        cels: Span,
        tint: Color,
    },
    Text {
        x: i32,
        y: i32,
        text: Span,
        color: Color,
        background: Color,
    },
    Fill(Area, Color),
    Pixels {
        x: i32,
        y: i32,
        width: u16,
        rgba: Span,
        tint: Color,
    },
    Shape {
        x: i32,
        y: i32,
        shape: Shape,
        color: Color,
    },
    /// The texture of one of the passes.
    Target {
        x: i32,
        y: i32,
        pass: u16,
        tint: Color,
    },
    /// Makes all inside the clip transparent. Only in a pass, and never in a group.
    Erase,
    /// The items up to `EndGroup` go onto a transparent sheet that covers this part of the clip, with
    /// their positions unchanged. The last of them are effects. Groups hold no clip and no group.
    Group(Area),
    /// Lays the sheet over what is beneath.
    EndGroup,
    /// Changes what has been painted: the whole sheet in a group, else all inside the clip.
    Effect(Effect),
}

/// Where and when a scene appears in a frame.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The part of the frame that it may paint.
    pub area: Area,
    /// The scene's pixel that lands on the area's top left corner.
    pub scroll: (i32, i32),
    pub with_hud: bool,
    /// Whether it is a game's, and so has the frame's one world.
    pub has_world: bool,
    /// For animations: the ticks so far, and how many make a second.
    pub tick: u64,
    pub tick_rate: f32,
}

impl Placement {
    /// A whole scene whose animations stand still.
    pub fn still(area: Area) -> Self {
        Self { area, scroll: (0, 0), with_hud: true, has_world: false, tick: 0, tick_rate: 60.0 }
    }
}

impl Frame {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub fn area(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    /// Puts the whole of what is there through `effect`, which is no palette swap.
    pub fn filter(&mut self, effect: Effect) {
        let area = self.area();
        self.items.extend([Item::Clip(area), Item::Effect(effect)]);
    }
}
