//! Accepts connections, and serves each until it has shown the secret or gone.

use crate::protocol::Hello;
use crate::rate_limit::RateLimit;
use crate::site::Site;
use crate::socket::Socket;
use crate::visitor::{Progress, Visitor};
use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Registry, Token};
use std::collections::{BTreeMap, HashMap};
use std::io::{self, ErrorKind};
use std::net::IpAddr;
use std::time::{Duration, Instant};

const LISTENER: Token = Token(0);
/// With the viewers, this stays below the 256 descriptors that macOS allows.
const MAX_VISITORS: usize = 128;
const VISIT_TIME: Duration = Duration::from_secs(10);
/// These are for each address. A page is about 20 connections, and all guests may come through one proxy.
const CONNECTIONS_PER_SECOND: u32 = 100;
const CONNECTIONS_AT_ONCE: u32 = 800;
const MAX_TRACKED_ADDRESSES: usize = 1024;
/// After so many, the viewers get their turn.
const ACCEPTS_PER_TURN: usize = 32;

struct Visit {
    visitor: Visitor,
    /// A viewer who leaves has none.
    from: Option<IpAddr>,
    deadline: Instant,
}

pub struct Listener {
    socket: TcpListener,
    site: Site,
    /// Tokens only grow, so the oldest comes first.
    visits: BTreeMap<Token, Visit>,
    last_token: Token,
    rates: HashMap<IpAddr, RateLimit>,
    has_backlog: bool,
}

impl Listener {
    pub fn new(mut socket: TcpListener, site: Site, registry: &Registry) -> io::Result<Self> {
        registry.register(&mut socket, LISTENER, Interest::READABLE)?;
        let (visits, rates, has_backlog) = Default::default();
        Ok(Self { socket, site, visits, last_token: LISTENER, rates, has_backlog })
    }

    pub fn site(&self) -> &Site {
        &self.site
    }

    /// Returns whether connections wait, of which the system will say no more.
    pub fn has_backlog(&self) -> bool {
        self.has_backlog
    }

    /// Serves the socket of `token` if it is here. Returns one that has just shown the secret.
    pub fn serve(&mut self, token: Token, now: Instant) -> Option<(Socket, Hello)> {
        self.has_backlog |= token == LISTENER;
        let Visit { visitor, from, deadline } = self.visits.remove(&token)?;
        match visitor.advance(&self.site, now) {
            Progress::Waiting(visitor) => drop(self.visits.insert(token, Visit { visitor, from, deadline })),
            Progress::Admitted(socket, hello) => return Some((*socket, hello)),
            Progress::Gone => {}
        }
        None
    }

    /// Takes new connections on, and drops those that have had their time.
    pub fn accept(&mut self, registry: &Registry, now: Instant) {
        self.visits.retain(|_, visit| now < visit.deadline);
        for _ in 0..ACCEPTS_PER_TURN {
            if !self.has_backlog {
                return;
            }
            match self.socket.accept() {
                Ok((stream, from)) => self.add(stream, from.ip(), registry, now),
                Err(error) => self.has_backlog = error.kind() == ErrorKind::ConnectionAborted,
            }
        }
    }

    /// Keeps a viewer's closed connection until the other end has read the reason.
    pub fn see_off(&mut self, token: Token, stream: TcpStream, now: Instant) {
        self.make_room();
        self.visits.insert(
            token,
            Visit { visitor: Visitor::leaving(stream), from: None, deadline: now + VISIT_TIME },
        );
        self.serve(token, now);
    }

    pub fn is_seeing_off(&self) -> bool {
        self.visits.values().any(|visit| visit.from.is_none())
    }

    fn add(&mut self, mut stream: TcpStream, from: IpAddr, registry: &Registry, now: Instant) {
        if self.rates.len() >= MAX_TRACKED_ADDRESSES {
            self.rates.retain(|_, rate| !rate.is_idle(now));
        }
        let new_rate = || RateLimit::new(CONNECTIONS_PER_SECOND, CONNECTIONS_AT_ONCE, now);
        let has_room = self.rates.len() < MAX_TRACKED_ADDRESSES || self.rates.contains_key(&from);
        if !has_room || !self.rates.entry(from).or_insert_with(new_rate).allows(1, now) {
            return;
        }
        self.make_room();
        self.last_token.0 += 1;
        let registered =
            registry.register(&mut stream, self.last_token, Interest::READABLE | Interest::WRITABLE);
        if registered.and_then(|()| stream.set_nodelay(true)).is_ok() {
            let visitor = Visitor::Requesting(stream, Vec::new());
            self.visits
                .insert(self.last_token, Visit { visitor, from: Some(from), deadline: now + VISIT_TIME });
        }
    }

    /// The oldest connection of the busiest address goes, so that nobody can keep the others out by staying idle.
    fn make_room(&mut self) {
        if self.visits.len() >= MAX_VISITORS {
            let mut counts = HashMap::<_, usize>::new();
            self.visits.values().for_each(|visit| *counts.entry(visit.from).or_default() += 1);
            let busiest = self.visits.iter().rev().max_by_key(|(_, visit)| counts[&visit.from]);
            busiest.map(|(token, _)| *token).into_iter().for_each(|token| drop(self.visits.remove(&token)));
        }
    }
}
