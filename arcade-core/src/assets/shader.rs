//! A game's fragment shader, checked and ready for any lib.

use super::glsl::{self, Compiled, FIRST_VALUE};
use anyhow::{Result, ensure};
use arcade_api::Color;
use arcade_api::abi::ShaderCall;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const MAX_BYTES: usize = 256 << 10;

#[derive(Debug, Serialize, Deserialize)]
pub struct Shader {
    /// The id follows from the path and the code, so a shader that has failed stays off until it is changed.
    pub id: u64,
    pub path: String,
    /// This is what libs compile.
    pub glsl: String,
    /// The names of the uniforms that a game may set.
    pub values: Vec<String>,
    /// This has a bit for each of them that the shader reads, and that holds the game's time unless it is set.
    pub clocks: u32,
}

impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Shader {
    pub(super) fn load(path: &str, bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= MAX_BYTES, "it is over the limit of {} KiB for a shader", MAX_BYTES >> 10);
        // GLSL is ASCII, so a legacy encoding can differ only in comments.
        let text = arcade_formats::decode_text(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes));
        ensure!(!text.contains('\0'), "it is not GLSL text; save the shader's source as UTF-8");
        let Compiled { glsl, values, clocks } = glsl::compile(&text)?;
        let id = xxh3_64_with_seed(glsl.as_bytes(), xxh3_64(path.as_bytes()));
        Ok(Self { id, path: path.to_owned(), glsl, values, clocks })
    }

    /// Lays out the inputs as `glsl/prelude.glsl` reads them. Each value comes with its index among `values`, and
    /// `backdrop` is the opaque colour that shows through the result, if any does.
    pub fn call(
        &self,
        (width, height): (usize, usize),
        seconds: f32,
        backdrop: Color,
        values: impl Iterator<Item = (usize, [f32; 4])>,
    ) -> ShaderCall {
        let (mut call, mut set) = (ShaderCall { id: self.id, ..ShaderCall::default() }, 0_u32);
        for (index, numbers) in values {
            (call.inputs[FIRST_VALUE + index], set) = (numbers, set | 1 << index);
        }
        // With no time in it, a frame that stands still is not sent again.
        let seconds = if self.clocks & !set != 0 { seconds } else { 0.0 };
        call.inputs[0] = [width as f32, height as f32, seconds, set as f32];
        call.inputs[1] = arcade_api::Uniform::numbers(backdrop);
        call
    }
}
