//! Where and how a command is drawn: target, transform, colour, clip and effects.

use crate::base::Array;
use crate::color::Color;
use crate::platform::derive::StableAbi;
use crate::shader::Shader;

/// One style holds at most this many effects.
pub const MAX_EFFECTS: usize = 4;
/// One palette swap replaces at most this many colours.
pub const MAX_SWAPS: usize = 32;

/// Something to draw onto: zero is the screen, and any other is from the canvas's `make_target`.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct TargetId(pub u64);

/// Takes the point (x, y) to (`xx * x + xy * y + dx`, `yx * x + yy * y + dy`). It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, StableAbi)]
pub struct Transform {
    /// A step right goes this far right.
    pub xx: f32,
    /// A step down goes this far right.
    pub xy: f32,
    /// A step right goes this far down.
    pub yx: f32,
    /// A step down goes this far down.
    pub yy: f32,
    /// The origin lands this far from the left.
    pub dx: f32,
    /// The origin lands this far from the top.
    pub dy: f32,
}

/// A rectangle by its edges, in pixels of the target. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, StableAbi)]
pub struct Edges {
    /// The first column inside.
    pub left: f32,
    /// The first row inside.
    pub top: f32,
    /// The first column beyond.
    pub right: f32,
    /// The first row beyond.
    pub bottom: f32,
}

/// The kind names an effect, and so says what its `amount` means. An amount out of range counts as the
/// nearest in range.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct EffectKind(pub u32);

impl EffectKind {
    /// Spreads each pixel over a radius of `amount` pixels, up to 128.
    pub const BLUR: EffectKind = EffectKind(1);
    /// Moves colours towards `color`, by an `amount` from 0 to 1. With no colour, things vanish.
    pub const FADE: EffectKind = EffectKind(2);
    /// Drains colours, by an `amount` from 0 to 1.
    pub const GREYSCALE: EffectKind = EffectKind(3);
    /// Replaces colours as `swaps` says.
    pub const PALETTE_SWAP: EffectKind = EffectKind(4);
    /// Gives each square of `amount` pixels a side, up to 128, its mean colour.
    pub const PIXELATE: EffectKind = EffectKind(5);
    /// Darkens every other row, by an `amount` from 0 to 1.
    pub const SCANLINES: EffectKind = EffectKind(6);
    /// The look of a picture tube: glow, scanlines and dark corners. It has no amount.
    pub const CRT: EffectKind = EffectKind(7);
    /// A game's own shader. Only a scene's pass has it, and only for a lib with the shaders extension.
    pub const SHADER: EffectKind = EffectKind(8);
}

/// One colour that a palette swap replaces.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Swap {
    /// This colour is replaced, whatever its opacity.
    pub from: Color,
    /// This colour replaces it, and its opacity multiplies the pixel's.
    pub to: Color,
}

/// A change to a finished picture. One of an unknown kind changes nothing. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Effect {
    /// The kind says which effect it is.
    pub kind: EffectKind,
    /// Its meaning depends on the kind.
    pub amount: f32,
    /// Its meaning depends on the kind.
    pub color: Color,
    /// A palette swap replaces these colours, at most `MAX_SWAPS` of them.
    pub swaps: Array<Swap>,
}

/// These flags say which fields of a style count.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct StyleFlags(pub u32);

impl StyleFlags {
    /// `transform` counts.
    pub const TRANSFORMED: StyleFlags = StyleFlags(1);
    /// `clip` counts.
    pub const CLIPPED: StyleFlags = StyleFlags(2);
    /// `tint` counts.
    pub const TINTED: StyleFlags = StyleFlags(4);
}

flag_operators!(StyleFlags);

/// The state of a canvas proxy. All zeroes draws plainly onto the screen.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Style {
    /// The size of this struct.
    pub size: u32,
    /// The flags say which of the fields count.
    pub flags: StyleFlags,
    /// Commands draw onto this target.
    pub target: TargetId,
    /// The transform takes the command's coordinates to the target's pixels.
    pub transform: Transform,
    /// Nothing shows outside the clip. The transform does not move it.
    pub clip: Edges,
    /// The tint multiplies colours and opacity.
    pub tint: Color,
    /// This many of `effects` count. More than `MAX_EFFECTS` fails the game.
    pub effect_count: u32,
    /// These are applied from the last to the first. Commands that are painted one after another, with the
    /// same effects and clip, go through them as one picture.
    pub effects: [Effect; MAX_EFFECTS],
    /// One that has a name takes the place of the effect at its index, which is its stand-in where it cannot run.
    /// More than `MAX_SHADER_VALUES` in all fail the game. It is from ABI 1.1.
    pub shaders: [Shader; MAX_EFFECTS],
}
