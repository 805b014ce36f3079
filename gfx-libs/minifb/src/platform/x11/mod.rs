//! The window on X11 or XWayland.

mod clipboard;
mod desktop;
mod keyboard;
mod listener;
mod mouse_capture;
mod patches;

use arcade_api::prelude::*;
use arcade_api::{Patch, PlaceReporter};
use desktop::Desktop;
use listener::{EventListener, Message};
use minifb::{ScaleMode, WindowOptions};
use mouse_capture::MouseCapture;
use patches::PatchUploader;
use std::hint::black_box;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

/// minifb shows a window as soon as it creates it, so this holds only the work before that.
pub struct HiddenWindow(EventListener);

impl HiddenWindow {
    pub fn new() -> Result<Self> {
        EventListener::connect().map(Self)
    }

    pub fn size_for(&self, request: &Request) -> (usize, usize) {
        Scaler::window_size(request, self.0.monitor())
    }

    pub fn warm_up(&mut self, request: &Request) -> Result<()> {
        let (width, height) = self.size_for(request);
        prefault_heap(width * height);
        // minifb loads these through the same crate, which keeps them for the whole process.
        x11_dl::xlib::Xlib::open()?;
        x11_dl::xcursor::Xcursor::open()?;
        Ok(())
    }

    pub fn show(self, request: &Request) -> Result<Window> {
        let (size, listener) = (self.size_for(request), self.0);
        // minifb's own scaling is uneven, so it is given a buffer of the window's size.
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let mut native = minifb::Window::new(&request.title, size.0, size.1, options)
            .map_err(|error| format!("cannot open a window: {error:?}"))?;
        native.set_target_fps(0);
        // A window manager would put it clear of the previous lib's window, which is about to close.
        let last_corner = request.place.and_then(|place| place.position());
        if let Some((x, y)) =
            last_corner.map(|(x, y)| (x as isize, y as isize)).or_else(|| listener.centered(size))
        {
            native.set_position(x, y);
        }
        // This waits for the X server, so the window exists by the time the listener asks about it.
        native.get_position();
        let (sender, inbox) = mpsc::channel();
        let id = native.get_window_handle() as usize as u32;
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
        native.update();
        let uploader = PatchUploader::new(listener.connection(), id)?;
        let mouse = MouseCapture::new(listener.connection(), id)?;
        Ok(Window { native, desktop, place, uploader, mouse, keeps_awake: false, first_focus, sender, inbox })
    }
}

/// Leaves the allocator with mapped memory for minifb's own buffer, whose page faults are a third of opening.
fn prefault_heap(pixels: usize) {
    // glibc gives a block this large back to the kernel, unless it has freed one of the size before.
    drop(black_box(Vec::<u32>::with_capacity(pixels)));
    drop(black_box(vec![u32::MAX; pixels]));
}

pub struct Window {
    native: minifb::Window,
    desktop: Desktop,
    place: PlaceReporter,
    uploader: PatchUploader,
    mouse: MouseCapture,
    keeps_awake: bool,
    /// The first poll says with this whether the window opened with the focus.
    first_focus: Option<Event>,
    sender: Sender<Message>,
    inbox: Receiver<Message>,
}

impl Window {
    pub fn poll(&mut self, wait: Duration, mut emit: impl FnMut(Event)) -> Result<()> {
        self.first_focus.take().into_iter().for_each(&mut emit);
        let first = self.inbox.recv_timeout(wait);
        let received: Vec<Message> = first.into_iter().chain(self.inbox.try_iter()).collect();
        if received.iter().any(|message| matches!(message, Message::Moved)) {
            // This fails only if the window has gone, which is reported below.
            let _ = self.desktop.report_place(&mut self.place);
        }
        if self.keeps_awake {
            self.desktop.note_activity()?;
        }
        self.native.update();
        for message in received {
            match message {
                Message::Event(event) => {
                    if event.kind == EventKind::FOCUS {
                        self.mouse.has_focus = event.code != 0;
                    }
                    emit(event);
                }
                Message::Motion(to, sequence) => {
                    self.mouse.translate(to, sequence).into_iter().for_each(&mut emit)
                }
                Message::Moved | Message::Wake => {}
            }
        }
        self.mouse.update(self.size())?;
        if !self.native.is_open() {
            emit(Event::new(EventKind::QUIT, 0));
        }
        Ok(())
    }

    pub fn size(&self) -> (usize, usize) {
        self.native.get_size()
    }

    pub fn draw(&mut self, pixels: &[u32], (width, height): (usize, usize), changed: &[Patch]) -> Result<()> {
        if changed != [Patch { columns: 0..width, rows: 0..height }] {
            return self.uploader.send(changed, pixels, width.max(1));
        }
        // The two connections have no order between them, so each waits for the server in turn.
        self.uploader.finish()?;
        self.native.update_with_buffer(pixels, width, height)?;
        self.native.get_position();
        Ok(())
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        self.desktop.set_fullscreen(fullscreen)
    }

    pub fn keep_awake(&mut self, keeps_awake: bool) {
        self.keeps_awake = keeps_awake;
    }

    pub fn capture_mouse(&mut self, is_wanted: bool) -> Result<()> {
        self.mouse.is_wanted = is_wanted;
        self.mouse.update(self.size())
    }

    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Box::new(move || _ = sender.send(Message::Wake))
    }
}
