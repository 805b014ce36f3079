//! Colours, and the cabinet's palette.

use crate::platform::derive::StableAbi;
use serde::{Deserialize, Serialize};

/// An sRGB colour with straight alpha. Where a field has a default colour, all zeroes asks for it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, StableAbi)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 255 hides what lies beneath.
    pub a: u8,
}

impl Color {
    /// No colour: transparent, or the default.
    pub const NONE: Self = Self { r: 0, g: 0, b: 0, a: 0 };

    /// Returns an opaque colour from `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// Returns the same colour with another opacity.
    #[must_use]
    pub const fn alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Returns the colours as bytes: red, green, blue, alpha.
    #[inline]
    pub fn bytes_of(colors: &[Self]) -> &[u8] {
        // SAFETY: a colour is four bytes with no padding.
        unsafe { std::slice::from_raw_parts(colors.as_ptr().cast(), size_of_val(colors)) }
    }

    /// Returns the colours as bytes that can be written to.
    #[inline]
    pub fn bytes_of_mut(colors: &mut [Self]) -> &mut [u8] {
        // SAFETY: a colour is four bytes with no padding, and any four make one.
        unsafe { std::slice::from_raw_parts_mut(colors.as_mut_ptr().cast(), size_of_val(colors)) }
    }

    /// Returns the bytes as colours. Any that are left over are ignored.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> &[Self] {
        // SAFETY: any four bytes make a colour, which needs no alignment.
        unsafe { std::slice::from_raw_parts(bytes.as_ptr().cast(), bytes.len() / size_of::<Self>()) }
    }

    /// Multiplies each channel, opacity too, by that of `tint`.
    #[must_use]
    #[inline]
    pub fn tinted(self, tint: Self) -> Self {
        let times = |a: u8, b: u8| (u16::from(a) * u16::from(b) / 255) as u8;
        Self {
            r: times(self.r, tint.r),
            g: times(self.g, tint.g),
            b: times(self.b, tint.b),
            a: times(self.a, tint.a),
        }
    }
}

macro_rules! palette {
    ($($constant:ident $name:literal $rgb:literal,)+) => {
        impl Color {
            $(
                #[doc = concat!("`", $name, "` in the cabinet's palette.")]
                pub const $constant: Self = Self::hex($rgb);
            )+

            /// The cabinet's palette, by the names that resource files use.
            pub const PALETTE: &[(&str, Self)] = &[$(($name, Self::$constant)),+];
        }
    };
}

palette! {
    NIGHT "night" 0x0d0b1e,
    INK "ink" 0x1b1733,
    DUSK "dusk" 0x2e2a55,
    SLATE "slate" 0x555a8a,
    SILVER "silver" 0xa3a9cc,
    WHITE "white" 0xf4f1ff,
    MAROON "maroon" 0x7a1f3d,
    PLUM "plum" 0x6b2fa3,
    RED "red" 0xf0384d,
    VIOLET "violet" 0xb06bff,
    PINK "pink" 0xff8ac8,
    BROWN "brown" 0x7d4a2b,
    GOLD "gold" 0xd9a521,
    ORANGE "orange" 0xff8c2b,
    YELLOW "yellow" 0xffe14d,
    CREAM "cream" 0xffd9a8,
    PINE "pine" 0x14503f,
    TEAL "teal" 0x16918f,
    GREEN "green" 0x2fb457,
    LIME "lime" 0x9cf05a,
    CYAN "cyan" 0x4df0e6,
    NAVY "navy" 0x1c2a80,
    BLUE "blue" 0x3563f0,
    SKY "sky" 0x6fb2ff,
}
