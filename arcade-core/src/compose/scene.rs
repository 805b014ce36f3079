//! A game's frame as owned data, which can cross between processes.

use arcade_api::Color;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A stretch of one of the buffers beside the commands, which saves an allocation for each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span(pub u32, pub u32);

impl Span {
    pub fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }

    pub fn of_text(buffer: &mut String, text: &str) -> Self {
        buffer.push_str(text);
        Self((buffer.len() - text.len()) as u32, buffer.len() as u32)
    }

    pub fn of<T>(buffer: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = buffer.len() as u32;
        buffer.extend(items);
        Self(start, buffer.len() as u32)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// In the order in which they are painted.
    pub(super) commands: Vec<Command>,
    pub(super) text: String,
    #[serde(with = "serde_bytes")]
    pub(super) bytes: Vec<u8>,
    pub(super) states: Vec<Span>,
    /// Where the action is.
    pub focus: Option<(i32, i32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Command {
    pub hud: bool,
    pub layer: i32,
    pub x: i32,
    pub y: i32,
    pub color: Color,
    pub thing: Thing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Thing {
    Sprite { name: Span, state: Span, time: Option<u32> },
    Tiles { name: Span, states: Span, time: Option<u32>, columns: u16, tiles: Span },
    Text { text: Span, background: Color },
    Rect { width: i32, height: i32 },
    Pixels { width: u16, rgba: Span },
}

/// A scene comes from a process that runs foreign code, so a span that is wrong reads as empty.
impl Scene {
    pub(super) fn text(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    pub(super) fn bytes(&self, span: Span) -> &[u8] {
        self.bytes.get(span.range()).unwrap_or_default()
    }

    pub(super) fn states(&self, span: Span) -> impl Iterator<Item = &str> {
        self.states.get(span.range()).unwrap_or_default().iter().map(|state| self.text(*state))
    }
}
