//! The graphics libs that use SDL2 share this window and its events.

#![deny(unsafe_code)]

mod events;
mod keyboard;
mod platform;
mod video;
mod window;

pub use platform::OPENGL_ADVICE;
pub use video::video;
pub use window::Window;

use arcade_api::Result;
use sdl2::Sdl;

pub fn init() -> Result<Sdl> {
    // SDL would turn SIGINT and SIGTERM into a quit event, and signals belong to the core.
    sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    for (name, value) in platform::HINTS {
        sdl2::hint::set(name, value);
    }
    Ok(sdl2::init()?)
}
