//! The window on Windows. minifb creates it, and its messages are taken over from the start.

mod clipboard;
mod desktop;
mod keyboard;
mod layout;
mod messages;
mod mouse;
mod mouse_capture;
mod patches;

use arcade_api::prelude::*;
use arcade_api::{Patch, PlaceReporter};
use arcade_window_kit::{EventLoop, prepare_thread, take_foreground};
use desktop::Desktop;
use keyboard::Keyboard;
use messages::Message;
use minifb::WindowOptions;
use mouse::Mouse;
use mouse_capture::MouseCapture;
use std::time::Duration;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    SIZE_MINIMIZED, WM_CLOSE, WM_KILLFOCUS, WM_MOVE, WM_PAINT, WM_SETFOCUS, WM_SIZE,
};

pub struct HiddenWindow {
    event_loop: EventLoop,
    desktop: Desktop,
    native: minifb::Window,
}

impl HiddenWindow {
    pub fn new() -> Result<Self> {
        prepare_thread()?;
        let options = WindowOptions { resize: true, ..WindowOptions::default() };
        let native = messages::create_hidden(|| minifb::Window::new("", 1, 1, options))?
            .map_err(|error| format!("cannot open a window: {error:?}"))?;
        Ok(Self { event_loop: EventLoop::new()?, desktop: Desktop::new(native.get_window_handle()), native })
    }

    pub fn size_for(&self, request: &Request) -> (usize, usize) {
        Scaler::window_size(request, desktop::monitor())
    }

    pub fn warm_up(&mut self, request: &Request) -> Result<()> {
        self.desktop.place(None, self.size_for(request));
        Ok(())
    }

    pub fn show(mut self, request: &Request) -> Result<Window> {
        let size = self.size_for(request);
        self.native.set_title(&request.title);
        self.desktop.place(request.place.and_then(|place| place.position()), size);
        self.desktop.show(request.place.is_some_and(|place| place.is_maximized()));
        take_foreground();
        let Self { event_loop, desktop, native } = self;
        Ok(Window {
            keyboard: Keyboard::new(native.get_window_handle()),
            mouse: Mouse::default(),
            capture: MouseCapture::default(),
            place: PlaceReporter::new(request),
            size: desktop.size().unwrap_or(size),
            has_focus: None,
            is_minimized: false,
            event_loop,
            desktop,
            native,
        })
    }
}

pub struct Window {
    keyboard: Keyboard,
    mouse: Mouse,
    capture: MouseCapture,
    place: PlaceReporter,
    /// A minimised window keeps the size that it had.
    size: (usize, usize),
    /// This is `None` before the first poll.
    has_focus: Option<bool>,
    is_minimized: bool,
    event_loop: EventLoop,
    desktop: Desktop,
    native: minifb::Window,
}

impl Window {
    pub fn poll(&mut self, wait: Duration, mut emit: impl FnMut(Event)) -> Result<()> {
        if self.has_focus.is_none() {
            self.has_focus = Some(false);
            emit(Event::new(EventKind::AWAITS_FOCUS, 0));
            self.keyboard.labels().for_each(&mut emit);
            self.desktop.report_place(&mut self.place);
        }
        self.event_loop.run(if messages::are_waiting() { Duration::ZERO } else { wait }, messages::dispatch);
        let messages = messages::take();
        for (index, message) in messages.iter().enumerate() {
            self.keyboard.translate(message, messages.get(index + 1), &mut emit);
            let is_due = |event: &Event| event.kind != EventKind::MOUSE_MOVE || !self.capture.is_active();
            self.mouse.translate(message).filter(is_due).into_iter().for_each(&mut emit);
            self.translate(message).into_iter().for_each(&mut emit);
        }
        // A window can have its thread's focus and yet lie behind another program.
        self.set_focus(self.desktop.is_foreground()).into_iter().for_each(&mut emit);
        let has_focus = self.has_focus == Some(true) && !self.is_minimized;
        self.capture.update(self.native.get_window_handle(), self.size, has_focus).into_iter().for_each(emit);
        Ok(())
    }

    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    pub fn draw(&mut self, pixels: &[u32], (width, _): (usize, usize), changed: &[Patch]) -> Result<()> {
        patches::draw(self.native.get_window_handle(), pixels, width, changed);
        Ok(())
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        self.desktop.set_fullscreen(fullscreen);
        self.size = self.desktop.size().unwrap_or(self.size);
        Ok(())
    }

    pub fn keep_awake(&mut self, keeps_awake: bool) {
        self.desktop.keep_awake(keeps_awake);
    }

    /// The next poll carries it out.
    pub fn capture_mouse(&mut self, is_wanted: bool) -> Result<()> {
        self.capture.is_wanted = is_wanted;
        Ok(())
    }

    pub fn waker(&self) -> Waker {
        self.event_loop.waker()
    }

    fn translate(&mut self, message: &Message) -> Option<Event> {
        match message.kind {
            WM_CLOSE => Some(Event::new(EventKind::QUIT, 0)),
            WM_PAINT => Some(Event::new(EventKind::REDRAW, 0)),
            WM_SETFOCUS => self.set_focus(self.desktop.is_foreground()),
            WM_KILLFOCUS => self.set_focus(false),
            WM_MOVE => {
                self.desktop.report_place(&mut self.place);
                None
            }
            WM_SIZE => {
                self.desktop.report_place(&mut self.place);
                self.size = self.desktop.size().unwrap_or(self.size);
                let is_minimized = message.first == SIZE_MINIMIZED as usize;
                (std::mem::replace(&mut self.is_minimized, is_minimized) != is_minimized)
                    .then(|| Event::new(EventKind::HIDDEN, is_minimized.into()))
            }
            _ => None,
        }
    }

    fn set_focus(&mut self, has_focus: bool) -> Option<Event> {
        (self.has_focus.replace(has_focus) != Some(has_focus)).then(|| {
            if !has_focus {
                self.keyboard.forget_held();
            }
            Event::new(EventKind::FOCUS, has_focus.into())
        })
    }
}
