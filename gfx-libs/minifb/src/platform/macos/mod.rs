//! The window on macOS. minifb creates it and draws through Metal, and AppKit is asked for the rest.

mod delegate;
mod desktop;
mod input;
mod keyboard;
mod layout;
mod mouse_capture;

use arcade_api::prelude::*;
use arcade_api::{Patch, PlaceReporter};
use arcade_window_kit::{EventLoop, prepare_thread, take_foreground};
use delegate::QuitDelegate;
use desktop::Desktop;
use input::InputMonitor;
use minifb::{ScaleMode, WindowOptions};
use objc2::MainThreadMarker;
use objc2::rc::{Retained, autoreleasepool};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

/// minifb shows a window and activates the application as soon as it creates it, so this holds nothing yet.
pub struct HiddenWindow(MainThreadMarker);

impl HiddenWindow {
    pub fn new() -> Result<Self> {
        prepare_thread()?;
        Ok(Self(MainThreadMarker::new().ok_or("this is not the main thread")?))
    }

    pub fn size_for(&self, request: &Request) -> (usize, usize) {
        let (monitor, scale) = desktop::monitor(self.0);
        let (width, height) = Scaler::window_size(request, monitor);
        (width * scale, height * scale)
    }

    /// Asking for the monitor connects to the window server.
    pub fn warm_up(&mut self, _: &Request) -> Result<()> {
        desktop::monitor(self.0);
        Ok(())
    }

    pub fn show(self, request: &Request) -> Result<Window> {
        autoreleasepool(|_| {
            let points = Scaler::window_size(request, desktop::monitor(self.0).0);
            // The buffer has a pixel for each of the screen's, so stretching it over the window enlarges nothing.
            let options =
                WindowOptions { resize: true, scale_mode: ScaleMode::Stretch, ..WindowOptions::default() };
            let mut native = minifb::Window::new(&request.title, points.0, points.1, options)
                .map_err(|error| format!("cannot open a window: {error:?}"))?;
            native.set_target_fps(0);
            // SAFETY: minifb's handle is its `NSWindow`.
            let window = unsafe { Retained::retain(native.get_window_handle().cast()) };
            let desktop = Desktop::new(window.ok_or("minifb has no window")?)?;
            desktop.place(request.place, points);
            let input = InputMonitor::new(desktop.view())?;
            take_foreground();
            Ok(Window {
                event_loop: EventLoop::new()?,
                input,
                delegate: QuitDelegate::install(self.0),
                place: PlaceReporter::new(request),
                has_focus: None,
                is_hidden: false,
                wants_mouse: false,
                desktop,
                picture: Rc::new(RefCell::new(Picture { native, pixels: Vec::new(), size: None })),
            })
        })
    }
}

/// minifb dispatches events whenever it draws, so the picture waits here for the event loop.
struct Picture {
    native: minifb::Window,
    pixels: Vec<u32>,
    /// This is set while the pixels have not been drawn.
    size: Option<(usize, usize)>,
}

impl Picture {
    fn draw_and_dispatch(&mut self) {
        match self.size.take() {
            // It fails only for a buffer that is smaller than its size.
            Some((width, height)) => _ = self.native.update_with_buffer(&self.pixels, width, height),
            None => self.native.update(),
        }
    }
}

pub struct Window {
    event_loop: EventLoop,
    input: InputMonitor,
    delegate: Retained<QuitDelegate>,
    place: PlaceReporter,
    /// This is `None` before the first poll.
    has_focus: Option<bool>,
    is_hidden: bool,
    wants_mouse: bool,
    desktop: Desktop,
    /// It may stay borrowed for as long as a modal loop lasts.
    picture: Rc<RefCell<Picture>>,
}

impl Window {
    pub fn poll(&mut self, wait: Duration, mut emit: impl FnMut(Event)) -> Result<()> {
        if self.has_focus.is_none() {
            self.has_focus = Some(false);
            emit(Event::new(EventKind::AWAITS_FOCUS, 0));
        }
        self.run(wait);
        autoreleasepool(|_| {
            let has_focus = self.desktop.has_focus();
            let focus = (self.has_focus.replace(has_focus) != Some(has_focus))
                .then(|| Event::new(EventKind::FOCUS, has_focus.into()));
            self.input.take(focus, &mut emit);
            // The picture stands still during a modal loop, so the game must as well.
            let is_hidden = self.desktop.is_hidden() || self.event_loop.is_in_modal_loop();
            if std::mem::replace(&mut self.is_hidden, is_hidden) != is_hidden {
                emit(Event::new(EventKind::HIDDEN, is_hidden.into()));
                emit(Event::new(EventKind::REDRAW, 0));
            }
            let captures = self.wants_mouse && has_focus && !is_hidden;
            self.input.capture_mouse(captures.then(|| self.desktop.middle()));
            self.desktop.report_place(&mut self.place);
        });
        let is_closed = self.picture.try_borrow().is_ok_and(|picture| !picture.native.is_open());
        if self.delegate.take_quit() || is_closed {
            emit(Event::new(EventKind::QUIT, 0));
        }
        Ok(())
    }

    pub fn size(&self) -> (usize, usize) {
        self.desktop.size()
    }

    pub fn draw(&mut self, pixels: &[u32], size: (usize, usize), changed: &[Patch]) -> Result<()> {
        if !changed.is_empty() && !self.event_loop.is_in_modal_loop() {
            let mut picture = self.picture.borrow_mut();
            pixels.clone_into(&mut picture.pixels);
            picture.size = Some(size);
        }
        Ok(())
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        autoreleasepool(|_| self.desktop.set_fullscreen(fullscreen));
        Ok(())
    }

    pub fn keep_awake(&mut self, keeps_awake: bool) {
        self.desktop.keep_awake(keeps_awake);
    }

    /// The next poll carries it out.
    pub fn capture_mouse(&mut self, is_wanted: bool) -> Result<()> {
        self.wants_mouse = is_wanted;
        Ok(())
    }

    pub fn waker(&self) -> Waker {
        self.event_loop.waker()
    }

    fn run(&mut self, wait: Duration) {
        let must_draw = self.picture.try_borrow().is_ok_and(|picture| picture.size.is_some());
        let (picture, wait) = (self.picture.clone(), if must_draw { Duration::ZERO } else { wait });
        self.event_loop.run(wait, move || picture.borrow_mut().draw_and_dispatch());
    }
}
