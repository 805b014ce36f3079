//! The host's side of one handshake, on a stream that never blocks.

use super::handshake::{self, GREETING, HELLO_BYTES, Sender, TOO_MANY_GUESSES};
use super::link::Link;
use super::session::{Claim, PROOF_BYTES, Session};
use crate::net::Code;
use crate::platform::Watched;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A new connection has this long to prove the code.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(8);
/// A later answer would leave the guest too little time for its proof.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(6);

pub struct PendingGuest {
    stream: Arc<TcpStream>,
    pub address: IpAddr,
    since: Instant,
    stage: Stage,
    /// This holds what has come of the message that the stage waits for.
    received: Vec<u8>,
}

enum Stage {
    Greeted,
    Answered(Box<Session>, Instant),
    /// The hello held no share of a key.
    Malformed,
}

pub enum Outcome {
    Pending(PendingGuest),
    Proved(ProvedGuest),
    Refused(Refusal),
    /// The player need not hear of it.
    Gone,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Refusal {
    WrongCode,
    OtherProtocol(u8),
    /// The caller hung up on our greeting, which is all that an arcade of protocol 1 or 2 does.
    SeemsOlder,
}

/// This guest knows the code, and waits for the verdict.
pub struct ProvedGuest {
    stream: Arc<TcpStream>,
    session: Box<Session>,
    pub answered: Instant,
}

impl PendingGuest {
    pub fn greet(stream: TcpStream, address: IpAddr, now: Instant) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        send(&stream, &GREETING);
        Ok(Self { stream: stream.into(), address, since: now, stage: Stage::Greeted, received: Vec::new() })
    }

    /// Returns `None` while nothing would be read from it.
    pub fn socket(&self) -> Option<Watched> {
        (!self.awaits_answer()).then(|| self.stream.clone() as Watched)
    }

    pub fn awaits_answer(&self) -> bool {
        matches!(self.stage, Stage::Greeted) && self.received.len() == HELLO_BYTES
    }

    pub fn answer(&mut self, code: &Code, now: Instant) {
        self.stage = match handshake::answer(code, &std::mem::take(&mut self.received)) {
            Some((session, answer)) => {
                send(&self.stream, &answer);
                Stage::Answered(session.into(), now)
            }
            None => Stage::Malformed,
        };
    }

    pub fn listen(self, now: Instant) -> Outcome {
        match self.stage {
            Stage::Greeted => self.listen_for_hello(now),
            _ => self.listen_for_proof(now),
        }
    }

    fn listen_for_hello(mut self, now: Instant) -> Outcome {
        let (is_open, is_late) = (self.read_up_to(HELLO_BYTES), now - self.since > ANSWER_TIMEOUT);
        match handshake::identify(&self.received) {
            Sender::NoArcade => Outcome::Gone,
            Sender::OtherProtocol(theirs) => Outcome::Refused(Refusal::OtherProtocol(theirs)),
            Sender::Compatible if !is_open && self.received.is_empty() => {
                Outcome::Refused(Refusal::SeemsOlder)
            }
            Sender::Compatible if is_open && !is_late => Outcome::Pending(self),
            Sender::Compatible => {
                if self.awaits_answer() {
                    send(&self.stream, &[TOO_MANY_GUESSES]);
                }
                Outcome::Gone
            }
        }
    }

    /// A guest whose code is wrong sees that from the answer and hangs up, so all but a proof counts as a wrong code.
    fn listen_for_proof(mut self, now: Instant) -> Outcome {
        let may_come = self.read_up_to(PROOF_BYTES) && now - self.since <= HANDSHAKE_TIMEOUT;
        match self.stage {
            Stage::Answered(..) if may_come && self.received.len() < PROOF_BYTES => Outcome::Pending(self),
            Stage::Answered(session, answered) if session.verify(Claim::GuestKnowsCode, &self.received) => {
                Outcome::Proved(ProvedGuest { stream: self.stream, session, answered })
            }
            _ => Outcome::Refused(Refusal::WrongCode),
        }
    }

    /// Returns `false` if the stream has ended short of `size` bytes.
    fn read_up_to(&mut self, size: usize) -> bool {
        let read = (&*self.stream).take((size - self.received.len()) as u64).read_to_end(&mut self.received);
        self.received.len() == size || read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }
}

impl ProvedGuest {
    pub fn welcome(self) -> io::Result<Link> {
        send(&self.stream, &self.session.prove(Claim::Welcome));
        Link::to_guest(self.stream, &self.session)
    }

    pub fn turn_away(self) {
        send(&self.stream, &self.session.prove(Claim::Full));
    }
}

impl Refusal {
    /// Returns what to tell the host's player.
    pub fn notice(self, address: IpAddr) -> String {
        let what = match self {
            Self::WrongCode => "tried a wrong code".to_owned(),
            Self::OtherProtocol(theirs) => {
                format!("cannot join: {}", handshake::protocol_difference(theirs, "there"))
            }
            Self::SeemsOlder => {
                "seems to have an older version of the arcade, and must upgrade to join".to_owned()
            }
        };
        format!("somebody at {address} {what}")
    }
}

fn send(mut stream: &TcpStream, bytes: &[u8]) {
    // So few bytes always fit in a new connection, and one that has gone shows at the next read.
    let _ = stream.write_all(bytes);
}
