//! The items of a frame, which every view paints.
//!
//! A view paints each of the `passes` in order into a transparent texture of its own, and then the `items`
//! onto a screen of [`Color::NIGHT`]. Each list of items starts with no transform, and with a clip.
//! Textures hold premultiplied colours.

use super::area::Area;
use super::effect::Effect;
use super::pool::{Pooled, pooled};
use super::shape::Shape;
use super::span::Span;
use super::transform::Transform;
use crate::assets::{Cel, CelId, Shader};
use arcade_api::Color;
use arcade_api::abi::ShaderCall;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

/// The cels that a frame refers to.
pub type Cels = Pooled<CelMap>;
type CelMap = HashMap<CelId, Arc<Cel>, foldhash::fast::FixedState>;

pooled!(CelMap, Vec<Item>, Vec<TargetPass>, Vec<CelId>);
pooled!(Vec<ShaderCall>, Vec<Arc<Shader>>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DisplayList {
    /// The items of the screen itself.
    pub items: Pooled<Vec<Item>>,
    pub passes: Pooled<Vec<TargetPass>>,
    pub pass_items: Pooled<Vec<Item>>,
    pub text: Pooled<String>,
    #[serde(with = "super::pooled_bytes")]
    pub bytes: Pooled<Vec<u8>>,
    pub tile_cels: Pooled<Vec<CelId>>,
    pub world: Option<World>,
    pub shader_calls: Pooled<Vec<ShaderCall>>,
    /// The shaders of those calls, each once. A lib's worker is sent them apart from the frame.
    #[serde(skip)]
    pub shaders: Pooled<Vec<Arc<Shader>>>,
}

/// The part of a frame that a 3D lib raises.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// A span of the list's `items`.
    pub items: Span,
    pub area: Area,
    pub focus: Option<(i32, i32)>,
}

/// The picture of an off-screen target. Its items draw only earlier passes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TargetPass {
    pub width: u16,
    pub height: u16,
    /// A span of the list's `pass_items`.
    pub items: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    /// Bounds the items that follow.
    Clip(Area),
    /// Applies to the later items that have an `x` and a `y`: their point `p` lands on `(x, y) + apply(p)`.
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
    /// One tile of a map, or of a grid with a size of its own. Unlike a cel, it leaves no gap to its neighbours
    /// in any view.
    Tile {
        x: i32,
        y: i32,
        cel: CelId,
        tint: Color,
        is_gapless: bool,
    },
    Text {
        x: i32,
        y: i32,
        text: Span,
        color: Color,
        background: Color,
        /// A view that is not bound to cells draws it half a cell further left.
        is_off_center: bool,
    },
    Fill(Area, Color),
    Bitmap {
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
    /// Draws the texture of one of the passes.
    Target {
        x: i32,
        y: i32,
        pass: u16,
        tint: Color,
    },
    /// Makes all inside the clip transparent. It occurs only in a pass, and never in a group.
    Erase,
    /// The items up to `EndGroup` go onto a transparent texture that covers this part of the clip, with
    /// their positions unchanged. The last of them are effects. Groups hold no clip and no group.
    Group(Area),
    /// Lays the group's texture over what is beneath.
    EndGroup,
    /// Changes what has been painted: the whole texture in a group, and otherwise all inside the clip.
    Effect(Effect),
    /// Does as an effect, with the call at this index. If it runs, the item that is its stand-in is skipped.
    Shader {
        call: u32,
        has_stand_in: bool,
    },
}
