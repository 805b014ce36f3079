//! Owns the OpenGL context, and sets the state that draw calls depend on.

use arcade_api::{Color, Result};
use arcade_sdl_kit::{Gl, Shaders};
use glow::HasContext;
use sdl2::video::Window;
use std::cell::Cell;
use std::rc::Rc;

/// This is a rectangle of a target's pixels. Rows count from the bottom of a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Region {
    pub fn whole((width, height): (i32, i32)) -> Self {
        Self { x: 0, y: 0, width, height }
    }
}

#[derive(Clone, Copy)]
pub enum Blend {
    Replace,
    /// This expects premultiplied alpha.
    Over,
    /// Half leaves what is there alone, less darkens it and more brightens it.
    Light,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Ignore,
    Test,
    TestAndWrite,
    /// This draws only where something is in front.
    Behind,
}

pub struct Gpu {
    pub(super) gl: Rc<Gl>,
    pub(super) draw_calls: Cell<u32>,
}

impl Gpu {
    pub fn new(window: &Window) -> Result<Rc<Self>> {
        Ok(Rc::new(Self { gl: Gl::new(window)?, draw_calls: Cell::new(0) }))
    }

    /// Makes what runs games' shaders on this context.
    pub fn shaders(&self) -> Result<Shaders> {
        Shaders::new(&self.gl)
    }

    /// Returns the driver's name for its renderer.
    pub fn name(&self) -> String {
        // SAFETY: every context has this string.
        unsafe { self.gl.get_parameter_string(glow::RENDERER) }
    }

    /// Returns the number of draw calls since it was last called.
    pub fn take_draw_calls(&self) -> u32 {
        self.draw_calls.take()
    }

    /// Fails if an OpenGL call has failed since the last check.
    pub fn check(&self) -> Result<()> {
        self.gl.check()
    }

    /// Returns once the driver has done all the work that it was given.
    pub fn finish(&self) {
        // SAFETY: it takes no pointers.
        unsafe { self.gl.finish() };
    }

    pub fn clip(&self, region: Region) {
        // SAFETY: it takes no pointers.
        unsafe { self.gl.scissor(region.x, region.y, region.width.max(0), region.height.max(0)) };
    }

    pub fn clear(&self, color: Color) {
        let [r, g, b, a] = [color.r, color.g, color.b, color.a].map(|part| f32::from(part) / 255.0);
        // SAFETY: they take no pointers.
        unsafe {
            self.gl.clear_color(r * a, g * a, b * a, a);
            self.gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    pub fn clear_depth(&self) {
        // SAFETY: they take no pointers.
        unsafe {
            self.gl.depth_mask(true);
            self.gl.clear(glow::DEPTH_BUFFER_BIT);
        }
    }

    pub fn set(&self, blend: Blend, depth: Depth) {
        self.set_enabled(glow::BLEND, !matches!(blend, Blend::Replace));
        self.set_enabled(glow::DEPTH_TEST, depth != Depth::Ignore);
        let (source, destination) = match blend {
            Blend::Replace | Blend::Over => (glow::ONE, glow::ONE_MINUS_SRC_ALPHA),
            Blend::Light => (glow::DST_COLOR, glow::SRC_COLOR),
        };
        // SAFETY: they take no pointers.
        unsafe {
            self.gl.blend_func(source, destination);
            self.gl.depth_func(if depth == Depth::Behind { glow::GREATER } else { glow::LEQUAL });
            self.gl.depth_mask(depth == Depth::TestAndWrite);
        }
    }

    pub fn cull_back_faces(&self, skip: bool) {
        self.set_enabled(glow::CULL_FACE, skip);
    }

    fn set_enabled(&self, feature: u32, on: bool) {
        // SAFETY: they take no pointers.
        unsafe { if on { self.gl.enable(feature) } else { self.gl.disable(feature) } }
    }
}
