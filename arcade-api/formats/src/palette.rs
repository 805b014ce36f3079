//! The colour palette format, `.pal`.

use crate::{Image, Kind, Name, NamedColor, Resource};
use arcade_abi::Color;
use serde::{Deserialize, Serialize};

/// Colours in an order: a set to choose from, or the stops of a gradient.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Palette {
    /// The colours, in order.
    pub colors: Vec<NamedColor>,
    /// In place of `colors`, at the top of a file: an image whose first row has them.
    pub image: Option<Name<Image>>,
}

impl Palette {
    /// Returns the colour at `index`, which wraps around.
    pub fn get(&self, index: usize) -> Color {
        index.checked_rem(self.colors.len()).map_or(Color::WHITE, |index| self.colors[index].0)
    }

    /// Returns the colour on the way from the first, at 0, to the last, at 1.
    pub fn at(&self, fraction: f32) -> Color {
        let place = fraction.clamp(0.0, 1.0) * self.colors.len().saturating_sub(1) as f32;
        let (from, to, share) = (self.get(place as usize), self.get(place as usize + 1), place.fract());
        let mix =
            |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
        Color { r: mix(from.r, to.r), g: mix(from.g, to.g), b: mix(from.b, to.b), a: mix(from.a, to.a) }
    }
}

impl Resource for Palette {
    const KIND: Kind<'static> = Kind::PALETTE;

    fn check(&self) -> Result<(), String> {
        match self.colors.is_empty() {
            true => {
                Err("it has no `colors`; only a palette in a file of its own can take them from an `image`"
                    .into())
            }
            false => Ok(()),
        }
    }
}
