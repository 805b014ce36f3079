//! Every draw call draws instances of meshes that are made of quads.
//!
//! All meshes lie in one buffer, from which the vertex shader fetches its instance's. So one call can
//! draw many different meshes.

use super::context::Gpu;
use arcade_api::{Color, Result};
use glow::HasContext;
use std::rc::Rc;

/// There are indices for this many, which is one for each triangle of a sprite's largest mesh.
pub const MAX_MESH_QUADS: usize = 1 << 16;
/// The shaders' `meshes` is bound to this texture unit.
const MESH_UNIT: u32 = glow::TEXTURE2;

/// `shaders/solid.vert` reads this as x, y, z and how far shadows fall on it; u, v, brightness and 0. A
/// sprite's own mesh has its normal in place of the fourth and the last two.
pub type Vertex = [[f32; 4]; 2];

/// An instance says where the unit cube lands, the part of the texture that covers it (x, y, width,
/// height), and a colour to multiply that by. The vertex shaders tell what else they find in it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Instance {
    pub corner: [f32; 4],
    pub across: [f32; 4],
    pub down: [f32; 4],
    pub up: [f32; 4],
    pub texels: [f32; 4],
    pub color: Color,
}

pub struct Quads {
    gpu: Rc<Gpu>,
    instances: glow::Buffer,
    meshes: glow::Buffer,
}

impl Quads {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let gl = &gpu.gl;
        let corners = |quad: u32| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner);
        let indices: Vec<u32> = (0..MAX_MESH_QUADS as u32).flat_map(corners).collect();
        // SAFETY: each object is used only after it has been made, and glow passes lengths along.
        unsafe {
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(
                glow::ELEMENT_ARRAY_BUFFER,
                bytemuck::cast_slice(&indices),
                glow::STATIC_DRAW,
            );
            for attribute in 0..6 {
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_divisor(attribute, 1);
            }
            let quads =
                Self { gpu: gpu.clone(), instances: gl.create_buffer()?, meshes: gl.create_buffer()? };
            gl.bind_buffer(glow::TEXTURE_BUFFER, Some(quads.meshes));
            gl.active_texture(MESH_UNIT);
            gl.bind_texture(glow::TEXTURE_BUFFER, Some(gl.create_texture()?));
            Ok(quads)
        }
    }

    /// Returns how many vertices the driver has room for.
    pub fn capacity(&self) -> usize {
        // SAFETY: it takes no pointers.
        unsafe { self.gpu.gl.get_parameter_i32(glow::MAX_TEXTURE_BUFFER_SIZE) as usize / 2 }
    }

    pub fn load_meshes(&self, vertices: &[Vertex]) {
        let gl = &self.gpu.gl;
        // SAFETY: the buffer lives, and glow passes the length along.
        unsafe {
            gl.buffer_data_u8_slice(glow::TEXTURE_BUFFER, bytemuck::cast_slice(vertices), glow::STATIC_DRAW);
            gl.active_texture(MESH_UNIT);
            gl.tex_buffer(glow::TEXTURE_BUFFER, glow::RGBA32F, Some(self.meshes));
        }
    }

    /// Draws the first `quads` quads of each instance's mesh.
    pub fn draw(&self, instances: &[Instance], quads: usize) {
        if instances.is_empty() {
            return;
        }
        let (gl, stride) = (&self.gpu.gl, size_of::<Instance>() as i32);
        let indices = quads.min(MAX_MESH_QUADS) as i32 * 6;
        // SAFETY: an instance is numbers with no padding. The call reads the instances that have just
        // been given, and indices that are there.
        unsafe {
            let bytes = std::slice::from_raw_parts(instances.as_ptr().cast(), size_of_val(instances));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
            for attribute in 0..5 {
                gl.vertex_attrib_pointer_f32(attribute, 4, glow::FLOAT, false, stride, attribute as i32 * 16);
            }
            gl.vertex_attrib_pointer_f32(5, 4, glow::UNSIGNED_BYTE, true, stride, 80);
            gl.draw_elements_instanced(
                glow::TRIANGLES,
                indices,
                glow::UNSIGNED_INT,
                0,
                instances.len() as i32,
            );
        }
        self.gpu.draw_calls.update(|calls| calls + 1);
    }
}
