//! The arcade in a light window, through minifb on X11 or XWayland.

#![forbid(unsafe_code)]

mod keyboard;
mod patches;
mod watch;

use arcade_api::Patch;
use arcade_api::prelude::*;
use keyboard::Keyboard;
use minifb::{ScaleMode, Window, WindowOptions};
use patches::Patcher;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use watch::Watch;

/// An event, or nothing just to end a wait.
type Mail = Option<Event>;

struct Minifb {
    window: Window,
    watch: Watch,
    patcher: Patcher,
    keyboard: Keyboard,
    scaler: Scaler,
    fullscreen: bool,
    size: (usize, usize),
    sender: Sender<Mail>,
    inbox: Receiver<Mail>,
}

impl GfxLib for Minifb {
    const INFO: LibInfo = LibInfo::new("minifb", "Minifb")
        .description("A light window")
        .version(env!("CARGO_PKG_VERSION"))
        .rank(20);
    const WAKES: bool = true;

    fn open(request: &Request) -> Result<Self> {
        let mut watch = Watch::connect()?;
        let size = Scaler::window_size(request, watch.monitor());
        // minifb's own scaling is uneven, so it is given a buffer of the window's size.
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let mut window = Window::new(&request.title, size.0, size.1, options)
            .map_err(|error| format!("cannot open a window: {error:?}"))?;
        window.set_target_fps(0);
        // This waits for the X server, so the window exists by the time the watch asks about it.
        window.get_position();
        let (keyboard, (sender, inbox)) = (Keyboard::default(), mpsc::channel());
        window.set_input_callback(Box::new(keyboard.clone()));
        let id = window.get_window_handle() as usize as u32;
        watch.follow(id, sender.clone())?;
        window.update();
        Ok(Self {
            window,
            patcher: Patcher::new(watch.connection(), id)?,
            watch,
            keyboard,
            scaler: Scaler::default(),
            fullscreen: false,
            size,
            sender,
            inbox,
        })
    }

    fn view(&self) -> View {
        View::PIXELS
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        // Showing a frame reads the keyboard too, so keys may be waiting already.
        let first = self.inbox.recv_timeout(if self.keyboard.has_events() { Duration::ZERO } else { wait });
        let watched: Vec<Event> = first.into_iter().chain(self.inbox.try_iter()).flatten().collect();
        self.window.update();
        events.append(&mut self.keyboard.take_events());
        for event in watched {
            match event.kind {
                EventKind::REDRAW => self.scaler.forget(),
                EventKind::FOCUS if event.code == 0 => self.keyboard.forget_held_keys(),
                _ => {}
            }
            events.push(self.scaler.viewport().to_frame(event));
        }
        if self.size != self.window.get_size() {
            self.size = self.window.get_size();
            events.push(Event::new(EventKind::RESIZE, 0).at(self.size.0 as i32, self.size.1 as i32));
            events.push(Event::new(EventKind::REDRAW, 0));
        }
        if !self.window.is_open() {
            events.push(Event::new(EventKind::QUIT, 0));
        }
        Ok(())
    }

    fn present(&mut self, frame: &Frame) -> Result<()> {
        if std::mem::replace(&mut self.fullscreen, frame.fullscreen) != frame.fullscreen {
            self.watch.ask_for_fullscreen(frame.fullscreen)?;
        }
        let (width, height) = self.window.get_size();
        let patches = self.scaler.draw(frame, (width, height));
        if patches != [Patch { columns: 0..width, rows: 0..height }] {
            return self.patcher.send(&patches, &self.scaler.pixels, width.max(1));
        }
        // The two connections have no order between them, so each waits for the server in turn.
        self.patcher.finish()?;
        self.window.update_with_buffer(&self.scaler.pixels, width, height)?;
        self.window.get_position();
        Ok(())
    }

    fn waker(&self) -> Option<Waker> {
        let sender = self.sender.clone();
        Some(Box::new(move || _ = sender.send(None)))
    }
}

export_lib!(Minifb);
