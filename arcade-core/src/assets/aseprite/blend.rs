//! The blend modes of the W3C's "Compositing and Blending", rounded as Aseprite rounds them.

use arcade_api::Color;

#[derive(Clone, Copy)]
pub struct Blend {
    pub mode: Mode,
    pub opacity: u8,
}

#[derive(Clone, Copy)]
pub enum Mode {
    Normal,
    /// Mixes each channel by itself. The lower layer's comes first.
    Channels(fn(u8, u8) -> u8),
    /// Mixes whole colours. The lower layer's comes first.
    Colors(fn(Rgb, Rgb) -> Rgb),
}

/// Each channel goes from 0 to 1.
type Rgb = [f64; 3];

impl Mode {
    /// Returns the mode that has this number in a file.
    pub fn numbered(number: usize) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::Channels(multiply),
            2 => Self::Channels(screen),
            3 => Self::Channels(|under, over| hard_light(over, under)),
            4 => Self::Channels(u8::min),
            5 => Self::Channels(u8::max),
            6 => Self::Channels(|under, over| divide(under, 255 - over)),
            7 => Self::Channels(|under, over| 255 - divide(255 - under, over)),
            8 => Self::Channels(hard_light),
            9 => Self::Channels(soft_light),
            10 => Self::Channels(u8::abs_diff),
            11 => Self::Channels(exclusion),
            12 => Self::Colors(|under, over| with_luminosity(with_saturation(over, under), under)),
            13 => Self::Colors(|under, over| with_luminosity(with_saturation(under, over), under)),
            14 => Self::Colors(|under, over| with_luminosity(over, under)),
            15 => Self::Colors(with_luminosity),
            16 => Self::Channels(u8::saturating_add),
            17 => Self::Channels(u8::saturating_sub),
            18 => Self::Channels(divide),
            _ => return None,
        })
    }
}

impl Blend {
    pub const OPAQUE: Self = Self { mode: Mode::Normal, opacity: 255 };

    pub fn apply(self, under: Color, over: Color) -> Color {
        let over = over.alpha(multiply(over.a, self.opacity));
        if under.a == 0 || over.a == 0 {
            return if over.a == 0 { under } else { over };
        }
        let [r, g, b] = match self.mode {
            Mode::Normal => return cover(under, over),
            Mode::Channels(mix) => [mix(under.r, over.r), mix(under.g, over.g), mix(under.b, over.b)],
            Mode::Colors(mix) => mix(rgb(under), rgb(over)).map(|channel| (255.0 * channel) as u8),
        };
        // The less there is below, the more the layer shows as it is. Aseprite goes towards the mix in two steps.
        let (plain, mixed) = (cover(under, over), cover(under, Color { r, g, b, a: over.a }));
        towards(towards(plain, mixed, under.a), mixed, multiply(under.a, over.a))
    }
}

fn cover(under: Color, over: Color) -> Color {
    let a = screen(under.a, over.a);
    let channel = |from: u8, to: u8| {
        (i32::from(from) + (i32::from(to) - i32::from(from)) * i32::from(over.a) / i32::from(a)) as u8
    };
    Color { r: channel(under.r, over.r), g: channel(under.g, over.g), b: channel(under.b, over.b), a }
}

/// Both colours have the same alpha.
fn towards(from: Color, to: Color, share: u8) -> Color {
    let channel = |from: u8, to: u8| (i32::from(from) + scaled(i32::from(to) - i32::from(from), share)) as u8;
    Color { r: channel(from.r, to.r), g: channel(from.g, to.g), b: channel(from.b, to.b), a: from.a }
}

/// Multiplies by `share` / 255, and rounds.
fn scaled(value: i32, share: u8) -> i32 {
    let product = value * i32::from(share) + 128;
    (product + (product >> 8)) >> 8
}

pub fn multiply(a: u8, b: u8) -> u8 {
    scaled(a.into(), b) as u8
}

fn screen(under: u8, over: u8) -> u8 {
    under + (over - multiply(under, over))
}

fn exclusion(under: u8, over: u8) -> u8 {
    screen(under, over) - multiply(under, over)
}

fn divide(under: u8, over: u8) -> u8 {
    match (u32::from(under), u32::from(over)) {
        (0, _) => 0,
        (under, over) if under >= over => 255,
        (under, over) => ((under * 255 + over / 2) / over) as u8,
    }
}

fn hard_light(under: u8, over: u8) -> u8 {
    if over < 128 { multiply(under, 2 * over) } else { screen(under, over - (255 - over)) }
}

fn soft_light(under: u8, over: u8) -> u8 {
    let [under, over] = [under, over].map(|channel| f64::from(channel) / 255.0);
    let lightest = if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    let mixed = match over <= 0.5 {
        true => under - (1.0 - 2.0 * over) * under * (1.0 - under),
        false => under + (2.0 * over - 1.0) * (lightest - under),
    };
    (mixed * 255.0 + 0.5) as u8
}

fn rgb(Color { r, g, b, .. }: Color) -> Rgb {
    [r, g, b].map(|channel| f64::from(channel) / 255.0)
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// Gives `color` the saturation of `model`.
fn with_saturation(color: Rgb, model: Rgb) -> Rgb {
    let ((least, most), (low, high)) = (extremes(color), extremes(model));
    color.map(|channel| if most > least { (channel - least) * (high - low) / (most - least) } else { 0.0 })
}

/// Gives `color` the luminosity of `model`, and then as much less saturation as keeps it within range.
fn with_luminosity(color: Rgb, model: Rgb) -> Rgb {
    let shift = luminosity(model) - luminosity(color);
    let color = color.map(|channel| channel + shift);
    let (grey, (least, most)) = (luminosity(color), extremes(color));
    color.map(|channel| {
        let channel = if least < 0.0 { grey + (channel - grey) * grey / (grey - least) } else { channel };
        if most > 1.0 { grey + (channel - grey) * (1.0 - grey) / (most - grey) } else { channel }
    })
}
