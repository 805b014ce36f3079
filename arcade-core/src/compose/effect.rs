//! Changes to a finished picture. Each view has its own way to make them.

use super::span::Span;
use arcade_api::Color;
use serde::{Deserialize, Serialize};

/// The limit on a blur's radius and on a pixelated square's side.
pub const MAX_EFFECT_SIZE: u8 = 128;

/// An `amount` of 0 changes nothing, and 255 is the whole effect. Colours `c` are premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// Applies two box blurs whose radii add up to `radius`. Beyond the area, its edge is repeated.
    Blur { radius: u8 },
    /// Gives `mix(c, premultiplied(color) * c.a, amount)`.
    Fade { color: Color, amount: u8 },
    /// Gives `mix(c.rgb, dot(c.rgb, (77, 150, 29) / 256), amount)`.
    Greyscale { amount: u8 },
    /// `pairs` is a span of the list's bytes. The first pair whose first colour matches gives its second.
    PaletteSwap { pairs: Span },
    /// Each square, counted from the area's corner, takes its mean colour.
    Pixelate { side: u8 },
    /// Gives `c.rgb * (1 - amount)` in the odd rows.
    Scanlines { amount: u8 },
    /// Adds glow, scanlines and dark corners.
    Crt,
    /// `call` is a span of the list's bytes, with a `ShaderUse`. Its stand-in is the effect that follows it.
    /// Only a scene has this, and in a frame it becomes an item of its own.
    Shader { call: Span, margin: u8, has_stand_in: bool },
}

impl Effect {
    /// Returns how many pixels beyond a picture the effect may paint.
    pub(super) fn reach(self) -> i32 {
        match self {
            Self::Blur { radius: reach } | Self::Shader { margin: reach, .. } => reach.into(),
            _ => 0,
        }
    }
}

/// Returns how far effects reach together. A stand-in must not change the size of its shader's picture.
pub(super) fn reach_of(effects: &[Effect]) -> i32 {
    let stands_in =
        |index: usize| matches!(effects[..index], [.., Effect::Shader { has_stand_in: true, .. }]);
    (0..effects.len()).filter(|index| !stands_in(*index)).map(|index| effects[index].reach()).sum()
}

pub(super) fn color_pairs(bytes: &[u8]) -> &[[Color; 2]] {
    Color::from_bytes(bytes).as_chunks().0
}
