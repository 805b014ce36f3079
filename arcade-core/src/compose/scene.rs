//! A game's frame as owned data, which can cross between processes.

use super::reused::{Reused, shelved};
use super::{Area, Effect, Shape, Transform};
use arcade_api::Color;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Pictures of off-screen targets in one scene, and their pixels together.
pub(super) const MAX_PASSES: usize = 256;
pub(super) const MAX_PASS_PIXELS: usize = 4096 * 4096;

/// A stretch of one of the buffers beside the commands, which saves an allocation for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Span(pub u32, pub u32);

impl Span {
    pub fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }

    pub fn of_text(buffer: &mut String, text: &str) -> Self {
        buffer.push_str(text);
        Self((buffer.len() - text.len()) as u32, buffer.len() as u32)
    }

    pub fn of_bytes(buffer: &mut Vec<u8>, bytes: &[u8]) -> Self {
        buffer.extend_from_slice(bytes);
        Self((buffer.len() - bytes.len()) as u32, buffer.len() as u32)
    }

    pub fn of<T>(buffer: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = buffer.len() as u32;
        buffer.extend(items);
        Self(start, buffer.len() as u32)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// In the order in which they are painted: those of each pass, then the screen's.
    pub(super) commands: Reused<Vec<Command>>,
    /// The size of each picture that an off-screen target held when it was drawn. A pass draws only
    /// earlier ones.
    pub(super) passes: Reused<Vec<(u16, u16)>>,
    pub(super) styles: Reused<Vec<Style>>,
    pub(super) effects: Reused<Vec<Effect>>,
    pub(super) text: Reused<String>,
    #[serde(with = "super::reused::bytes")]
    pub(super) bytes: Reused<Vec<u8>>,
    pub(super) states: Reused<Vec<Span>>,
    /// Where the action is.
    pub focus: Option<(i32, i32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Command {
    /// What it is painted onto: one of the passes, or with none the screen.
    pub pass: Option<u16>,
    /// One of the styles, unless it is plain.
    pub style: Option<u32>,
    pub hud: bool,
    pub layer: i32,
    pub x: i32,
    pub y: i32,
    pub color: Color,
    pub thing: Thing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Style {
    /// About the command's position.
    pub transform: Transform,
    pub clip: Option<Area>,
    /// In the order in which they apply.
    pub effects: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Thing {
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
    },
    Rect {
        width: i32,
        height: i32,
    },
    Pixels {
        width: u16,
        rgba: Span,
    },
    Shape(Shape),
    Target {
        pass: u16,
    },
    Clear,
    Filter,
    /// Text in a font of the game's, with so many halves of its width to the left of its position.
    Lettering {
        font: Span,
        text: Span,
        background: Color,
        halves: u8,
    },
}

shelved!(Vec<Command>, Vec<Style>, Vec<Effect>, Vec<Span>);

/// A scene comes from a process that runs foreign code, so a span that is wrong reads as empty.
impl Scene {
    pub(super) fn text(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    pub(super) fn bytes(&self, span: Span) -> &[u8] {
        self.bytes.get(span.range()).unwrap_or_default()
    }

    pub(super) fn style(&self, command: &Command) -> Style {
        command.style.and_then(|index| self.styles.get(index as usize)).copied().unwrap_or_default()
    }

    pub(super) fn effects(&self, span: Span) -> &[Effect] {
        self.effects.get(span.range()).unwrap_or_default()
    }

    pub(super) fn has_effects(&self, command: &Command) -> bool {
        !self.effects(self.style(command).effects).is_empty()
    }

    /// Splits `commands` into stretches that go through their effects as one picture, or have none.
    pub(super) fn runs<'a>(&self, commands: &'a [Command]) -> impl Iterator<Item = &'a [Command]> {
        let alike = |a: &Effect, b: &Effect| match (*a, *b) {
            (Effect::PaletteSwap { pairs: a }, Effect::PaletteSwap { pairs: b }) => {
                self.bytes(a) == self.bytes(b)
            }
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
                && [a, b].iter().all(|command| !matches!(command.thing, Thing::Clear | Thing::Filter))
                && (a.style == b.style || same_style(self.style(a), self.style(b)))
        })
    }

    pub(super) fn states(&self, span: Span) -> impl Iterator<Item = &str> {
        self.states.get(span.range()).unwrap_or_default().iter().map(|state| self.text(*state))
    }
}
