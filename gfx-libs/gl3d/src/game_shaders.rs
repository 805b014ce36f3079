//! Runs the passes that have a shader of the game's own.

use crate::gpu::{Gpu, Region, bind_target};
use crate::surface::Surface;
use arcade_api::Result;
use arcade_api::scene::{Pass, Scene, ShaderCall};
use arcade_sdl_kit::Shaders;

#[derive(Default)]
pub struct GameShaders {
    /// It is made for the first shader.
    runner: Option<Shaders>,
    calls: Vec<ShaderCall>,
    /// Once this frame has a diorama, a shader on the window gets all of the window's pixels. Any other picture
    /// is shaded at the game's own size, so that it comes out as in the pixel view.
    pub keeps_detail: bool,
}

impl GameShaders {
    pub fn runner(&mut self, gpu: &Gpu) -> Result<&mut Shaders> {
        let runner = self.runner.take().map_or_else(|| gpu.shaders(), Ok)?;
        Ok(self.runner.insert(runner))
    }

    pub fn begin_frame(&mut self, scene: &Scene) {
        self.calls.clear();
        self.calls.extend(scene.shader_calls());
        self.keeps_detail = false;
    }

    pub fn end_frame(&mut self) {
        self.runner.iter_mut().for_each(Shaders::end_frame);
    }

    /// Puts `region` of the surface through the shader of `pass`.
    pub fn apply(&mut self, gpu: &Gpu, surface: &Surface, region: Region, pass: &Pass) {
        let (Some(runner), Some(call)) = (&mut self.runner, self.calls.get(pass.shader_call as usize)) else {
            return;
        };
        let Region { x, y, width, height } = region;
        let (top, bottom) = if surface.scale.y < 0.0 { (y + height, y) } else { (y, y + height) };
        let [own_width, own_height, ..] = call.inputs[0];
        let size = if self.keeps_detail { (width, height) } else { (own_width as i32, own_height as i32) };
        bind_target(gpu, surface.target, region);
        runner.apply_to_framebuffer(call, [x, top, x + width, bottom], size);
    }
}
