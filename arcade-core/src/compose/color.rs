//! Arithmetic on premultiplied colours, which the views share.

use arcade_api::Color;

/// Multiplying by this colour changes nothing.
pub const NO_TINT: Color = Color::hex(0xff_ffff);

/// The CRT look darkens every other row by this many 255ths.
pub const CRT_SCANLINES: u8 = 64;

pub const fn grey(level: u8) -> Color {
    Color { r: level, g: level, b: level, a: 255 }
}

pub fn premultiplied(color: Color) -> Color {
    crate::assets::blend(Color::NONE, color)
}

/// Undoes [`premultiplied`].
pub fn straight(color: Color) -> Color {
    let Color { r, g, b, a: a @ 1..=254 } = color else { return color };
    let [r, g, b] =
        [r, g, b].map(|part| ((u32::from(part) * 255 + u32::from(a / 2)) / u32::from(a)).min(255) as u8);
    Color { r, g, b, a }
}

/// Returns the colour `amount` 255ths of the way from one colour to the other.
pub fn mix(from: Color, to: Color, amount: u8) -> Color {
    let (kept, amount) = (u32::from(255 - amount), u32::from(amount));
    let mix = |from: u8, to: u8| ((u32::from(from) * kept + u32::from(to) * amount + 127) / 255) as u8;
    Color { r: mix(from.r, to.r), g: mix(from.g, to.g), b: mix(from.b, to.b), a: mix(from.a, to.a) }
}

/// Lays `over` on `under`.
pub fn composite(under: Color, over: Color) -> Color {
    let Color { r, g, b, a } = mix(under, Color::NONE, over.a);
    let sum = u8::saturating_add;
    Color { r: sum(r, over.r), g: sum(g, over.g), b: sum(b, over.b), a: sum(a, over.a) }
}

pub fn swapped(color: Color, pairs: &[[Color; 2]]) -> Color {
    let pair = pairs.iter().find(|[from, _]| premultiplied(from.alpha(color.a)) == color);
    pair.map_or(color, |[_, to]| mix(Color::NONE, premultiplied(*to), color.a))
}

/// Returns the brightness of a picture tube at one of `count` steps across it.
pub fn vignette(step: i32, count: i32) -> u8 {
    let off_middle = (2 * step + 1 - count) as f32 / count as f32;
    let square = off_middle * off_middle;
    255 - (56.0 * square * square) as u8
}
