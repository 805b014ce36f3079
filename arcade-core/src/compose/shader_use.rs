//! The name of a shader and its values, as a scene keeps them among its bytes.

use super::raw::CommandData;
use super::span::Span;
use anyhow::{Result, ensure};
use arcade_api::abi::MAX_SHADER_VALUES;
use serde::Deserialize;

const MAX_NAME_BYTES: usize = 256;

#[derive(Default, Deserialize)]
pub struct ShaderUse<'a> {
    pub name: &'a str,
    #[serde(borrow)]
    values: [Option<(&'a str, [f32; 4])>; MAX_SHADER_VALUES],
}

impl<'a> ShaderUse<'a> {
    /// Appends the shader that a command has at this index of its effects.
    pub fn push(bytes: &mut Vec<u8>, data: &impl CommandData, index: usize) -> Result<Span> {
        // A number that has gone wrong must not cost more than the shader's effect.
        let finite = |number: f32| if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) };
        let (name, mut given) = (data.shader_name(index), data.shader_values(index));
        let values: [_; MAX_SHADER_VALUES] =
            std::array::from_fn(|_| given.next().map(|(name, numbers)| (name, numbers.map(finite))));
        ensure!(
            values.iter().flatten().map(|(name, _)| name).chain([&name]).all(|it| it.len() <= MAX_NAME_BYTES),
            "the name of a shader or of its value is over the limit of {MAX_NAME_BYTES} bytes"
        );
        let start = bytes.len() as u32;
        postcard::to_io(&(name, values), &mut *bytes)?;
        Ok(Span(start, bytes.len() as u32))
    }

    /// Returns `None` for bytes that `push` could not have written.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (read, []) = postcard::take_from_bytes::<Self>(bytes).ok()? else { return None };
        let is_valid = read.name.len() <= MAX_NAME_BYTES
            && read.values().all(|(name, numbers)| {
                name.len() <= MAX_NAME_BYTES && numbers.iter().all(|it| it.is_finite())
            });
        is_valid.then_some(read)
    }

    pub fn values(&self) -> impl Iterator<Item = (&'a str, [f32; 4])> {
        self.values.into_iter().flatten()
    }
}
