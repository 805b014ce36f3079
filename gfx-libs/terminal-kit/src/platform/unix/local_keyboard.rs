//! Adds what this machine's X server knows to the terminal's events, for as long as that server answers.

use super::x11_keyboard::X11Keyboard;
use crate::decoder::Message;
use arcade_api::{Event, Result};
use std::os::fd::BorrowedFd;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

pub struct LocalKeyboard {
    connecting: Receiver<X11Keyboard>,
    connected: Option<X11Keyboard>,
}

impl LocalKeyboard {
    pub fn connect() -> Self {
        Self { connecting: X11Keyboard::connect(), connected: None }
    }

    /// Returns how long to wait before [`LocalKeyboard::refine`] is called with no messages.
    pub fn timeout(&self) -> Option<Duration> {
        self.connected.as_ref().and_then(X11Keyboard::timeout)
    }

    /// Returns a socket that becomes readable when the server has news.
    pub fn socket(&self) -> Option<BorrowedFd<'_>> {
        self.connected.as_ref().map(X11Keyboard::socket)
    }

    pub fn refine(&mut self, messages: Vec<Message>, now: Instant) -> Vec<Message> {
        self.connected = self.connected.take().or_else(|| self.connecting.try_recv().ok());
        let mut refined = Vec::new();
        for message in messages {
            match message {
                Message::Event(event) => refined.extend(self.ask(|x11| x11.refine(event, now), Some(event))),
                other => refined.push(other),
            }
        }
        refined.extend(self.ask(|x11| x11.poll(now), None));
        refined
    }

    /// Gives `otherwise` where there is no server. One that fails lets go of its keys, and is asked no more.
    fn ask(
        &mut self,
        ask: impl FnOnce(&mut X11Keyboard) -> Result<Vec<Event>>,
        otherwise: Option<Event>,
    ) -> impl Iterator<Item = Message> {
        let events = self.connected.as_mut().and_then(|x11| ask(x11).ok()).unwrap_or_else(|| {
            let releases = self.connected.take().map(X11Keyboard::close).unwrap_or_default();
            releases.into_iter().chain(otherwise).collect()
        });
        events.into_iter().map(Message::Event)
    }
}
