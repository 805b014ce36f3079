//! Messages over a socket. Each is a four-byte length and then its postcard encoding.

use crate::platform::{Socket, wait_readable};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{ErrorKind, Read, Write};
use std::time::Duration;

/// This leaves room for a game's embedded files, which are the largest message.
const MAX_MESSAGE_BYTES: usize = 512 << 20;
const READ_SIZE: usize = 64 << 10;
/// Deadlines are counted in slices, so that time spent stopped by the shell is held against no one.
const WAIT_SLICE: Duration = Duration::from_millis(250);
const SERVING_DISCOUNT: u32 = 10;

/// The other end said nothing in time.
#[derive(Debug)]
pub struct Silence(Duration);

impl std::fmt::Display for Silence {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "it did not answer within {} s", self.0.as_secs())
    }
}

impl Silence {
    pub fn after(deadline: Duration) -> anyhow::Error {
        anyhow::Error::msg(Self(deadline))
    }
}

pub struct Channel {
    socket: Socket,
    outgoing: Vec<u8>,
    incoming: Vec<u8>,
    /// The part of `incoming` that has been read and not yet taken.
    pending: std::ops::Range<usize>,
}

impl Channel {
    pub fn new(socket: Socket) -> Self {
        Self { socket, outgoing: Vec::new(), incoming: Vec::new(), pending: 0..0 }
    }

    pub fn socket(&self) -> &Socket {
        &self.socket
    }

    pub fn send(&mut self, message: &impl Serialize) -> Result<()> {
        self.outgoing.clear();
        encode(message, &mut self.outgoing)?;
        Ok(self.socket.write_all(&self.outgoing)?)
    }

    /// Waits for a message with no deadline.
    pub fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        loop {
            if let Some(message) = self.take()? {
                return Ok(message);
            }
            // A blocked read is also woken, for nothing, whenever the other end takes what we sent.
            wait_readable([&self.socket], Duration::MAX);
            self.fill()?;
        }
    }

    /// Waits for a message, and takes the time waited off `deadline`.
    pub fn receive_within<T: DeserializeOwned>(&mut self, deadline: &mut Deadline) -> Result<T> {
        loop {
            if deadline.served >= deadline.allowed * SERVING_DISCOUNT {
                return Err(Silence::after(deadline.served));
            }
            if let Some(message) = self.take()? {
                return Ok(message);
            }
            if deadline.waited >= deadline.allowed {
                return Err(Silence::after(deadline.allowed));
            }
            let start = std::time::Instant::now();
            let [readable] = wait_readable([&self.socket], WAIT_SLICE);
            deadline.waited += start.elapsed().min(WAIT_SLICE);
            if readable {
                self.fill()?;
            }
        }
    }

    /// Reads once, which blocks unless the socket is readable.
    pub fn fill(&mut self) -> Result<()> {
        if self.pending.start > 0 {
            self.incoming.copy_within(self.pending.clone(), 0);
            self.pending = 0..self.pending.len();
        }
        if self.incoming.len() < self.pending.end + READ_SIZE {
            self.incoming.resize(self.pending.end + READ_SIZE, 0);
        }
        match self.socket.read(&mut self.incoming[self.pending.end..]) {
            Ok(0) => return Err(std::io::Error::from(ErrorKind::UnexpectedEof).into()),
            Ok(count) => self.pending.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Returns the next message, if the whole of it has been read.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        let Some((length, rest)) = self.incoming[self.pending.clone()].split_first_chunk() else {
            return Ok(None);
        };
        let length = u32::from_le_bytes(*length) as usize;
        check_length(length)?;
        let Some(body) = rest.get(..length) else { return Ok(None) };
        self.pending.start += 4 + length;
        postcard::from_bytes(body).map(Some).context("it sent a garbled message")
    }
}

/// Appends one message to `out`, or nothing if it fails.
pub fn encode(message: &impl Serialize, out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    out.extend([0; 4]);
    let mut append = || {
        postcard::to_io(message, &mut *out)?;
        let length = out.len() - start - 4;
        check_length(length)?;
        out[start..start + 4].copy_from_slice(&(length as u32).to_le_bytes());
        Ok(())
    };
    append().inspect_err(|_| out.truncate(start))
}

fn check_length(length: usize) -> Result<()> {
    ensure!(length <= MAX_MESSAGE_BYTES, "a message is over the limit of {} MiB", MAX_MESSAGE_BYTES >> 20);
    Ok(())
}

/// A deadline counts the time spent waiting. The core's own work for the plugin has a far longer one.
pub struct Deadline {
    allowed: Duration,
    waited: Duration,
    served: Duration,
}

impl Deadline {
    pub fn new(allowed: Duration) -> Self {
        Self { allowed, waited: Duration::ZERO, served: Duration::ZERO }
    }

    /// Does something that the plugin has asked for. One that never stops asking must not hold the core for good.
    pub fn discounting<T>(&mut self, serve: impl FnOnce() -> T) -> T {
        let (start, result) = (std::time::Instant::now(), serve());
        self.served += start.elapsed().min(self.allowed);
        result
    }
}
