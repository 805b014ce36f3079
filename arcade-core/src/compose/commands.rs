//! The checked commands of a scene, and the buffers that they refer to.

use super::area::Area;
use super::bounded::at_most;
use super::effect::Effect;
use super::limits::{MAX_COMMANDS, MAX_LIST_COMMANDS, MAX_LIST_EFFECTS, MAX_LIST_STATES, MAX_PASSES};
use super::pool::{Pooled, pooled};
use super::region::Region;
use super::shape::Shape;
use super::span::Span;
use super::tiling::{MapCommand, TileGrid};
use super::transform::Transform;
use arcade_api::Color;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// The pass that the command is painted onto, or `None` for the screen.
    pub pass: Option<u16>,
    /// An index into the styles, or `None` for the default style.
    pub style: Option<u32>,
    pub hud: bool,
    pub layer: i32,
    pub x: i32,
    pub y: i32,
    pub color: Color,
    pub op: DrawOp,
}

impl Command {
    /// Commands are painted in the order of this number, which takes 42 bits.
    pub fn rank(&self) -> u64 {
        let pass = self.pass.map_or(MAX_PASSES as u64, u64::from);
        (pass << 1 | u64::from(self.hud)) << 32 | u64::from(self.layer.abs_diff(i32::MIN))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Style {
    /// The transform has its origin at the command's position.
    pub transform: Transform,
    pub clip: Option<Area>,
    /// The effects are listed in the order in which they apply.
    pub effects: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DrawOp {
    Sprite {
        name: Span,
        state: Span,
        time: Option<u32>,
    },
    Tiles {
        name: Span,
        states: Span,
        time: Option<u32>,
        columns: u16,
        tiles: Span,
    },
    Text {
        text: Span,
        background: Color,
        /// The text is centred and of an odd width, so its exact place is half a cell left of its position.
        is_off_center: bool,
        /// The players' names may take the place of their numbers.
        has_player_names: bool,
    },
    Rect {
        width: i32,
        height: i32,
    },
    Bitmap {
        width: u16,
        rgba: Span,
    },
    Shape(Shape),
    Target {
        pass: u16,
    },
    Clear,
    Filter,
    /// Text in one of the game's fonts. `halves` halves of its width lie to the left of its position.
    FontText {
        font: Span,
        text: Span,
        background: Color,
        halves: u8,
    },
    SpriteRegion {
        name: Span,
        state: Span,
        time: Option<u32>,
        region: Region,
    },
    TileMap(MapCommand),
    TileGrid(TileGrid),
}

pooled!(Vec<Command>, Vec<Style>, Vec<Effect>, Vec<Span>);

/// Its methods read a wrong span as empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CommandList {
    /// The commands are in the order of painting: those of each pass, then those of the screen.
    #[serde(deserialize_with = "at_most::<MAX_LIST_COMMANDS, _, _>")]
    pub commands: Pooled<Vec<Command>>,
    /// The size of each picture that an off-screen target held when it was drawn. A pass draws only
    /// earlier ones.
    #[serde(deserialize_with = "at_most::<MAX_PASSES, _, _>")]
    pub passes: Pooled<Vec<(u16, u16)>>,
    #[serde(deserialize_with = "at_most::<MAX_COMMANDS, _, _>")]
    pub styles: Pooled<Vec<Style>>,
    #[serde(deserialize_with = "at_most::<MAX_LIST_EFFECTS, _, _>")]
    pub effects: Pooled<Vec<Effect>>,
    pub text: Pooled<String>,
    #[serde(with = "super::pooled_bytes")]
    pub bytes: Pooled<Vec<u8>>,
    #[serde(deserialize_with = "at_most::<MAX_LIST_STATES, _, _>")]
    pub states: Pooled<Vec<Span>>,
}

impl CommandList {
    pub fn text(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        self.bytes.get(span.range()).unwrap_or_default()
    }

    pub fn style(&self, command: &Command) -> Style {
        command.style.and_then(|index| self.styles.get(index as usize)).copied().unwrap_or_default()
    }

    pub fn effects(&self, span: Span) -> &[Effect] {
        self.effects.get(span.range()).unwrap_or_default()
    }

    pub fn has_effects(&self, command: &Command) -> bool {
        !self.effects(self.style(command).effects).is_empty()
    }

    /// Splits `commands` into runs that go through their effects as one picture, or have none.
    pub fn runs<'a>(&self, commands: &'a [Command]) -> impl Iterator<Item = &'a [Command]> {
        let alike = |a: &Effect, b: &Effect| match (*a, *b) {
            (Effect::PaletteSwap { pairs: a }, Effect::PaletteSwap { pairs: b }) => {
                self.bytes(a) == self.bytes(b)
            }
            (
                Effect::Shader { call: a, margin, has_stand_in },
                Effect::Shader { call: b, margin: other_margin, has_stand_in: other_has },
            ) => (self.bytes(a), margin, has_stand_in) == (self.bytes(b), other_margin, other_has),
            (a, b) => a == b,
        };
        let same_style = move |a: Style, b: Style| {
            let (first, second) = (self.effects(a.effects), self.effects(b.effects));
            a.clip == b.clip
                && first.len() == second.len()
                && first.iter().zip(second).all(|(a, b)| alike(a, b))
        };
        commands.chunk_by(move |a, b| {
            (a.pass, a.hud) == (b.pass, b.hud)
                && [a, b].iter().all(|command| !matches!(command.op, DrawOp::Clear | DrawOp::Filter))
                && (a.style == b.style || same_style(self.style(a), self.style(b)))
        })
    }

    pub fn states(&self, span: Span) -> impl Iterator<Item = &str> {
        self.states.get(span.range()).unwrap_or_default().iter().map(|state| self.text(*state))
    }
}
