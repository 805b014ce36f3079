//! Accepts and authenticates guests. It never waits for one, and keeps little for each.

use super::link::Link;
use super::pending_guest::{Outcome, PendingGuest, Refusal};
use super::rate_limiter::{RateLimiter, source};
use crate::net::{Address, Code};
use crate::platform::{Watched, listen};
use anyhow::{Result, anyhow};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, TcpListener, UdpSocket};
use std::sync::Arc;
use std::time::Instant;

const MAX_PENDING: usize = 64;

pub struct Listener {
    listener: Arc<TcpListener>,
    code: Code,
    /// The oldest comes first.
    pending: Vec<PendingGuest>,
    /// A hello takes a turn before any work is done for it, which limits both guesses and the time spent on them.
    guesses: RateLimiter,
    /// Anybody can claim another version, and must not flood the player with that.
    version_notices: RateLimiter,
}

pub enum Admission {
    Admitted(Box<Link>),
    Refused(IpAddr, Refusal),
}

impl Listener {
    /// Takes the port for TCP, and gives the UDP socket of the same port.
    pub fn open(address: &Address, code: Code) -> Result<(Self, UdpSocket)> {
        let mut bound = Err(ErrorKind::AddrNotAvailable.into());
        for candidate in address.resolve()? {
            bound = bound.or_else(|error: io::Error| match error.kind() {
                ErrorKind::AddrInUse => Err(error),
                _ => bind(candidate),
            });
        }
        let port = address.port();
        let (listener, datagrams) = bound.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!("port {port} is in use; end what uses it, or listen on another"),
            ErrorKind::PermissionDenied => {
                anyhow!("you may not listen on port {port}; choose one above 1023")
            }
            ErrorKind::AddrNotAvailable => {
                anyhow!("cannot listen on {address}: this machine has no such address")
            }
            _ => anyhow!("cannot listen on {address}: {error}"),
        })?;
        listener.set_nonblocking(true)?;
        Ok((
            Self {
                listener: listener.into(),
                code,
                pending: Vec::new(),
                guesses: RateLimiter::default(),
                version_notices: RateLimiter::default(),
            },
            datagrams,
        ))
    }

    pub fn sockets(&self) -> impl Iterator<Item = Watched> {
        self.pending.iter().filter_map(PendingGuest::socket).chain([self.listener.clone() as Watched])
    }

    /// Does all that can be done now, but one key exchange at most. It admits no more than `free_seats`.
    pub fn serve(&mut self, mut free_seats: usize, now: Instant) -> Vec<Admission> {
        self.accept(now);
        let mut admissions = Vec::new();
        for guest in std::mem::take(&mut self.pending) {
            let address = guest.address;
            match guest.listen(now) {
                Outcome::Pending(guest) => self.pending.push(guest),
                Outcome::Gone => {}
                Outcome::Refused(refusal) => {
                    if refusal == Refusal::WrongCode || self.version_notices.take_turn(address, now) {
                        admissions.push(Admission::Refused(address, refusal));
                    }
                }
                Outcome::Proved(guest) => {
                    self.guesses.refund(address, guest.answered);
                    if free_seats == 0 {
                        guest.turn_away();
                    } else if let Ok(link) = guest.welcome() {
                        free_seats -= 1;
                        admissions.push(Admission::Admitted(link.into()));
                    }
                }
            }
        }
        let is_next =
            |guest: &&mut PendingGuest| guest.awaits_answer() && self.guesses.take_turn(guest.address, now);
        if let Some(guest) = self.pending.iter_mut().find(is_next) {
            guest.answer(&self.code, now);
        }
        admissions
    }

    fn accept(&mut self, now: Instant) {
        for _ in 0..MAX_PENDING {
            let Ok((stream, from)) = self.listener.accept() else { return };
            self.pending.extend(PendingGuest::greet(stream, from.ip().to_canonical(), now));
            if self.pending.len() > MAX_PENDING {
                self.make_room();
            }
        }
    }

    /// Drops the oldest pending guest of the source that has the most, so that one source cannot keep others out.
    fn make_room(&mut self) {
        let alike = |index: &usize| {
            let its = source(self.pending[*index].address);
            self.pending.iter().filter(|other| source(other.address) == its).count()
        };
        if let Some(index) = (0..self.pending.len()).rev().max_by_key(alike) {
            self.pending.remove(index);
        }
    }
}

fn bind(address: SocketAddr) -> io::Result<(TcpListener, UdpSocket)> {
    let once = || listen(address);
    // A port that the system chose as free for TCP may be taken for UDP.
    (0..if address.port() == 0 { 8 } else { 0 }).fold(once(), |bound, _| bound.or_else(|_| once()))
}
