//! What the views ask of a lib that runs shaders.

use arcade_api::Color;
use arcade_api::abi::ShaderCall;

/// Each method returns false if the shader's stand-in must be used.
pub trait Shading {
    /// Returns whether the scene that is being made may have a pass with this shader.
    fn accepts(&mut self, id: u64) -> bool;
    /// Puts premultiplied pixels through a shader. If that fails, they may hold anything.
    fn apply(&mut self, call: &ShaderCall, size: (usize, usize), pixels: &mut [Color]) -> bool;
}

/// With this, every shader gets its stand-in.
pub struct StandIns;

impl Shading for StandIns {
    fn accepts(&mut self, _id: u64) -> bool {
        false
    }

    fn apply(&mut self, _call: &ShaderCall, _size: (usize, usize), _pixels: &mut [Color]) -> bool {
        false
    }
}
