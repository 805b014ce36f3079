//! The messages by which guest and host agree on a session, and prove that they know the code.
//!
//! 1. The host sends its greeting.
//! 2. The guest sends its hello: a greeting and its share.
//! 3. The host sends its answer: a status, its share and its proof.
//! 4. The guest sends its proof.
//! 5. The host sends the proof of its verdict: the guest is welcome, or the match is full.
//!
//! Neither side sends anything that depends on the code before it has seen the other's version.

use super::session::{Claim, KeyExchange, PROOF_BYTES, SHARE_BYTES, Session, Side};
use crate::net::{Address, Code};
use anyhow::{Result, anyhow, bail, ensure};
use std::io::{self, ErrorKind, Read, Write};

const MAGIC: &[u8; 8] = b"ARCADNET";
const PROTOCOL: u8 = 4;
/// Every arcade reads 25 bytes before it compares the protocol's number, so the magic and the number are padded.
pub const GREETING: [u8; 25] = {
    let mut greeting = [0; 25];
    greeting.split_at_mut(MAGIC.len()).0.copy_from_slice(MAGIC);
    greeting[MAGIC.len()] = PROTOCOL;
    greeting
};
pub const HELLO_BYTES: usize = GREETING.len() + SHARE_BYTES;

/// The host's answer begins with this status.
const ANSWERED: u8 = 0;
/// This status is the whole answer to a hello whose turn has not come in time.
pub const TOO_MANY_GUESSES: u8 = 1;

/// This is what the first bytes of a connection tell about their sender.
pub enum Sender {
    /// Nothing so far differs from our own greeting.
    Compatible,
    OtherProtocol(u8),
    NoArcade,
}

pub fn identify(bytes: &[u8]) -> Sender {
    match bytes.get(MAGIC.len()) {
        _ if bytes.iter().zip(MAGIC).any(|(byte, expected)| byte != expected) => Sender::NoArcade,
        None | Some(&PROTOCOL) => Sender::Compatible,
        Some(&other) => Sender::OtherProtocol(other),
    }
}

/// `there` is like "at the host".
pub fn protocol_difference(theirs: u8, there: &str) -> String {
    format!("the network protocol is {PROTOCOL} here and {theirs} {there}; upgrade the older arcade")
}

/// Returns the host's answer, or `None` if the hello is malformed. The answer tells the guest whether
/// its code is right, so each counts as a guess.
pub fn answer(code: &Code, hello: &[u8]) -> Option<(Session, Vec<u8>)> {
    let (exchange, share) = KeyExchange::start(Side::Host, code);
    let session = exchange.finish(hello.get(GREETING.len()..)?, &[&GREETING, hello, &share].concat())?;
    let answer = [vec![ANSWERED], share, session.prove(Claim::HostKnowsCode)].concat();
    Some((session, answer))
}

/// Does the guest's side of the handshake. It waits for the host.
pub fn as_guest(stream: &mut (impl Read + Write), address: &Address, code: &Code) -> Result<Session> {
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut => {
            anyhow!("{address} took the connection but says nothing; is it an arcade?")
        }
        _ => anyhow!("{address} hung up; is it an arcade, and still hosting?"),
    };
    let mut greeting = [0; GREETING.len()];
    let (magic, rest) = greeting.split_at_mut(MAGIC.len());
    stream.read_exact(magic).map_err(explain)?;
    ensure!(magic == MAGIC, "what listens at {address} is no arcade; check the port");
    stream.read_exact(rest).map_err(explain)?;
    if let Sender::OtherProtocol(theirs) = identify(&greeting) {
        // The host can then name our version to its own player.
        let _ = stream.write_all(&GREETING);
        bail!(protocol_difference(theirs, "at the host"));
    }

    let (exchange, share) = KeyExchange::start(Side::Guest, code);
    let hello = [&GREETING[..], &share].concat();
    stream.write_all(&hello).map_err(explain)?;
    match read(stream).map_err(explain)? {
        [ANSWERED] => {}
        [TOO_MANY_GUESSES] => {
            bail!("{address} has had too many wrong guesses at its code; try again in a few seconds")
        }
        _ => bail!("{address} sent something garbled"),
    }
    let hosts_share = read::<SHARE_BYTES>(stream).map_err(explain)?;
    let hosts_proof = read::<PROOF_BYTES>(stream).map_err(explain)?;
    let session = exchange
        .finish(&hosts_share, &[&greeting[..], &hello, &hosts_share].concat())
        .filter(|session| session.verify(Claim::HostKnowsCode, &hosts_proof))
        .ok_or_else(|| anyhow!("wrong code for {address}; ask the host for it again"))?;

    stream.write_all(&session.prove(Claim::GuestKnowsCode)).map_err(explain)?;
    let verdict = read::<PROOF_BYTES>(stream).map_err(explain)?;
    ensure!(!session.verify(Claim::Full, &verdict), "the match at {address} is full");
    ensure!(session.verify(Claim::Welcome, &verdict), "{address} sent something garbled");
    Ok(session)
}

fn read<const N: usize>(stream: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes).map(|()| bytes)
}
