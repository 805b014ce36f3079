//! The pages that have shown the secret: the owner's one, or the guests'.

use crate::controls::{Controls, away};
use crate::picture::PictureEncoder;
use crate::protocol::{Goodbye, Hello, Role};
use crate::rate_limit::RateLimit;
use crate::socket::Socket;
use crate::viewer::Viewer;
use arcade_api::Event;
use arcade_api::abi::GuestStatus;
use mio::Token;
use mio::net::TcpStream;
use std::collections::BTreeMap;
use std::time::Instant;
use tungstenite::Bytes;

const MAX_GUESTS: usize = 32;
/// Each arrival costs a whole picture, and a notice on the host's screen.
const ARRIVALS_PER_SECOND: u32 = 2;
const ARRIVALS_AT_ONCE: u32 = 64;

pub struct Audience {
    role: Role,
    viewers: BTreeMap<Token, Viewer>,
    last_number: u32,
    arrivals: RateLimit,
    events: Vec<Event>,
    /// These guests have come in the last poll.
    names: Vec<(u32, String)>,
    closed: Vec<(Token, TcpStream)>,
}

impl Audience {
    pub fn new(role: Role) -> Self {
        let arrivals = RateLimit::new(ARRIVALS_PER_SECOND, ARRIVALS_AT_ONCE, Instant::now());
        let events = if role == Role::Owner { away().into() } else { Vec::new() };
        let (viewers, last_number, names, closed) = Default::default();
        Self { role, viewers, last_number, arrivals, events, names, closed }
    }

    pub fn admit(&mut self, token: Token, socket: Socket, Hello { name, page, .. }: Hello, now: Instant) {
        let is_same_page = |_: &Token, viewer: &mut Viewer| {
            self.role == Role::Owner || !page.is_empty() && viewer.page == page
        };
        if !self.arrivals.allows(1, now) {
            return self.closed.push((token, socket.close(Goodbye::Silent)));
        }
        let earlier = self.viewers.extract_if(.., is_same_page).next();
        if self.viewers.len() >= MAX_GUESTS {
            return self.closed.push((token, socket.close(Goodbye::Full)));
        }
        let is_returning = self.last_number > 0;
        let (number, status) = match earlier {
            Some((token, mut viewer)) => {
                viewer.controls.release(&mut self.events);
                viewer.goodbye = Some(Goodbye::Replaced);
                let kept = (viewer.number, viewer.status);
                self.closed.push((token, viewer.close()));
                kept
            }
            None => {
                self.last_number += 1;
                self.names.push((self.last_number, name));
                self.events.push(Event::viewer(self.last_number, true));
                (self.last_number, None)
            }
        };
        let mut viewer = Viewer::new(number, page, Controls::new(self.role, number, now), socket, now);
        viewer.welcome(is_returning, now);
        self.viewers.insert(token, viewer);
        status.into_iter().for_each(|status| self.tell(number, status));
        // The system has already said that the socket is readable, and will not again.
        self.read(token, now);
    }

    /// Reads the socket of `token`, if it is a viewer's.
    pub fn read(&mut self, token: Token, now: Instant) {
        if let Some(viewer) = self.viewers.get_mut(&token) {
            viewer.read(&mut self.events, now);
        }
    }

    pub fn send(&mut self, picture: &mut PictureEncoder, sound: Option<&Bytes>, now: Instant) {
        self.viewers.values_mut().for_each(|viewer| viewer.send(picture, sound, now));
    }

    pub fn tell(&mut self, guest: u32, status: GuestStatus) {
        for viewer in self.viewers.values_mut().filter(|viewer| viewer.number == guest) {
            viewer.controls.set_player(status.player);
            viewer.status = Some(status);
        }
    }

    pub fn dismiss_all(&mut self, reason: Goodbye) {
        self.viewers.values_mut().for_each(|viewer| viewer.goodbye = Some(reason));
    }

    /// Closes the connections that have ended, broken a rule or fallen silent, and returns them.
    pub fn take_leavers(&mut self, now: Instant) -> impl Iterator<Item = (Token, TcpStream)> {
        self.viewers.values_mut().for_each(|viewer| viewer.check_silence(&mut self.events, now));
        for (token, mut viewer) in self.viewers.extract_if(.., |_, viewer| viewer.goodbye.is_some()) {
            viewer.controls.release(&mut self.events);
            self.events.push(Event::viewer(viewer.number, false));
            self.closed.push((token, viewer.close()));
        }
        self.closed.drain(..)
    }

    pub fn take_events(&mut self, events: &mut Vec<Event>) {
        events.append(&mut self.events);
    }

    pub fn name_of(&self, guest: u32) -> Option<&str> {
        self.names.iter().find(|(number, _)| *number == guest).map(|(_, name)| &**name)
    }

    pub fn forget_names(&mut self) {
        self.names.clear();
    }
}
