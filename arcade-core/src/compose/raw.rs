//! Draw commands as a backend hands them to the builder: unchecked, and free of pointers.
//!
//! The fields mean what their namesakes in `arcade_api::abi` do.

use arcade_api::Color;
use arcade_api::abi::{self, CommandKind, DrawFlags, Edges, EffectKind, StyleFlags, Swap, TargetId};
use std::borrow::Cow;

/// The numbers of one command. What the command points to is read through [`CommandData`].
pub struct RawCommand {
    pub kind: CommandKind,
    pub flags: DrawFlags,
    pub layer: i32,
    pub time: u32,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub color: Color,
    pub background: Color,
    pub thickness: f32,
    pub source: TargetId,
    pub region: [u16; 4],
    pub name_len: usize,
    pub text_len: usize,
    pub data_len: usize,
    pub style: RawStyle,
}

pub struct RawStyle {
    pub flags: StyleFlags,
    pub target: TargetId,
    pub transform: abi::Transform,
    pub clip: Edges,
    pub tint: Color,
    pub effect_count: usize,
}

pub struct RawEffect {
    pub kind: EffectKind,
    pub amount: f32,
    pub color: Color,
    pub swap_count: usize,
}

/// A shader with no name is none.
#[derive(Default)]
pub struct RawShader {
    pub name_len: usize,
    pub value_count: usize,
    pub margin: f32,
}

/// Reads the parts of one command that lie in the game's memory.
///
/// A game may leave rubbish in the pointers that a command does not use. So the builder asks only for what
/// the command's kind uses, and only after it has checked the lengths and counts against its limits.
pub trait CommandData {
    fn name(&self) -> Cow<'_, str>;
    fn text(&self) -> Cow<'_, str>;
    fn states(&self) -> impl Iterator<Item = Cow<'_, str>>;
    fn data(&self) -> &[u8];
    /// `index` is below both the style's `effect_count` and `MAX_EFFECTS`.
    fn effect(&self, index: usize) -> RawEffect;
    /// Returns the colours of the effect at `index`, which is a palette swap.
    fn swaps(&self, index: usize) -> impl Iterator<Item = Swap>;
    /// Returns the shader that takes the place of the effect at `index`.
    fn shader(&self, index: usize) -> RawShader;
    fn shader_name(&self, index: usize) -> Cow<'_, str>;
    fn shader_values(&self, index: usize) -> impl Iterator<Item = (Cow<'_, str>, [f32; 4])>;
}
