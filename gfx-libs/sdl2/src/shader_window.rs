//! Runs games' shaders in a hidden window, so that the one that shows needs no OpenGL.

use arcade_api::Result;
use arcade_sdl_kit::{Gl, Shaders};
use sdl2::VideoSubsystem;
use sdl2::video::Window;
use std::rc::Rc;

/// The fields are dropped in order, so the window outlives its context.
pub struct ShaderWindow {
    shaders: Shaders,
    gl: Rc<Gl>,
    window: Window,
}

impl ShaderWindow {
    pub fn open(video: &VideoSubsystem) -> Result<Self> {
        Gl::ask_for_version(video);
        let window = video.window("", 16, 16).hidden().opengl().build()?;
        let gl = Gl::new(&window)?;
        Ok(Self { shaders: Shaders::new(&gl)?, gl, window })
    }

    /// SDL's renderer may have made a context of its own current since the last call.
    pub fn shaders(&mut self) -> Result<&mut Shaders> {
        self.gl.make_current(&self.window).map(|()| &mut self.shaders)
    }
}
