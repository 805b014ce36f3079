//! Opens an SDL window, and leaves the drawing to the lib.

use crate::events::translate;
use crate::keyboard::Keyboard;
use crate::platform::{EventSource, fixed_border, take_foreground};
use arcade_api::PlaceReporter;
use arcade_api::prelude::*;
use sdl2::event::{Event as Native, WindowEvent};
use sdl2::video::{FullscreenType, WindowBuilder, WindowPos};
use sdl2::{EventPump, VideoSubsystem};
use std::time::Duration;

const CLOSING_PAUSE: Duration = Duration::from_millis(10);

pub struct Window {
    pub native: sdl2::video::Window,
    pub pump: EventPump,
    events: EventSource,
    keyboard: Keyboard,
    fullscreen: bool,
    /// The last frame has asked for the mouse, which SDL may have refused.
    wants_mouse: bool,
    /// There is one once the window has been shown.
    place: Option<PlaceReporter>,
    has_polled: bool,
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
        let native = configure(builder.position_centered().resizable().allow_highdpi().hidden()).build()?;
        let (pump, events) = (video.sdl().event_pump()?, EventSource::new(&video.sdl())?);
        Ok(Self {
            native,
            pump,
            events,
            keyboard: Keyboard::default(),
            fullscreen: false,
            wants_mouse: false,
            place: None,
            has_polled: false,
        })
    }

    /// Shows the window where `request` asks for it, which may have changed since it was created.
    pub fn show(&mut self, request: &Request, title: &str) -> Result<()> {
        let size = window_size(self.native.subsystem(), request)?;
        let corner = request.place.and_then(|place| place.position()).filter(|_| !self.is_on_wayland());
        let is_resized = self.native.size() != size;
        if is_resized {
            self.native.set_size(size.0, size.1)?;
        }
        let (left, top) = fixed_border(&self.native).unwrap_or_default();
        match corner {
            Some((x, y)) => self.move_to((x + left, y + top)),
            None if is_resized => self.native.set_position(WindowPos::Centered, WindowPos::Centered),
            None => {}
        }
        let is_maximized = request.place.is_some_and(|place| place.is_maximized());
        self.native.set_title(title)?;
        // On Wayland SDL ignores the size that a hidden window is given, and the compositor then hangs up.
        if self.is_on_wayland() {
            self.native.show();
        }
        if is_maximized {
            self.native.maximize();
        }
        self.native.show();
        take_foreground();
        self.pump.pump_events();
        // SDL 2 on X11 has put the title bar at the corner. Other versions and drivers put the picture there.
        let border = self.border();
        if let Some((x, y)) = corner.filter(|corner| self.native.position() == *corner)
            && border != (0, 0)
            && !is_maximized
        {
            self.move_to((x + border.0, y + border.1));
        }
        self.place = Some(PlaceReporter::new(request));
        self.report_place();
        Ok(())
    }

    /// Returns whether SDL talks to a Wayland compositor, which places windows by itself.
    pub fn is_on_wayland(&self) -> bool {
        self.native.subsystem().current_video_driver() == "wayland"
    }

    /// Mouse positions are in the window's pixels, of which a high-DPI screen has several for each of its units.
    pub fn poll(&mut self, wait: Duration, mut emit: impl FnMut(Event)) {
        if !std::mem::replace(&mut self.has_polled, true) && self.awaits_focus() {
            emit(Event::new(EventKind::AWAITS_FOCUS, 0));
        }
        let mut has_window_changed = false;
        let is_captured = self.wants_mouse && self.native.subsystem().sdl().mouse().relative_mouse_mode();
        for native in self.events.wait(&mut self.pump, wait) {
            if matches!(native, Native::Window { window_id, .. } if window_id != self.native.id()) {
                continue;
            }
            self.keyboard.translate(&native, self.native.subsystem(), &mut emit);
            if let Native::Window { win_event, .. } = native {
                has_window_changed = true;
                visibility(win_event).into_iter().for_each(&mut emit);
            }
            translate(native, is_captured, |event| emit(in_pixels(event, &self.native)));
        }
        if has_window_changed {
            self.report_place();
        }
    }

    /// Does what the frame asks of the window. Returns whether it has entered or left fullscreen.
    pub fn follow(&mut self, frame: &Frame) -> Result<bool> {
        let video = self.native.subsystem();
        if frame.keep_awake {
            video.disable_screen_saver()
        } else {
            video.enable_screen_saver()
        }
        if std::mem::replace(&mut self.wants_mouse, frame.capture_mouse) != frame.capture_mouse {
            // SDL lets go by itself while the window lacks the focus.
            video.sdl().mouse().set_relative_mouse_mode(frame.capture_mouse);
        }
        let changes = std::mem::replace(&mut self.fullscreen, frame.fullscreen) != frame.fullscreen;
        if changes {
            let mode = if frame.fullscreen { FullscreenType::Desktop } else { FullscreenType::Off };
            self.native.set_fullscreen(mode)?;
        }
        Ok(changes)
    }

    pub fn waker(&self) -> Waker {
        self.events.waker()
    }

    /// Only on a desktop can another window have the focus.
    fn awaits_focus(&self) -> bool {
        let driver = self.native.subsystem().current_video_driver();
        ["x11", "wayland", "windows", "cocoa"].contains(&driver) && !self.native.has_input_focus()
    }

    fn move_to(&mut self, (x, y): (i32, i32)) {
        self.native.set_position(WindowPos::Positioned(x), WindowPos::Positioned(y));
    }

    /// Returns the width of the left border and the height of the title bar.
    fn border(&self) -> (i32, i32) {
        let measured =
            || self.native.border_size().map_or((0, 0), |(top, left, ..)| (left.into(), top.into()));
        fixed_border(&self.native).unwrap_or_else(measured)
    }

    fn report_place(&mut self) {
        let ((x, y), (left, top)) = (self.native.position(), self.border());
        let corner = (!self.is_on_wayland()).then_some((x - left, y - top));
        if let Some(place) = self.place.as_mut().filter(|_| !self.fullscreen && !self.native.is_minimized()) {
            place.update(corner, self.native.size(), self.native.is_maximized());
        }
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

fn visibility(event: WindowEvent) -> Option<Event> {
    match event {
        WindowEvent::Minimized => Some(Event::new(EventKind::HIDDEN, 1)),
        WindowEvent::Restored | WindowEvent::Maximized | WindowEvent::Shown => {
            Some(Event::new(EventKind::HIDDEN, 0))
        }
        _ => None,
    }
}

fn in_pixels(event: Event, window: &sdl2::video::Window) -> Event {
    if !event.is_pointer() && event.kind != EventKind::RESIZE {
        return event;
    }
    let (units, pixels) = (window.size(), window.drawable_size());
    let scaled = |at: i32, units: u32, pixels: u32| {
        (i64::from(at) * i64::from(pixels) / i64::from(units.max(1))) as i32
    };
    event.at(scaled(event.x, units.0, pixels.0), scaled(event.y, units.1, pixels.1))
}

fn window_size(video: &VideoSubsystem, request: &Request) -> Result<(u32, u32)> {
    let monitor = video.display_bounds(0)?;
    let (width, height) = Scaler::window_size(request, (monitor.width() as usize, monitor.height() as usize));
    Ok((width as u32, height as u32))
}
