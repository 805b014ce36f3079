//! The pages that have shown the secret: the owner's one, or the guests'.

use crate::controls::{Controls, away};
use crate::picture::PictureEncoder;
use crate::protocol::{Goodbye, Hello, Role};
use crate::rate_limit::RateLimit;
use crate::socket::Socket;
use crate::viewer::Viewer;
use arcade_api::Event;
use arcade_api::abi::{GuestFlags, GuestStatus};
use mio::Token;
use mio::net::TcpStream;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use tungstenite::Bytes;

const MAX_GUESTS: usize = 32;
/// Each arrival costs a whole picture, and a notice on the host's screen.
const ARRIVALS_PER_SECOND: u32 = 2;
const ARRIVALS_AT_ONCE: u32 = 64;
/// A player whose page reloads or loses its connection has this long to come back to their pad.
const SEAT_TIME: Duration = Duration::from_secs(4);

/// This is what a guest who comes back gets again.
struct Seat {
    number: u32,
    status: Option<GuestStatus>,
    page: String,
    until: Instant,
}

pub struct Audience {
    role: Role,
    viewers: BTreeMap<Token, Viewer>,
    /// The core has not been told yet that these guests have gone.
    kept_seats: Vec<Seat>,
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
        let (viewers, kept_seats, last_number, names, closed) = Default::default();
        Self { role, viewers, kept_seats, last_number, arrivals, events, names, closed }
    }

    pub fn admit(
        &mut self,
        token: Token,
        socket: Socket,
        Hello { name, page, insists, .. }: Hello,
        now: Instant,
    ) {
        if !self.arrivals.allows(1, now) {
            return self.closed.push((token, socket.close(Goodbye::Silent)));
        }
        // A browser may load the link unseen, as Firefox does for a thumbnail.
        if !insists && self.viewers.values().any(|viewer| viewer.controls.is_in_use() && viewer.page != page)
        {
            return self.closed.push((token, socket.close(Goodbye::Replaced)));
        }
        let is_returning = self.last_number > 0;
        let (number, status) = match self.take_seat_of(&page) {
            Some(seat) => seat,
            None if self.viewers.len() + self.kept_seats.len() >= MAX_GUESTS => {
                return self.closed.push((token, socket.close(Goodbye::Full)));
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
        self.kept_seats
            .iter_mut()
            .filter(|seat| seat.number == guest)
            .for_each(|seat| seat.status = Some(status));
    }

    pub fn dismiss_all(&mut self, reason: Goodbye) {
        self.viewers.values_mut().for_each(|viewer| viewer.goodbye = Some(reason));
    }

    /// Closes the connections that have ended, broken a rule or fallen silent, and returns them.
    pub fn take_leavers(&mut self, now: Instant) -> impl Iterator<Item = (Token, TcpStream)> {
        self.viewers.values_mut().for_each(|viewer| viewer.check_silence(&mut self.events, now));
        for (token, mut viewer) in self.viewers.extract_if(.., |_, viewer| viewer.goodbye.is_some()) {
            viewer.controls.release(&mut self.events);
            let is_worth_keeping = viewer
                .status
                .is_some_and(|status| status.player > 0 || status.flags.has(GuestFlags::REFUSED));
            let until =
                now + if is_worth_keeping && !viewer.page.is_empty() { SEAT_TIME } else { Duration::ZERO };
            self.kept_seats.push(Seat {
                number: viewer.number,
                status: viewer.status,
                page: viewer.page.clone(),
                until,
            });
            self.closed.push((token, viewer.close()));
        }
        let given_up = self.kept_seats.extract_if(.., |seat| now >= seat.until);
        self.events.extend(given_up.map(|seat| Event::viewer(seat.number, false)));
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

    /// Returns the number and the status that this page has had, and closes its older connection.
    fn take_seat_of(&mut self, page: &str) -> Option<(u32, Option<GuestStatus>)> {
        let is_its_own = |other: &str| self.role == Role::Owner || !page.is_empty() && other == page;
        if let Some(seat) = self.kept_seats.extract_if(.., |seat| is_its_own(&seat.page)).next() {
            return Some((seat.number, seat.status));
        }
        let (token, mut viewer) = self.viewers.extract_if(.., |_, viewer| is_its_own(&viewer.page)).next()?;
        viewer.controls.release(&mut self.events);
        viewer.goodbye = Some(Goodbye::Replaced);
        let seat = (viewer.number, viewer.status);
        self.closed.push((token, viewer.close()));
        Some(seat)
    }
}
