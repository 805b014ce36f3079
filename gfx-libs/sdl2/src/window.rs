//! Copies frames of pixels to the window.

use crate::shader_window::ShaderWindow;
use crate::texture_output::TextureOutput;
use arcade_api::Patch;
use arcade_api::prelude::*;
use arcade_sdl_kit::Shaders;
use sdl2::Sdl;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::surface::Surface;
use std::time::Duration;

pub struct Window {
    /// Without this, the pixels go to the window's surface.
    texture: Option<TextureOutput>,
    window: arcade_sdl_kit::Window,
    scaler: Scaler,
    /// It is opened for the first shader, since OpenGL is slow to load.
    shader_window: Option<ShaderWindow>,
}

impl Window {
    pub fn hidden(sdl: &Sdl, request: &Request) -> Result<Self> {
        let video = arcade_sdl_kit::video(sdl)?;
        if video.current_video_driver() == "x11" {
            // Shared memory takes just the changed parts, and opens far sooner than OpenGL.
            sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        }
        let window = arcade_sdl_kit::Window::hidden(&video, request, |plain| plain)?;
        // Only these count in units that may hold several pixels.
        let is_scaled = ["wayland", "cocoa"].contains(&video.current_video_driver());
        let texture = is_scaled.then(|| TextureOutput::new(&window.native)).transpose()?;
        Ok(Self { texture, window, scaler: Scaler::default(), shader_window: None })
    }

    /// Allocates the buffers and writes to them, so that the first frame causes no page faults.
    pub fn warm_up(&mut self, request: &Request) -> Result<()> {
        if self.texture.is_none() {
            self.window.native.surface(&self.window.pump)?.fill_rect(None, sdl2::pixels::Color::BLACK)?;
        }
        let (width, height) = self.size()?;
        self.scaler.reserve(request, (width as usize, height as usize));
        Ok(())
    }

    pub fn show(mut self, request: &Request) -> Result<Self> {
        self.window.show(request, &request.title).map(|()| self)
    }

    pub fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) {
        self.window.poll(wait, |event| {
            if event.kind == EventKind::REDRAW {
                self.scaler.forget();
            }
            events.push(self.scaler.viewport().to_frame(event));
        });
    }

    pub fn present(&mut self, frame: &Frame) -> Result<()> {
        if let Some(Ok(shaders)) = self.shader_window.as_mut().map(ShaderWindow::shaders) {
            shaders.end_frame();
        }
        if self.window.follow(frame)? {
            self.scaler.forget();
        }
        let (width, height) = self.size()?;
        let patches = self.scaler.draw(frame, (width as usize, height as usize));
        let changed: Vec<Rect> = patches.into_iter().filter_map(rectangle).collect();
        let bytes = bytemuck::cast_slice_mut(&mut self.scaler.pixels);
        if let Some(texture) = &mut self.texture {
            return texture.show(bytes, (width, height), &changed);
        }
        let mut target = self.window.native.surface(&self.window.pump)?;
        let source = Surface::from_data(bytes, width, height, width * 4, PixelFormatEnum::RGB888)?;
        for part in &changed {
            source.blit(*part, &mut target, *part)?;
        }
        Ok(target.update_window_rects(&changed)?)
    }

    pub fn shaders(&mut self) -> Result<&mut Shaders> {
        let open = || ShaderWindow::open(self.window.native.subsystem());
        let window = self.shader_window.take().map_or_else(open, Ok)?;
        self.shader_window.insert(window).shaders()
    }

    pub fn waker(&self) -> Waker {
        self.window.waker()
    }

    fn size(&self) -> Result<(u32, u32)> {
        match &self.texture {
            Some(texture) => texture.size(),
            None => Ok(self.window.native.surface(&self.window.pump)?.size()),
        }
    }
}

/// SDL has no empty rectangles.
fn rectangle(Patch { columns, rows }: Patch) -> Option<Rect> {
    let (width, height) = (columns.len() as u32, rows.len() as u32);
    (width * height > 0).then(|| Rect::new(columns.start as i32, rows.start as i32, width, height))
}
