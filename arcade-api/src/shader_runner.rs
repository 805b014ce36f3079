//! The part of a graphics lib that runs games' shaders.

use crate::abi::ShaderCall;
use crate::{Color, Result};

/// A lib runs games' shaders through this; [`ShadersExtension`](crate::abi::ShadersExtension) says how to draw one.
/// After any error the shader gets its stand-in, and the player is shown the message once.
pub trait ShaderRunner {
    /// Compiles GLSL 3.30, which the other methods then know by `id`.
    fn compile(&mut self, id: u64, glsl: &str) -> Result<()>;

    /// Frees a shader that has compiled.
    fn release(&mut self, id: u64);

    /// In the pixel view, puts a picture of this width and height through a shader, in place. In the scene view
    /// it is never called, since a pass names the call.
    fn apply(&mut self, call: &ShaderCall, size: (usize, usize), pixels: &mut [Color]) -> Result<()>;

    /// Fails if the shader has gone wrong or is too slow. It is called after each frame that has used it.
    fn check(&mut self, id: u64) -> Result<()>;
}
