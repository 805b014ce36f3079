//! Runs games' shaders, a band of the picture at a time.
//!
//! The core bounds the work of a pixel, and a band bounds that of a draw call. So no call keeps the graphics card
//! for long, and a slow shader can be given up between two of them.

use super::budget::Budget;
use super::context::Gl;
use arcade_api::abi::ShaderCall;
use arcade_api::{Color, Result, ShaderRunner};
use glow::{HasContext, PixelPackData, PixelUnpackData};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// The first band has this many pixels. After a quick one the next has four times as many, up to the second number.
const BAND_PIXELS: (i32, i32) = (1 << 11, 1 << 16);
const QUICK_BAND: Duration = Duration::from_millis(20);
const TOO_SLOW: &str = "it is too slow here";
/// One triangle covers the target.
const VERTEX: &str = "#version 330 core
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";
const PLAIN: &str = "#version 330 core\nout vec4 color; void main() { color = vec4(1); }";

/// Its objects are freed with the context, which must be current for each call. A call changes the program, the
/// framebuffer, the first texture, the viewport and the scissor, and turns off blending, depth and culling.
pub struct Shaders {
    gl: Rc<Gl>,
    /// A shader that has failed has the reason here instead.
    programs: HashMap<u64, Result<Program, String>>,
    picture: Target,
    result: Target,
    size: (i32, i32),
    no_vertices: glow::VertexArray,
    query: glow::Query,
    /// Some drivers tell only whether any fragment was drawn, and not how many.
    counts_fragments: bool,
    budget: Budget,
}

#[derive(Clone)]
struct Program {
    name: glow::Program,
    inputs: Option<glow::UniformLocation>,
}

struct Target {
    texture: glow::Texture,
    framebuffer: glow::Framebuffer,
}

impl Shaders {
    pub fn new(gl: &Rc<Gl>) -> Result<Self> {
        // SAFETY: they take no pointers.
        let (no_vertices, query) = unsafe { (gl.create_vertex_array()?, gl.create_query()?) };
        let (picture, result, (programs, size, budget)) =
            (Target::new(gl)?, Target::new(gl)?, Default::default());
        let gl = gl.clone();
        let mut this =
            Self { gl, programs, picture, result, size, no_vertices, query, counts_fragments: false, budget };
        this.counts_fragments = this.try_out(&this.build(PLAIN)?) == 4;
        this.gl.check().map(|()| this)
    }

    /// Puts a part of the bound framebuffer through a shader, as a picture of `size`. The part is given by two
    /// corners, of which the first is the picture's top left. If the shader fails, `check` says why.
    pub fn apply_to_framebuffer(&mut self, call: &ShaderCall, [x0, y0, x1, y1]: [i32; 4], size: (i32, i32)) {
        let (gl, (mask, filter)) = (self.gl.clone(), (glow::COLOR_BUFFER_BIT, glow::NEAREST));
        // SAFETY: the framebuffers live, and nothing here takes a pointer.
        unsafe {
            let outside = gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING);
            let copy = |from, to| {
                gl.disable(glow::SCISSOR_TEST);
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, from);
                gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to);
            };
            self.resize(size);
            copy(outside, Some(self.picture.framebuffer));
            gl.blit_framebuffer(x0, y0, x1, y1, 0, 0, size.0, size.1, mask, filter);
            if self.run(call).is_ok() {
                copy(Some(self.result.framebuffer), outside);
                gl.blit_framebuffer(0, 0, size.0, size.1, x0, y0, x1, y1, mask, filter);
            }
            gl.enable(glow::SCISSOR_TEST);
        }
    }

    /// Call this once for each frame that is shown.
    pub fn end_frame(&mut self) {
        if let Some(slowest) = self.budget.end_frame() {
            self.give_up(slowest, TOO_SLOW.to_owned());
        }
    }

    fn build(&self, glsl: &str) -> Result<Program> {
        let name = self.gl.program(VERTEX, glsl).map_err(|log| {
            // The log starts with a place in the rewritten text, which would mislead.
            let line = log.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(&log);
            format!("the driver refuses it ({})", line.rsplit("error: ").next().unwrap_or(line).trim())
        })?;
        // SAFETY: the program is linked.
        Ok(Program { name, inputs: unsafe { self.gl.get_uniform_location(name, "arcade_inputs") } })
    }

    /// Draws four pixels, since a driver finishes compiling only then. Returns how many it says it has drawn.
    fn try_out(&mut self, program: &Program) -> u32 {
        self.resize((2, 2));
        self.draw_band(program, &ShaderCall::default(), 0, 2)
    }

    fn resize(&mut self, size @ (width, height): (i32, i32)) {
        if std::mem::replace(&mut self.size, size) != size {
            for target in [&self.picture, &self.result] {
                target.bind_texture(&self.gl);
                let (stored, kind, nothing) =
                    (glow::RGBA8 as i32, glow::UNSIGNED_BYTE, PixelUnpackData::Slice(None));
                // SAFETY: no pixels are given, so none are read.
                unsafe {
                    self.gl.tex_image_2d(
                        glow::TEXTURE_2D,
                        0,
                        stored,
                        width,
                        height,
                        0,
                        glow::RGBA,
                        kind,
                        nothing,
                    )
                };
            }
        }
    }

    /// Shades the picture into the result.
    fn run(&mut self, call: &ShaderCall) -> Result<()> {
        let ((width, height), mut top, mut band) = (self.size, 0, BAND_PIXELS.0);
        // SAFETY: it takes no pointers. What has been drawn before must not count as the shader's time.
        unsafe { self.gl.finish() };
        while top < height {
            let (rows, start) = ((band / width).clamp(1, height - top), Instant::now());
            let drawn = self.draw_band(&self.program(call.id)?, call, top, rows);
            if let Err(error) = self.gl.check() {
                self.give_up(call.id, error.to_string());
            } else if self.counts_fragments && drawn < (rows * width) as u32 {
                self.give_up(call.id, "it loops for too long".to_owned());
            } else if let Some(slowest) = self.budget.spend(call.id, start.elapsed()) {
                self.give_up(slowest, TOO_SLOW.to_owned());
            }
            top += rows;
            if start.elapsed() < QUICK_BAND {
                band = BAND_PIXELS.1.min(band * 4);
            }
        }
        self.program(call.id).map(drop)
    }

    /// Returns how many fragments were not discarded, once they are all done.
    fn draw_band(&self, program: &Program, call: &ShaderCall, top: i32, rows: i32) -> u32 {
        let (gl, (width, height)) = (&self.gl, self.size);
        self.picture.bind_texture(gl);
        // SAFETY: each object lives, glow passes the length of the inputs along, and the draw call reads no buffer.
        unsafe {
            let vertices = gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING);
            [glow::BLEND, glow::DEPTH_TEST, glow::CULL_FACE].into_iter().for_each(|it| gl.disable(it));
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.result.framebuffer));
            gl.viewport(0, 0, width, height);
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(0, top, width, rows);
            gl.use_program(Some(program.name));
            gl.uniform_4_f32_slice(program.inputs.as_ref(), call.inputs.as_flattened());
            gl.bind_vertex_array(Some(self.no_vertices));
            gl.begin_query(glow::SAMPLES_PASSED, self.query);
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
            gl.end_query(glow::SAMPLES_PASSED);
            gl.bind_vertex_array(vertices);
            gl.get_query_parameter_u32(self.query, glow::QUERY_RESULT)
        }
    }

    fn program(&self, id: u64) -> Result<Program> {
        Ok(self.programs.get(&id).ok_or("it has not been compiled")?.clone()?)
    }

    fn give_up(&mut self, id: u64, reason: String) {
        self.release(id);
        self.programs.insert(id, Err(reason));
    }
}

