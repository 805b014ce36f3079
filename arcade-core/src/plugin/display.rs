//! The core's link to a lib that shows frames. No method waits for the lib.

use super::catalog::Plugin;
use super::channel::encode;
use super::display_protocol::{FromDisplay, ShaderReport, ToDisplay, WindowOptions};
use super::heartbeat::Heartbeat;
use super::info::LibInfo;
use super::process::{Launcher, Worker};
use super::protocol::{CALL_DEADLINE, OPEN_DEADLINE};
use super::sent_shaders::{FailedShader, SentShaders};
use super::worker::Job;
use crate::assets::{Cel, CelId};
use crate::compose::{Cels, Frame};
use crate::platform::{Interest, Readiness, send_without_waiting};
use anyhow::{Result, bail, ensure};
use arcade_api::abi::{GuestStatus, WindowFlags};
use arcade_api::{Event, View, WindowPlace};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// No desktop has a window that is larger or farther out.
const MAX_WINDOW_SIDE: u32 = 16_384;
const MAX_WINDOW_OFFSET: u32 = i16::MAX as u32;
const MAX_LINK_BYTES: usize = 300;
/// A driver may have to be loaded for the first shader.
const COMPILE_DEADLINE: Duration = Duration::from_secs(5);

pub enum DisplayEvent {
    /// The lib has its window or terminal. These events were already waiting there.
    Opened(Vec<Event>),
    FirstFrameShown,
    Input(Vec<Event>),
    Notice(String),
    Place(WindowPlace),
    /// The picture has begun or ceased to change only seldom.
    Calm(bool),
    ShaderFailed(FailedShader),
    /// A remote lib is reached by this URL.
    Link(String),
    /// A guest has come with this number and name.
    Guest(u32, String),
    /// The lib has given its window or terminal back.
    Closed,
}

/// Dropping it waits for the worker's process to end.
pub struct DisplayLink {
    worker: Worker,
    view: View,
    heartbeat: Heartbeat,
    is_closing: bool,
    has_died: bool,
    /// The socket has had no room for these bytes yet.
    outbox: Vec<u8>,
    /// A frame was dropped because the one before it was still on its way.
    has_dropped_frame: bool,
    shown: Option<(Frame, WindowFlags)>,
    /// The worker has these cels.
    sent: HashMap<CelId, Weak<Cel>>,
    shaders: SentShaders,
}

impl DisplayLink {
    /// Starts loading the library, which takes neither terminal nor window yet.
    pub fn load(lib: &Plugin<LibInfo>, launcher: &Launcher, now: Instant) -> Result<Self> {
        Ok(Self {
            worker: launcher.start_lib(Job::Display, lib)?,
            view: View::CELLS,
            heartbeat: Heartbeat::new(now, OPEN_DEADLINE),
            is_closing: false,
            has_died: false,
            outbox: Vec::new(),
            has_dropped_frame: false,
            shown: None,
            sent: HashMap::new(),
            shaders: SentShaders::default(),
        })
    }

    pub fn prepare(&mut self, options: WindowOptions) -> Result<()> {
        self.send(&ToDisplay::Prepare(options))
    }

    /// Returns whether `poll` has failed because the worker ended without a word.
    pub fn has_died(&self) -> bool {
        self.has_died
    }

    pub fn open(&mut self, options: WindowOptions, now: Instant) -> Result<()> {
        self.heartbeat = Heartbeat::new(now, OPEN_DEADLINE);
        self.send(&ToDisplay::Open(options))
    }

    /// Asks the lib to close. [`DisplayLink::poll`] then gives `Closed` or an error within the deadline of a call.
    pub fn close(&mut self, now: Instant) {
        (self.is_closing, self.heartbeat) = (true, Heartbeat::new(now, CALL_DEADLINE));
        self.outbox.clear();
        self.worker.hang_up();
    }

    /// Returns whether it shows cells, which cannot be scaled to fit.
    pub fn shows_cells(&self) -> bool {
        super::native::is_cells(self.view)
    }

    /// Returns whether its pixels are too coarse for lettering in a picture.
    pub fn is_coarse(&self) -> bool {
        self.view == View::PIXELS_AND_TEXT
    }

    pub fn is_ascii(&self) -> bool {
        self.view == View::ASCII_CELLS
    }

    /// Returns whether it has missed a frame and could take one now.
    pub fn wants_frame(&self) -> bool {
        self.has_dropped_frame && self.outbox.is_empty()
    }

    /// Does nothing if this frame is showing already, or if the last one is still on its way. The shaders that are
    /// `off` get their stand-ins.
    pub fn show(&mut self, frame: Frame, cels: &Cels, flags: WindowFlags, off: &HashSet<u64>) -> Result<()> {
        self.has_dropped_frame = !self.outbox.is_empty();
        let is_showing = self.shown.as_ref().is_some_and(|shown| shown.0 == frame && shown.1 == flags);
        if is_showing || self.has_dropped_frame {
            return Ok(());
        }
        self.shaders.update(frame.shaders(), off).iter().try_for_each(|message| self.send(message))?;
        let unused_cels = self.sent.extract_if(|_, cel| cel.strong_count() == 0).map(|(id, _)| id).collect();
        let is_new = |cel: &&Arc<Cel>| self.sent.insert(cel.id, Arc::downgrade(cel)).is_none();
        let is_needed = |cel: &&Arc<Cel>| cel.triangles.is_empty() || self.view == View::SCENE;
        let new_cels = cels.values().filter(is_needed).filter(is_new).cloned().collect();
        let message = ToDisplay::Show { frame, flags, new_cels, unused_cels };
        self.send(&message)?;
        if let ToDisplay::Show { frame, .. } = message {
            self.shown = Some((frame, flags));
        }
        Ok(())
    }

