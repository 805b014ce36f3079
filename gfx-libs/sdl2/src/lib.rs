//! This lib shows the arcade in an SDL2 window, plays its sound and reads its gamepads.

#![forbid(unsafe_code)]

mod audio;
mod gamepads;
mod shader_window;
mod texture_output;
mod window;

use arcade_api::prelude::*;
use arcade_api::{Prepared, ShaderRunner};
use audio::AudioOutput;
use gamepads::Gamepads;
use sdl2::Sdl;
use std::time::Duration;
use window::Window;

struct Sdl2 {
    window: Option<Window>,
    audio: Option<AudioOutput>,
    gamepads: Option<Gamepads>,
}

impl Sdl2 {
    fn start(sdl: &Sdl, window: Option<Window>, request: &Request) -> Result<Self> {
        let window = window.map(|window| window.show(request)).transpose()?;
        let audio = request.roles.has(Roles::SOUND).then(|| AudioOutput::open(sdl)).transpose()?;
        let gamepads = request.roles.has(Roles::GAMEPADS).then(|| Gamepads::open(sdl)).transpose()?;
        Ok(Self { window, audio, gamepads })
    }
}

impl GfxLib for Sdl2 {
    const INFO: LibInfo = LibInfo::new("sdl2", "SDL2")
        .description("A window")
        .version(env!("CARGO_PKG_VERSION"))
        .roles(Roles::DISPLAY.with(Roles::SOUND).with(Roles::GAMEPADS))
        .rank(30);
    const NO_TERMINAL: bool = true;
    const WAKES: bool = true;
    const RUNS_SHADERS: bool = true;

    fn prepare(request: &Request) -> Result<Option<Prepared<Self>>> {
        let sdl = arcade_sdl_kit::init()?;
        let mut window = Window::hidden(&sdl, request)?;
        window.warm_up(request)?;
        Ok(Some(Box::new(move |request| Self::start(&sdl, Some(window), request))))
    }

    fn open(request: &Request) -> Result<Self> {
        let sdl = arcade_sdl_kit::init()?;
        let window = request.roles.has(Roles::DISPLAY).then(|| Window::hidden(&sdl, request)).transpose()?;
        Self::start(&sdl, window, request)
    }

    fn view(&self) -> View {
        View::PIXELS
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        if let Some(window) = &mut self.window {
            window.poll(wait, events);
        }
        Ok(())
    }

    fn present(&mut self, frame: &Frame) -> Result<()> {
        self.window.as_mut().ok_or("it was not opened as a display")?.present(frame)
    }

    fn waker(&self) -> Option<Waker> {
        self.window.as_ref().map(Window::waker)
    }

    fn shader_runner(&mut self) -> Result<&mut dyn ShaderRunner> {
        Ok(self.window.as_mut().ok_or("it was not opened as a display")?.shaders()?)
    }

    fn queue_sound(&mut self, samples: &[f32]) -> Result<usize> {
        self.audio.as_ref().ok_or("it was not opened for sound")?.queue(samples)
    }

    fn read_gamepads(&mut self, events: &mut Vec<Event>) -> Result<()> {
        self.gamepads.as_mut().ok_or("it was not opened for gamepads")?.read(events);
        Ok(())
    }

    fn gamepad_name(&self, device: u32) -> Option<String> {
        self.gamepads.as_ref()?.name(device)
    }
}

export_lib!(Sdl2);
