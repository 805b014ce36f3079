//! A game's own fragment shaders, and how a graphics lib runs them.

use crate::base::{Array, Status, Str};
use crate::color::Color;
use crate::platform::derive::StableAbi;
use serde::{Deserialize, Serialize};

/// Asks a lib for its [`ShadersExtension`].
pub const SHADERS_EXTENSION: &str = "arcade.shaders/1";
/// The shaders of one style take at most this many values together.
pub const MAX_SHADER_VALUES: usize = 8;
/// A lib passes this many `vec4`s to a shader.
pub const SHADER_INPUTS: usize = 18;

/// A game sets one of a shader's uniforms with this.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct ShaderValue {
    /// The shader calls the uniform this.
    pub name: Str,
    /// The uniform takes as many of these as it has parts, each converted to its type.
    pub numbers: [f32; 4],
}

/// A game names one of its fragment shaders with this. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Shader {
    /// `wave.frag` is in the game's `shaders` folder. Empty means no shader.
    pub name: Str,
    /// Uniforms that are left out keep their defaults.
    pub values: Array<ShaderValue>,
    /// The picture reaches this many pixels beyond what is drawn, up to 128.
    pub margin: f32,
}

/// A lib is asked to put one picture through a shader that it has compiled. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, StableAbi)]
pub struct ShaderCall {
    /// The shader was compiled under this id.
    pub id: u64,
    /// These go into the shader's `arcade_inputs`. The first starts with the picture's width and height in
    /// the game's pixels.
    pub inputs: [[f32; 4]; SHADER_INPUTS],
}

/// A display in the pixel or scene view has this extension if it can run games' shaders. A shader for which
/// any entry fails is used no more, and the player is shown the message once. A scene lib that leaves effects to
/// the core gets only stand-ins. It is from ABI 1.1.
///
/// Each shader is GLSL 3.30 that the core has checked. It reads `uniform sampler2D arcade_picture` and
/// `uniform vec4 arcade_inputs[18]`, and writes to location 0. Draw it with no blending over all of a target that
/// is as large as the picture. Both have premultiplied colours and their top row first, and the picture is
/// sampled linearly with its edges repeated. It discards a fragment only if it has looped for too long.
///
/// - Order: each entry comes between `open` and `close`.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct ShadersExtension {
    /// The size of this struct.
    pub size: u32,
    /// Gets ready to run shaders. May be null.
    ///
    /// - Order: once, when a game first uses a shader.
    /// - Failure: every shader gets its stand-in, and only the log says why.
    pub start: Option<unsafe extern "C" fn(lib: *mut ()) -> Status>,
    /// Compiles a shader, which the other entries then know by `id`. It may take 5 s. Required.
    ///
    /// - Lifetime: `glsl` expires on return.
    pub compile: Option<unsafe extern "C" fn(lib: *mut (), id: u64, glsl: Str) -> Status>,
    /// Frees a shader that has compiled. Required.
    pub release: Option<unsafe extern "C" fn(lib: *mut (), id: u64)>,
    /// Puts `width * height` pixels through a shader, in place. Required in the pixel view, and never called
    /// in the scene view, where a pass names the call.
    ///
    /// - Order: before the `present` of the frame that the pixels are part of.
    /// - Lifetime: `call` and `pixels` expire on return.
    pub apply: Option<
        unsafe extern "C" fn(
            lib: *mut (),
            call: *const ShaderCall,
            width: u32,
            height: u32,
            pixels: *mut Color,
        ) -> Status,
    >,
    /// Fails if the shader has gone wrong or is too slow. The frame is then shown again without it. May be null.
    ///
    /// - Order: after `present`, for each shader of that frame.
    pub check: Option<unsafe extern "C" fn(lib: *mut (), id: u64) -> Status>,
}
