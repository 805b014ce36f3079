//! This lib shows the arcade in a light window, through minifb on X11 or XWayland.

#![forbid(unsafe_code)]

mod clipboard;
mod desktop;
mod keyboard;
mod listener;
mod patches;

use arcade_api::prelude::*;
use arcade_api::{Patch, PlaceReporter, Prepared};
use desktop::Desktop;
use listener::{EventListener, Message};
use minifb::{ScaleMode, Window, WindowOptions};
use patches::PatchUploader;
use std::hint::black_box;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

struct Minifb {
    window: Window,
    desktop: Desktop,
    place: PlaceReporter,
    uploader: PatchUploader,
    scaler: Scaler,
    fullscreen: bool,
    keeps_awake: bool,
    /// The first poll says with this whether the window opened with the focus.
    first_focus: Option<Event>,
    size: (usize, usize),
    sender: Sender<Message>,
    inbox: Receiver<Message>,
}

impl Minifb {
    fn start(listener: EventListener, scaler: Scaler, request: &Request) -> Result<Self> {
        let size = Scaler::window_size(request, listener.monitor());
        // minifb's own scaling is uneven, so it is given a buffer of the window's size.
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let mut window = Window::new(&request.title, size.0, size.1, options)
            .map_err(|error| format!("cannot open a window: {error:?}"))?;
        window.set_target_fps(0);
        // A window manager would put it clear of the previous lib's window, which is about to close.
        let last_corner = request.place.and_then(|place| place.position());
        if let Some((x, y)) =
            last_corner.map(|(x, y)| (x as isize, y as isize)).or_else(|| listener.centered(size))
        {
            window.set_position(x, y);
        }
        // This waits for the X server, so the window exists by the time the listener asks about it.
        window.get_position();
        let (sender, inbox) = mpsc::channel();
        let id = window.get_window_handle() as usize as u32;
        listener.listen(id, sender.clone())?;
        let (desktop, mut place) = (Desktop::new(listener.connection(), id)?, PlaceReporter::new(request));
        match request.place {
            Some(last) if last.is_maximized() => desktop.maximize()?,
            _ => desktop.report_place(&mut place)?,
        }
        // The focus may have come before the listener began.
        let first_focus = match desktop.has_focus()? {
            true => Some(Event::new(EventKind::FOCUS, 1)),
            false => desktop.has_window_manager()?.then(|| Event::new(EventKind::AWAITS_FOCUS, 0)),
        };
        window.update();
        Ok(Self {
            window,
            uploader: PatchUploader::new(listener.connection(), id)?,
            desktop,
            place,
            scaler,
            fullscreen: false,
            keeps_awake: false,
            first_focus,
            size,
            sender,
            inbox,
        })
    }
}

/// Leaves the allocator with mapped memory for minifb's own buffer, whose page faults are a third of opening.
fn prefault_heap(pixels: usize) {
    // glibc gives a block this large back to the kernel, unless it has freed one of the size before.
    drop(black_box(Vec::<u32>::with_capacity(pixels)));
    drop(black_box(vec![u32::MAX; pixels]));
}

impl GfxLib for Minifb {
    const INFO: LibInfo = LibInfo::new("minifb", "Minifb")
        .description("A light window")
        .version(env!("CARGO_PKG_VERSION"))
        .rank(20);
    const NO_TERMINAL: bool = true;
    const WAKES: bool = true;

    /// minifb shows a window as soon as it creates it, so only the work before that can be done here.
    fn prepare(request: &Request) -> Result<Option<Prepared<Self>>> {
        let (listener, mut scaler) = (EventListener::connect()?, Scaler::default());
        let size = Scaler::window_size(request, listener.monitor());
        scaler.reserve(request, size);
        prefault_heap(size.0 * size.1);
        // minifb loads these through the same crate, which keeps them for the whole process.
        x11_dl::xlib::Xlib::open()?;
        x11_dl::xcursor::Xcursor::open()?;
        Ok(Some(Box::new(move |request| Self::start(listener, scaler, request))))
    }

    fn open(request: &Request) -> Result<Self> {
        let (listener, mut scaler) = (EventListener::connect()?, Scaler::default());
        let size = Scaler::window_size(request, listener.monitor());
        // Mapping the scaler's memory takes about as long as opening the window, so the two go side by side.
        let lib = std::thread::scope(|scope| {
            scope.spawn(|| scaler.reserve(request, size));
            Self::start(listener, Scaler::default(), request)
        })?;
        Ok(Self { scaler, ..lib })
    }

    fn view(&self) -> View {
        View::PIXELS
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        events.extend(self.first_focus.take());
        let first = self.inbox.recv_timeout(wait);
        let received: Vec<Message> = first.into_iter().chain(self.inbox.try_iter()).collect();
        if received.iter().any(|message| matches!(message, Message::Moved)) {
            // This fails only if the window has gone, which is reported below.
            let _ = self.desktop.report_place(&mut self.place);
        }
        if self.keeps_awake {
            self.desktop.note_activity()?;
        }
        self.window.update();
        for message in received {
            let Message::Event(event) = message else { continue };
            if event.kind == EventKind::REDRAW {
                self.scaler.forget();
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
            self.desktop.set_fullscreen(frame.fullscreen)?;
        }
        self.keeps_awake = frame.keep_awake;
        let (width, height) = self.window.get_size();
        let patches = self.scaler.draw(frame, (width, height));
        if patches != [Patch { columns: 0..width, rows: 0..height }] {
            return self.uploader.send(&patches, &self.scaler.pixels, width.max(1));
        }
        // The two connections have no order between them, so each waits for the server in turn.
        self.uploader.finish()?;
        self.window.update_with_buffer(&self.scaler.pixels, width, height)?;
        self.window.get_position();
        Ok(())
    }

    fn waker(&self) -> Option<Waker> {
        let sender = self.sender.clone();
        Some(Box::new(move || _ = sender.send(Message::Wake)))
    }
}

export_lib!(Minifb);
