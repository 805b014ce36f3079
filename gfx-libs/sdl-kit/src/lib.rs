//! The graphics libs that use SDL2 share this window and its events.

#![forbid(unsafe_code)]

mod events;
mod keyboard;
mod video;
mod window;

pub use video::video;
pub use window::Window;

use arcade_api::Result;
use sdl2::Sdl;

pub fn init() -> Result<Sdl> {
    // SDL would turn SIGINT and SIGTERM into a quit event, and signals belong to the core.
    sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    Ok(sdl2::init()?)
}
