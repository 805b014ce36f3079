//! Four pixels at a time, in vector registers.

use arcade_api::Color;
use bytemuck::cast;
use std::ops::{Add, Mul, Sub};
use wide::{u16x8, u32x4};

/// Each channel has 16 bits, which is room for the product of two or the sum of 257.
#[derive(Clone, Copy, Default)]
pub(super) struct Quad {
    red_blue: u16x8,
    green_alpha: u16x8,
}

const _: () = assert!(cfg!(target_endian = "little"), "the lanes are taken apart as little-endian");

impl Quad {
    #[inline(always)]
    pub fn load(pixels: &[Color; 4]) -> Self {
        let lanes: u16x8 = bytemuck::pod_read_unaligned(Color::bytes_of(pixels));
        Self { red_blue: lanes & u16x8::splat(255), green_alpha: lanes >> 8 }
    }

    #[inline(always)]
    pub fn store(self, pixels: &mut [Color; 4]) {
        let bytes: [u8; 16] = cast(self.red_blue | self.green_alpha << 8);
        Color::bytes_of_mut(pixels).copy_from_slice(&bytes);
    }

    #[inline(always)]
    pub fn of(color: Color) -> Self {
        Self::load(&[color; 4])
    }

    #[inline(always)]
    pub fn all(number: u16) -> Self {
        Self { red_blue: u16x8::splat(number), green_alpha: u16x8::splat(number) }
    }

    /// Each pixel's opacity, in all four of its channels.
    #[inline(always)]
    pub fn alpha(self) -> Self {
        let alpha = cast::<_, u32x4>(self.green_alpha) >> 16;
        let twice: u16x8 = cast::<u32x4, _>(alpha | alpha << 16);
        Self { red_blue: twice, green_alpha: twice }
    }

    /// Each pixel's brightness, with its opacity.
    #[inline(always)]
    pub fn grey(self) -> Self {
        let weighted = self * Self::of(Color { r: 77, g: 150, b: 29, a: 0 });
        let pairs: u32x4 = cast(weighted.red_blue + weighted.green_alpha);
        let grey: u32x4 = ((pairs >> 16) + (pairs & u32x4::splat(0xffff))) >> 8;
        let alpha = cast::<_, u32x4>(self.green_alpha) & u32x4::splat(0xffff_0000);
        Self { red_blue: cast::<u32x4, _>(grey | grey << 16), green_alpha: cast(grey | alpha) }
    }

    /// Times `fraction` / 65536, rounded down.
    #[inline(always)]
    pub fn share(self, fraction: u16) -> Self {
        self.with(Self::all(fraction), u16x8::mul_keep_high)
    }

    /// Divided by 255 and rounded, exactly.
    #[inline(always)]
    pub fn over_255(self) -> Self {
        (self + Self::all(128)).share(257)
    }

    /// As [`Color::tinted`].
    #[inline(always)]
    pub fn tinted(self, tint: Self) -> Self {
        (self * tint + Self::all(1)).share(257)
    }

    /// `amount` 255ths of the way to `other`.
    #[inline(always)]
    pub fn mix(self, other: Self, amount: Self) -> Self {
        (self * (Self::all(255) - amount) + other * amount).over_255()
    }

    /// With `over`, whose alpha is straight, laid on top.
    #[inline(always)]
    pub fn under(self, over: Self) -> Self {
        let solid = over.with(Self::of(Color::hex(0)), |a, b| a | b);
        self.mix(solid, over.alpha())
    }

    #[inline(always)]
    pub fn under_premultiplied(self, over: Self) -> Self {
        over + (self * (Self::all(255) - over.alpha())).over_255()
    }

    #[inline(always)]
    fn with(self, other: Self, combine: impl Fn(u16x8, u16x8) -> u16x8) -> Self {
        Self {
            red_blue: combine(self.red_blue, other.red_blue),
            green_alpha: combine(self.green_alpha, other.green_alpha),
        }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Quad {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(other, $operator::$method)
            }
        }
    )+};
}

operators!(Add add, Sub sub, Mul mul);

/// Replaces the pixels of `row` with what `combine` makes of them and of those in `other`.
#[inline(always)]
pub(super) fn combine(row: &mut [Color], other: &[Color], combine: impl Fn(Quad, Quad) -> Quad) {
    let ((others, other_rest), (quads, rest)) = (other[..row.len()].as_chunks(), row.as_chunks_mut());
    for (quad, other) in quads.iter_mut().zip(others) {
        combine(Quad::load(quad), Quad::load(other)).store(quad);
    }
    if !rest.is_empty() {
        change_rest(rest, |quad| combine(quad, Quad::load(&padded(other_rest))));
    }
}

#[inline(always)]
pub(super) fn change(row: &mut [Color], change: impl Fn(Quad) -> Quad) {
    let (quads, rest) = row.as_chunks_mut();
    quads.iter_mut().for_each(|quad| change(Quad::load(quad)).store(quad));
    if !rest.is_empty() {
        change_rest(rest, change);
    }
}

#[inline(always)]
fn change_rest(rest: &mut [Color], change: impl Fn(Quad) -> Quad) {
    let mut quad = padded(rest);
    change(Quad::load(&quad)).store(&mut quad);
    rest.iter_mut().zip(quad).for_each(|(pixel, new)| *pixel = new);
}

#[inline(always)]
fn padded(few: &[Color]) -> [Color; 4] {
    std::array::from_fn(|index| few.get(index).copied().unwrap_or_default())
}
