//! Keeps text and glyphs readable, whatever colours a game gives them.

use arcade_api::Color;

/// Text differs from what is behind it by at least this much brightness, out of 255.
const MIN_CONTRAST: u32 = 80;
/// A glyph's strongest channel has at least this value, since it shows on a dark screen.
const MIN_GLYPH_CHANNEL: u32 = 200;

fn brightness(color: Color) -> u32 {
    (3 * u32::from(color.r) + 6 * u32::from(color.g) + u32::from(color.b)) / 10
}

/// Many libs ignored the colour of text, so games often leave it black on black, or transparent.
pub fn readable(text: Color, behind: Color) -> Color {
    match brightness(behind) {
        behind if brightness(text).abs_diff(behind) >= MIN_CONTRAST => text.alpha(255),
        0..128 => Color::WHITE,
        _ => Color::INK,
    }
}

pub fn for_a_glyph(color: Color) -> Color {
    let strongest = u32::from(color.r.max(color.g).max(color.b));
    let raised = |channel: u8| (u32::from(channel) * strongest.max(MIN_GLYPH_CHANNEL)).checked_div(strongest);
    let [r, g, b] =
        [color.r, color.g, color.b].map(|channel| raised(channel).unwrap_or(MIN_GLYPH_CHANNEL) as u8);
    Color { r, g, b, a: 255 }
}