    /// Drops the samples if the worker is behind.
    pub fn send_sound(&mut self, samples: Vec<f32>) -> Result<()> {
        if self.outbox.is_empty() { self.send(&ToDisplay::Sound(samples)) } else { Ok(()) }
    }

    pub fn tell_guest(&mut self, guest: u32, status: GuestStatus) -> Result<()> {
        self.send(&ToDisplay::TellGuest(guest, status))
    }

    /// Returns the shaders that the worker was in when it failed.
    pub fn take_entered_shaders(&mut self, reason: &str) -> Vec<FailedShader> {
        self.shaders.take_entered(reason)
    }

    /// Returns what to wait for before the next [`DisplayLink::poll`].
    pub fn interest(&self) -> Interest<'_> {
        Interest::new(self.worker.channel.socket(), !self.outbox.is_empty())
    }

    /// Returns when to poll even if the socket is quiet.
    pub fn next_poll(&self) -> Instant {
        self.heartbeat.next_ping()
    }

    /// Returns what the lib has reported. Fails if it has failed, died or hung.
    pub fn poll(&mut self, ready: &Readiness, now: Instant) -> Result<Vec<DisplayEvent>> {
        if ready.is_readable(self.worker.channel.socket()) {
            let filled = self.worker.channel.fill();
            self.has_died = filled.is_err();
            filled.map_err(|error| self.worker.explain(error))?;
        }
        let mut events = Vec::new();
        while let Some(message) = self.worker.channel.take()? {
            match message {
                FromDisplay::Closed if self.is_closing => return Ok(vec![DisplayEvent::Closed]),
                FromDisplay::Failed(reason) => bail!(reason),
                _ if self.is_closing => {}
                FromDisplay::Opened(view, waiting) => {
                    self.view = view;
                    self.heartbeat.pong();
                    events.push(DisplayEvent::Opened(waiting));
                }
                FromDisplay::Events(input) => events.push(DisplayEvent::Input(input)),
                FromDisplay::FirstFrameShown => events.push(DisplayEvent::FirstFrameShown),
                FromDisplay::Notice(text) => events.push(DisplayEvent::Notice(text)),
                FromDisplay::Place(place) => events.extend(checked(place).map(DisplayEvent::Place)),
                FromDisplay::Calm(is_calm) => events.push(DisplayEvent::Calm(is_calm)),
                FromDisplay::Shader(report) => {
                    if let ShaderReport::Compiling(_) = report {
                        self.heartbeat = Heartbeat::new(now, COMPILE_DEADLINE);
                    }
                    events.extend(self.shaders.follow(report).map(DisplayEvent::ShaderFailed));
                }
                FromDisplay::Link(url) => {
                    let is_plain =
                        url.len() <= MAX_LINK_BYTES && url.bytes().all(|byte| byte.is_ascii_graphic());
                    ensure!(is_plain, "its link is not a URL of up to {MAX_LINK_BYTES} ASCII characters");
                    events.push(DisplayEvent::Link(url));
                }
                FromDisplay::Guest(guest, name) => events.push(DisplayEvent::Guest(guest, name)),
                FromDisplay::Pong => self.heartbeat.pong(),
                FromDisplay::Closed => bail!("it answered out of turn"),
            }
        }
        if self.heartbeat.poll(now).map_err(|silence| self.worker.explain(silence))? && !self.is_closing {
            encode(&ToDisplay::Ping, &mut self.outbox)?;
        }
        self.flush();
        Ok(events)
    }

    fn send(&mut self, message: &ToDisplay) -> Result<()> {
        encode(message, &mut self.outbox).map(|()| self.flush())
    }

    fn flush(&mut self) {
        if !self.outbox.is_empty() {
            // If the worker has gone, the next read says why.
            let sent =
                send_without_waiting(self.worker.channel.socket(), &self.outbox).unwrap_or(self.outbox.len());
            self.outbox.drain(..sent);
        }
    }
}

/// One lib's mistake must not keep the next from opening.
fn checked(place: WindowPlace) -> Option<WindowPlace> {
    let has_size = [place.width, place.height].iter().all(|side| (1..=MAX_WINDOW_SIDE).contains(side));
    let is_near = place.x.unsigned_abs().max(place.y.unsigned_abs()) <= MAX_WINDOW_OFFSET;
    (has_size && is_near).then_some(WindowPlace { size: size_of::<WindowPlace>() as u32, ..place })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_that_no_desktop_could_have_is_ignored() {
        let usual = WindowPlace::new(Some((-1920, 40)), (900, 700)).maximized();
        assert_eq!(checked(WindowPlace { size: u32::MAX, ..usual }), Some(usual));
        assert_eq!(checked(WindowPlace { width: 0, ..usual }), None);
        assert_eq!(checked(WindowPlace { height: 1 << 20, ..usual }), None);
        assert_eq!(checked(WindowPlace { y: i32::MIN, ..usual }), None);
    }
}