impl ShaderRunner for Shaders {
    fn compile(&mut self, id: u64, glsl: &str) -> Result<()> {
        let program = self.build(glsl)?;
        self.try_out(&program);
        self.programs.insert(id, Ok(program));
        self.gl.check().inspect_err(|_| self.release(id))
    }

    fn release(&mut self, id: u64) {
        if let Some(Ok(program)) = self.programs.remove(&id) {
            // SAFETY: this is its last use.
            unsafe { self.gl.delete_program(program.name) };
        }
    }

    fn apply(&mut self, call: &ShaderCall, size: (usize, usize), pixels: &mut [Color]) -> Result<()> {
        assert_eq!(pixels.len(), size.0 * size.1);
        let ((width, height), kind) = ((size.0 as i32, size.1 as i32), glow::UNSIGNED_BYTE);
        self.resize((width, height));
        self.picture.bind_texture(&self.gl);
        let given = PixelUnpackData::Slice(Some(Color::bytes_of(pixels)));
        // SAFETY: there are as many pixels as the texture holds.
        unsafe {
            self.gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, 0, 0, width, height, glow::RGBA, kind, given)
        };
        self.run(call)?;
        // SAFETY: a colour is any four bytes, and there are as many as the result, which is still bound, holds.
        unsafe {
            let bytes = std::slice::from_raw_parts_mut(pixels.as_mut_ptr().cast(), size_of_val(pixels));
            self.gl.read_pixels(0, 0, width, height, glow::RGBA, kind, PixelPackData::Slice(Some(bytes)));
        }
        self.gl.check()
    }

    fn check(&mut self, id: u64) -> Result<()> {
        self.program(id).map(drop)
    }
}

impl Target {
    fn new(gl: &Gl) -> Result<Self> {
        // SAFETY: each object is used only after it has been made.
        unsafe {
            let target = Self { texture: gl.create_texture()?, framebuffer: gl.create_framebuffer()? };
            target.bind_texture(gl);
            for (parameter, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
                (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, parameter, value as i32);
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(target.framebuffer));
            let (slot, texture) = (glow::COLOR_ATTACHMENT0, Some(target.texture));
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, slot, glow::TEXTURE_2D, texture, 0);
            Ok(target)
        }
    }

    /// A sampler reads the first texture unit unless it is told otherwise.
    fn bind_texture(&self, gl: &Gl) {
        // SAFETY: the texture lives.
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
        }
    }
}
