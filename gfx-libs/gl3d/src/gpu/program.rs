//! Compiles shaders. Like buffers, they are freed with the context.

use super::context::Gpu;
use arcade_api::scene::Swap;
use arcade_api::{Color, Result};
use glam::Mat4;
use glow::HasContext;
use std::rc::Rc;

/// Every shader starts with this.
const COMMON: &str = include_str!("../shaders/common.glsl");
/// Shaders know the texture units by these names.
pub(super) const UNITS: [&str; 3] = ["picture", "shadows", "meshes"];
/// The shaders have room for this many.
const MAX_SWAPS: usize = 32;

pub struct Program {
    gpu: Rc<Gpu>,
    program: glow::Program,
}

impl Program {
    pub fn new(gpu: &Rc<Gpu>, vertex: &str, fragment: &str) -> Result<Self> {
        let gl = &gpu.gl;
        let program = gl.program(&[COMMON, vertex].concat(), &[COMMON, fragment].concat());
        let program = program.map_err(|log| format!("the driver refuses a shader: {log}"))?;
        // SAFETY: the program is linked.
        unsafe {
            gl.use_program(Some(program));
            for (unit, name) in (0..).zip(UNITS) {
                gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), unit);
            }
            Ok(Self { gpu: gpu.clone(), program })
        }
    }

    /// Makes this the program for the next draw calls, seen through `camera`.
    pub fn bind(&self, camera: Mat4) -> &Self {
        // SAFETY: the program is linked, and a matrix is 16 numbers.
        unsafe {
            self.gpu.gl.use_program(Some(self.program));
            self.gpu.gl.uniform_matrix_4_f32_slice(
                self.find("camera").as_ref(),
                false,
                &camera.to_cols_array(),
            );
        }
        self
    }

    /// Sets a `vec4`, or an array of them, after [`Program::bind`].
    pub fn set(&self, name: &str, values: &[f32]) -> &Self {
        // SAFETY: glow passes the length along.
        unsafe { self.gpu.gl.uniform_4_f32_slice(self.find(name).as_ref(), values) };
        self
    }

    /// Sets the colours that the shaders' `swapped` replaces.
    pub fn set_swaps(&self, swaps: &[Swap]) -> &Self {
        let parts =
            swaps.iter().flat_map(|swap| [swap.from, swap.to]).flat_map(|Color { r, g, b, a }| [r, g, b, a]);
        let mut numbers = [0.0; MAX_SWAPS * 8];
        numbers.iter_mut().zip(parts).for_each(|(number, part)| *number = f32::from(part) / 255.0);
        self.set("swaps", &numbers).set("swap_count", &[swaps.len().min(MAX_SWAPS) as f32, 0.0, 0.0, 0.0])
    }

    fn find(&self, name: &str) -> Option<glow::UniformLocation> {
        // SAFETY: the program is linked.
        unsafe { self.gpu.gl.get_uniform_location(self.program, name) }
    }
}
