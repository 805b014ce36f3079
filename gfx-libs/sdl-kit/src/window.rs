//! Opens an SDL window, and leaves the drawing to the lib.

use crate::events::translate;
use crate::keyboard::Keyboard;
use arcade_api::prelude::*;
use sdl2::video::{FullscreenType, WindowBuilder, WindowPos};
use sdl2::{EventPump, EventSubsystem, Sdl, VideoSubsystem};
use std::time::Duration;

/// With no display, SDL "succeeds" on one of these.
const INVISIBLE_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];
const CLOSING_PAUSE: Duration = Duration::from_millis(10);

pub fn video(sdl: &Sdl) -> Result<VideoSubsystem> {
    sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    let video = sdl.video().map_err(|reason| format!("there is no display ({reason})"))?;
    let driver = video.current_video_driver();
    if INVISIBLE_DRIVERS.contains(&driver) && std::env::var("SDL_VIDEODRIVER").as_deref() != Ok(driver) {
        return Err(format!("there is no display: SDL found only its invisible {driver} driver").into());
    }
    Ok(video)
}

pub struct Window {
    pub native: sdl2::video::Window,
    pub pump: EventPump,
    events: EventSubsystem,
    keyboard: Keyboard,
    fullscreen: bool,
}

impl Window {
    /// Creates a window that stays hidden until [`Window::show`]. `configure` adds what the lib needs.
    pub fn hidden(
        video: &VideoSubsystem,
        request: &Request,
        configure: impl FnOnce(&mut WindowBuilder) -> &mut WindowBuilder,
    ) -> Result<Self> {
        let (width, height) = window_size(video, request)?;
        let mut builder = video.window(&request.title, width, height);
        let native = configure(builder.position_centered().resizable().hidden()).build()?;
        Ok(Self {
            native,
            pump: video.sdl().event_pump()?,
            events: video.sdl().event()?,
            keyboard: Keyboard::default(),
            fullscreen: false,
        })
    }

    /// Shows the window at the size that `request` asks for, which may have changed since it was created.
    pub fn show(&mut self, request: &Request, title: &str) -> Result<()> {
        let (width, height) = window_size(self.native.subsystem(), request)?;
        if self.native.size() != (width, height) {
            self.native.set_size(width, height)?;
            self.native.set_position(WindowPos::Centered, WindowPos::Centered);
        }
        self.native.set_title(title)?;
        self.native.show();
        Ok(())
    }

    /// Mouse positions are in the window's pixels.
    pub fn poll(&mut self, wait: Duration, mut emit: impl FnMut(Event)) {
        let first = self.pump.wait_event_timeout(wait.as_millis() as u32);
        for native in first.into_iter().chain(self.pump.poll_iter()) {
            self.keyboard.translate(&native, self.native.subsystem(), &mut emit);
            translate(native, &mut emit);
        }
    }

    /// Returns whether the state has changed.
    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<bool> {
        let changes = std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen;
        if changes {
            self.native.set_fullscreen(if fullscreen {
                FullscreenType::Desktop
            } else {
                FullscreenType::Off
            })?;
        }
        Ok(changes)
    }

    pub fn waker(&self) -> Waker {
        let sender = self.events.event_sender();
        Box::new(move || {
            let (type_, nothing) = (sdl2::event::EventType::User as u32, std::ptr::null_mut());
            let wake_up = sdl2::event::Event::User {
                timestamp: 0,
                window_id: 0,
                type_,
                code: 0,
                data1: nothing,
                data2: nothing,
            };
            // It fails when the queue is full, and then nobody is asleep.
            let _ = sender.push_event(wake_up);
        })
    }
}

impl Drop for Window {
    /// SDL sends a wake-up to the X server on a second connection. If the server destroyed the window before it
    /// read that, Xlib would end the process. Hiding waits for the server, and the pause lets it turn to the other
    /// connection.
    fn drop(&mut self) {
        self.native.hide();
        std::thread::sleep(CLOSING_PAUSE);
    }
}

fn window_size(video: &VideoSubsystem, request: &Request) -> Result<(u32, u32)> {
    let monitor = video.display_bounds(0)?;
    let (width, height) = Scaler::window_size(request, (monitor.width() as usize, monitor.height() as usize));
    Ok((width as u32, height as u32))
}
