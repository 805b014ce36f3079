//! Keeps a glyph readable when it and its background have been rounded to 16 colours.

use crate::colors::TerminalColor;
use arcade_api::{Cell, Color};
use std::ops::RangeInclusive;

/// These are xterm's colours. Those of other terminals differ, but are about as light.
const PALETTE: [u32; 16] = [
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000,
    0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];
/// No glyph needs a higher ratio of contrast than this.
const ENOUGH: f32 = 3.5;
/// A glyph with less contrast than this was meant to be hardly seen.
const FAINT: f32 = 1.5;
/// Blocks and shades are areas of colour, in which the hue matters more.
const AREAS: RangeInclusive<u32> = '▀' as u32..='▟' as u32;

/// Returns `color`, or the nearest to it that stands out from `background` about as well as the cell's own.
pub fn legible(color: TerminalColor, background: TerminalColor, cell: Cell) -> TerminalColor {
    let (TerminalColor::Named(own), TerminalColor::Named(ground)) = (color, background) else { return color };
    let meant = contrast(cell.color, cell.background);
    if meant < FAINT || AREAS.contains(&cell.glyph) && own != ground {
        return color;
    }
    let shown = |index: u8| {
        contrast(Color::hex(PALETTE[usize::from(index)]), Color::hex(PALETTE[usize::from(ground)]))
    };
    // The other shade of the same hue comes first. One of black and white stands out from any colour.
    let found = [own, own ^ 8, 7, 15].into_iter().find(|index| shown(*index) >= meant.min(ENOUGH));
    TerminalColor::Named(found.unwrap_or(0))
}

/// Returns the ratio of contrast as WCAG defines it, from 1 to 21, with a square for sRGB's curve.
fn contrast(one: Color, other: Color) -> f32 {
    let light = |Color { r, g, b, .. }: Color| {
        let linear = |channel: u8| (f32::from(channel) / 255.0).powi(2);
        0.05 + 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b)
    };
    let ratio = light(one) / light(other);
    ratio.max(ratio.recip())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ColorDepth;

    fn shown(color: Color, background: Color) -> [u8; 2] {
        let [own, ground] = [color, background].map(|color| ColorDepth::Sixteen.quantize(color));
        [legible(own, ground, Cell { glyph: 'a'.into(), color, background }), ground].map(|color| match color
        {
            TerminalColor::Named(index) => index,
            other => panic!("{other:?} is not one of 16"),
        })
    }

    #[test]
    fn whatever_can_be_read_in_the_palette_can_be_read_in_16_colours() {
        for ((name, color), (ground, background)) in
            Color::PALETTE.iter().flat_map(|one| Color::PALETTE.iter().map(move |other| (one, other)))
        {
            let [own, behind] =
                shown(*color, *background).map(|index| Color::hex(PALETTE[usize::from(index)]));
            let meant = contrast(*color, *background);
            assert!(meant < FAINT || contrast(own, behind) >= meant.min(ENOUGH), "{name} on {ground}");
        }
    }

    #[test]
    fn a_colour_that_can_be_read_keeps_its_hue() {
        assert_eq!(shown(Color::PINK, Color::DUSK), [7, 4]);
        assert_eq!(shown(Color::YELLOW, Color::DUSK), [11, 4]);
        assert_eq!(shown(Color::PINK, Color::NIGHT), [13, 0]);
        assert_eq!(shown(Color::INK, Color::NIGHT), [0, 0]);
    }
}
