//! SDL's ways on X11 and Wayland.

use arcade_api::{Result, Waker};
use sdl2::event::{Event as Native, EventType};
use sdl2::keyboard::Mod;
use sdl2::video::Window;
use sdl2::{EventPump, EventSubsystem, Sdl};
use std::time::Duration;

/// This says whether the system reports the left Ctrl as down along with AltGr.
pub const ALT_GR_HOLDS_CONTROL: bool = false;
/// V pastes with this, as well as with Ctrl.
pub const PASTE_MODIFIER: Mod = Mod::NOMOD;
/// This ends the message that OpenGL is missing or too old.
pub const OPENGL_ADVICE: &str = "";
pub const HINTS: &[(&str, &str)] = &[];

pub fn prepare_thread() -> Result<()> {
    Ok(())
}

/// The window manager gives a new window the focus.
pub fn take_foreground() {}

/// A window gets its border from the window manager, and only once it is shown.
pub fn fixed_border(_: &Window) -> Option<(i32, i32)> {
    None
}

pub struct EventSource(EventSubsystem);

impl EventSource {
    pub fn new(sdl: &Sdl) -> Result<Self> {
        Ok(Self(sdl.event()?))
    }

    pub fn wait(&mut self, pump: &mut EventPump, wait: Duration) -> impl Iterator<Item = Native> {
        pump.wait_event_timeout(wait.as_millis() as u32).into_iter().chain(pump.poll_iter())
    }

    pub fn waker(&self) -> Waker {
        let sender = self.0.event_sender();
        Box::new(move || {
            let (type_, nothing) = (EventType::User as u32, std::ptr::null_mut());
            let wake_up =
                Native::User { timestamp: 0, window_id: 0, type_, code: 0, data1: nothing, data2: nothing };
            // It fails when the queue is full, and then nobody is asleep.
            let _ = sender.push_event(wake_up);
        })
    }
}
