//! A game's own fragment shaders.

use super::Effect;
use crate::abi::{self, Color, Growable, MAX_SHADER_VALUES, ShaderValue, Str};

/// A GLSL fragment shader among the game's files, for [`Canvas::shader`](super::Canvas::shader) and
/// [`Canvas::filter_with`](super::Canvas::filter_with). Where it cannot run, its stand-in is used.
#[derive(Clone, Copy, Debug)]
pub struct Shader<'a> {
    name: &'a str,
    margin: f32,
    pub(super) values: Values,
    pub(super) stand_in: Effect<'a>,
}

/// A number, a `bool`, a [`Color`], or two to four numbers in an array. It is the value of a shader's uniform.
pub trait Uniform {
    /// Returns its parts, followed by zeroes.
    fn numbers(self) -> [f32; 4];
}

impl<'a> Shader<'a> {
    /// `wave.frag` is in the game's `shaders` folder.
    pub fn new(name: &'a str) -> Self {
        Self { name, margin: 0.0, values: Values::NONE, stand_in: Effect::fade(0) }
    }

    /// Sets the uniform of this name. The shaders of one canvas take up to eight values together.
    #[must_use]
    pub fn set(mut self, name: &'a str, value: impl Uniform) -> Self {
        self.values.push(ShaderValue { name: Str::new(name), numbers: value.numbers() });
        self
    }

    /// Chooses the effect that is used where the shader cannot run, as in a terminal. By default there is none.
    #[must_use]
    pub fn stand_in(self, effect: Effect<'a>) -> Self {
        Self { stand_in: effect, ..self }
    }

    /// Gives the shader up to 128 transparent pixels around what is drawn, for a glow or a wave to spread into.
    #[must_use]
    pub fn margin(self, pixels: impl Into<f64>) -> Self {
        Self { margin: pixels.into() as f32, ..self }
    }

    /// The result counts its values, and is yet to be pointed at them.
    pub(super) fn to_raw(self) -> abi::Shader {
        let values = abi::Array { len: self.values.count, ..abi::Array::new(&[]) };
        abi::Shader { name: Str::new(self.name), values, margin: self.margin }
    }
}

/// The values of a shader, or of all those of a canvas. Any past the limit are only counted, for the core to refuse.
#[derive(Clone, Copy, Debug)]
pub(super) struct Values {
    list: [ShaderValue; MAX_SHADER_VALUES],
    count: usize,
}

impl Values {
    pub const NONE: Self = Self { list: [ShaderValue::ZERO; MAX_SHADER_VALUES], count: 0 };

    fn push(&mut self, value: ShaderValue) {
        if let Some(slot) = self.list.get_mut(self.count) {
            *slot = value;
        }
        self.count += 1;
    }

    pub fn append(&mut self, other: &Self) {
        other.list.iter().take(other.count).for_each(|value| self.push(*value));
    }

    /// Points each shader at its share of the values, for as long as these stay where they are.
    #[inline]
    pub fn lend_to(&self, shaders: &mut [abi::Shader]) {
        let mut next = self.list.as_ptr();
        for shader in shaders.iter_mut().filter(|_| self.count > 0) {
            (shader.values.ptr, next) = (next, next.wrapping_add(shader.values.len));
        }
    }
}

macro_rules! uniform_numbers {
    ($($number:ty),+) => {$(
        impl Uniform for $number {
            fn numbers(self) -> [f32; 4] {
                [self as f32, 0.0, 0.0, 0.0]
            }
        }
    )+};
}

uniform_numbers!(f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, usize);

impl Uniform for bool {
    fn numbers(self) -> [f32; 4] {
        u8::from(self).numbers()
    }
}

impl Uniform for Color {
    fn numbers(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a].map(|part| f32::from(part) / 255.0)
    }
}

impl<T: Into<f64> + Copy, const N: usize> Uniform for [T; N] {
    fn numbers(self) -> [f32; 4] {
        const { assert!(N <= 4, "a uniform has at most four parts") };
        std::array::from_fn(|index| self.get(index).map_or(0.0, |part| (*part).into() as f32))
    }
}
