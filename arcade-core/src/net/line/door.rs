//! Where the host meets strangers. It never waits for one, and keeps little for each.

use super::handshake::{Greeting, KNOCK_BYTES, Session, Verdict, could_be_a_greeting, greeting};
use super::link::Link;
use crate::net::{Address, Code};
use crate::platform::Watched;
use anyhow::{Result, anyhow};
use std::collections::HashMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

const MAX_CALLERS: usize = 64;
/// For a caller to knock and be judged.
const CALLING_TIME: Duration = Duration::from_secs(8);
/// After a wrong code, until the next from the same source is judged.
const PAUSE_FOR_THE_SOURCE: Duration = Duration::from_secs(1);
/// And until the next from anywhere, for a guesser with many addresses.
const PAUSE_FOR_ALL: Duration = Duration::from_millis(100);

pub struct Door {
    listener: Arc<TcpListener>,
    code: Code,
    /// The oldest first.
    callers: Vec<Caller>,
    pauses: Pauses,
}

struct Caller {
    stream: Arc<TcpStream>,
    address: IpAddr,
    greeting: Greeting,
    knock: Vec<u8>,
    since: Instant,
}

pub enum Visit {
    Admitted(Box<Link>),
    WrongCode(IpAddr),
}

impl Door {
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
            Self { listener: listener.into(), code, callers: Vec::new(), pauses: Pauses::default() },
            datagrams,
        ))
    }

    pub fn sockets(&self) -> impl Iterator<Item = Watched> {
        let knocking = self.callers.iter().filter(|caller| !caller.has_knocked());
        knocking.map(|caller| caller.stream.clone() as Watched).chain([self.listener.clone() as Watched])
    }

    /// Does all that can be done now, and judges one caller at most.
    pub fn serve(&mut self, has_room: bool, now: Instant) -> Option<Visit> {
        self.accept(now);
        self.callers.retain_mut(|caller| caller.listen(now));
        let is_next = |caller: &Caller| caller.has_knocked() && self.pauses.allow(caller.address, now);
        let caller = self.callers.remove(self.callers.iter().position(is_next)?);
        let (their_greeting, proof) = caller.knock.split_at(size_of::<Greeting>());
        let session = Session::new(&self.code, &caller.greeting, their_greeting);
        if !session.is_proved_by_guest(proof) {
            self.pauses.begin(caller.address, now);
            caller.say(&[Verdict::WrongCode as u8]);
            return Some(Visit::WrongCode(caller.address));
        }
        if !has_room {
            caller.say(&[Verdict::Full as u8]);
            return None;
        }
        caller.say(&session.welcome());
        Link::to_guest(caller.stream, &session.0).ok().map(|link| Visit::Admitted(link.into()))
    }

    fn accept(&mut self, now: Instant) {
        for _ in 0..MAX_CALLERS {
            let Ok((stream, from)) = self.listener.accept() else { return };
            let (Ok(()), Ok(greeting)) = (stream.set_nonblocking(true), greeting()) else { continue };
            let address = from.ip().to_canonical();
            let caller = Caller { stream: stream.into(), address, greeting, knock: Vec::new(), since: now };
            caller.say(&greeting);
            self.callers.push(caller);
            if self.callers.len() > MAX_CALLERS {
                self.make_room();
            }
        }
    }

    /// Drops the oldest caller of the source that has the most, so that one source cannot keep others out.
    fn make_room(&mut self) {
        let alike = |index: &usize| {
            let its = source(self.callers[*index].address);
            self.callers.iter().filter(|other| source(other.address) == its).count()
        };
        if let Some(index) = (0..self.callers.len()).rev().max_by_key(alike) {
            self.callers.remove(index);
        }
    }
}

fn bind(address: SocketAddr) -> io::Result<(TcpListener, UdpSocket)> {
    let once = || {
        let listener = TcpListener::bind(address)?;
        UdpSocket::bind(listener.local_addr()?).map(|datagrams| (listener, datagrams))
    };
    // A port that the system chose as free for TCP may be taken for UDP.
    (0..if address.port() == 0 { 8 } else { 0 }).fold(once(), |bound, _| bound.or_else(|_| once()))
}

impl Caller {
    fn has_knocked(&self) -> bool {
        self.knock.len() == KNOCK_BYTES
    }

    /// Returns whether it is worth keeping.
    fn listen(&mut self, now: Instant) -> bool {
        let missing = (KNOCK_BYTES - self.knock.len()) as u64;
        let read = (&*self.stream).take(missing).read_to_end(&mut self.knock);
        let is_there = self.has_knocked() || read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        let is_late = now - self.since > CALLING_TIME;
        if is_late && self.has_knocked() {
            self.say(&[Verdict::TooManyGuesses as u8]);
        }
        is_there && !is_late && could_be_a_greeting(&self.knock)
    }

    fn say(&self, bytes: &[u8]) {
        // So few bytes always fit in a new connection, and one that has gone shows at the next read.
        let _ = (&*self.stream).write_all(bytes);
    }
}

/// A right code waits like a wrong one, or a guesser would learn all from not being let in at once.
#[derive(Default)]
struct Pauses {
    /// When each source last guessed wrong.
    wrong: HashMap<IpAddr, Instant>,
}

impl Pauses {
    fn allow(&self, address: IpAddr, now: Instant) -> bool {
        let pause =
            |guesser: &IpAddr| if *guesser == source(address) { PAUSE_FOR_THE_SOURCE } else { PAUSE_FOR_ALL };
        self.wrong.iter().all(|(guesser, at)| now - *at >= pause(guesser))
    }

    fn begin(&mut self, address: IpAddr, now: Instant) {
        self.wrong.retain(|_, at| now - *at < PAUSE_FOR_THE_SOURCE);
        self.wrong.insert(source(address), now);
    }
}

/// With IPv6, one household has all the addresses of a /64.
fn source(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_holds_60_guesses_from_one_source_and_600_from_all() {
        let judged = |address: fn(u16) -> IpAddr| {
            let (mut pauses, start) = (Pauses::default(), Instant::now());
            let guess = |ms: &u16| {
                let now = start + Duration::from_millis((*ms).into());
                pauses.allow(address(*ms), now).then(|| pauses.begin(address(*ms), now)).is_some()
            };
            (0..60_000).filter(guess).count()
        };
        assert_eq!(judged(|_| [192, 0, 2, 7].into()), 60);
        assert_eq!(judged(|ms| [0x2001, 0xdb8, 0, 0, 0, 0, 0, ms].into()), 60);
        assert_eq!(judged(|ms| [0x2001, 0xdb8, ms, 0, 0, 0, 0, 1].into()), 600);
    }
}
