//! This lib shows the arcade in a light window, through minifb.

#![deny(unsafe_code)]

mod platform;

use arcade_api::Prepared;
use arcade_api::prelude::*;
use platform::{HiddenWindow, Window};
use std::time::Duration;

struct Minifb {
    window: Window,
    scaler: Scaler,
    fullscreen: bool,
    size: (usize, usize),
}

impl Minifb {
    fn new(window: Window, scaler: Scaler) -> Self {
        Self { size: window.size(), window, scaler, fullscreen: false }
    }
}

impl GfxLib for Minifb {
    const INFO: LibInfo = LibInfo::new("minifb", "Minifb")
        .description("A light window")
        .version(env!("CARGO_PKG_VERSION"))
        .rank(20);
    const NO_TERMINAL: bool = true;
    const WAKES: bool = true;

    fn prepare(request: &Request) -> Result<Option<Prepared<Self>>> {
        let (mut window, mut scaler) = (HiddenWindow::new()?, Scaler::default());
        scaler.reserve(request, window.size_for(request));
        window.warm_up(request)?;
        Ok(Some(Box::new(move |request| Ok(Self::new(window.show(request)?, scaler)))))
    }

    fn open(request: &Request) -> Result<Self> {
        let (window, mut scaler) = (HiddenWindow::new()?, Scaler::default());
        let size = window.size_for(request);
        // Mapping the scaler's memory takes about as long as opening the window, so the two go side by side.
        let window = std::thread::scope(|scope| {
            scope.spawn(|| scaler.reserve(request, size));
            window.show(request)
        })?;
        Ok(Self::new(window, scaler))
    }

    fn view(&self) -> View {
        View::PIXELS
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        self.window.poll(wait, |event| {
            if event.kind == EventKind::REDRAW {
                self.scaler.forget();
            }
            events.push(self.scaler.viewport().to_frame(event));
        })?;
        if self.size != self.window.size() {
            self.size = self.window.size();
            events.push(Event::new(EventKind::RESIZE, 0).at(self.size.0 as i32, self.size.1 as i32));
            events.push(Event::new(EventKind::REDRAW, 0));
        }
        Ok(())
    }

    fn present(&mut self, frame: &Frame) -> Result<()> {
        if std::mem::replace(&mut self.fullscreen, frame.fullscreen) != frame.fullscreen {
            self.window.set_fullscreen(frame.fullscreen)?;
        }
        self.window.keep_awake(frame.keep_awake);
        self.window.capture_mouse(frame.capture_mouse)?;
        let size = self.window.size();
        let patches = self.scaler.draw(frame, size);
        self.window.draw(&self.scaler.pixels, size, &patches)
    }

    fn waker(&self) -> Option<Waker> {
        Some(self.window.waker())
    }
}

export_lib!(Minifb);
