//! The graphics libs that use SDL2 share this window, its events, and the running of shaders.

#![deny(unsafe_code)]

mod events;
#[allow(unsafe_code)]
mod gl;
mod keyboard;
mod platform;
mod video;
mod window;

pub use gl::{Gl, Shaders};
pub use platform::OPENGL_ADVICE;
pub use video::video;
pub use window::Window;

use arcade_api::Result;
use sdl2::Sdl;

pub fn init() -> Result<Sdl> {
    // SDL would turn SIGINT and SIGTERM into a quit event, and signals belong to the core.
    sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    // The window's own event says that it is closed, since a hidden one may be open beside it.
    sdl2::hint::set("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0");
    for (name, value) in platform::HINTS {
        sdl2::hint::set(name, value);
    }
    Ok(sdl2::init()?)
}
