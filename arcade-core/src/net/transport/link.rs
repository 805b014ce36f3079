//! One end of the link between the host and a guest.

use super::replay_window::Arrival;
use super::session::{Channel, Session, Side};
use super::wire::{FrameReader, FrameWriter, Garbled, MAX_FRAME, WireFrame};
use crate::net::Seat;
use crate::platform::Watched;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

const PING_INTERVAL: Duration = Duration::from_millis(200);
/// A router forgets a stream that is idle for long.
const STREAM_PING_EVERY: u32 = 25;
/// With no ping answered for so long, UDP counts as blocked and datagrams go into the stream.
const DATAGRAM_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Link {
    /// This is `None` once the other side has closed it.
    stream: Option<Arc<TcpStream>>,
    /// Datagrams go here. The host learns the address from the guest's, as a router may change it.
    datagrams_to: Option<SocketAddr>,
    learns_address: bool,
    writer: FrameWriter,
    reader: FrameReader,
    incoming: Vec<u8>,
    outgoing: VecDeque<u8>,
    opened: Instant,
    pub last_received: Instant,
    pings: u32,
    last_ping: Option<Instant>,
    datagram_answered: Option<Instant>,
    pub round_trip: Option<Duration>,
}

impl Link {
    pub fn to_host(stream: TcpStream, session: &Session) -> io::Result<Self> {
        let datagrams_to = Some(stream.peer_addr()?);
        Ok(Self { datagrams_to, ..Self::new(stream.into(), session, [Side::Guest, Side::Host])? })
    }

    pub fn to_guest(stream: Arc<TcpStream>, session: &Session) -> io::Result<Self> {
        Ok(Self { learns_address: true, ..Self::new(stream, session, [Side::Host, Side::Guest])? })
    }

    fn new(stream: Arc<TcpStream>, session: &Session, [us, them]: [Side; 2]) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self {
            stream: Some(stream),
            datagrams_to: None,
            learns_address: false,
            writer: FrameWriter::new(session, us),
            reader: FrameReader::new(session, them),
            incoming: Vec::new(),
            outgoing: VecDeque::new(),
            opened: Instant::now(),
            last_received: Instant::now(),
            pings: 0,
            last_ping: None,
            datagram_answered: None,
            round_trip: None,
        })
    }

    pub fn socket(&self) -> Option<Watched> {
        self.stream.clone().map(|stream| stream as Watched)
    }

    /// Returns the bytes that the stream has not taken yet.
    pub fn backlog(&self) -> usize {
        self.outgoing.len()
    }

    /// Returns the channel for what may be lost.
    pub fn fastest_channel(&self) -> Channel {
        let works = self.datagram_answered.is_some_and(|at| at.elapsed() < DATAGRAM_TIMEOUT);
        if works { Channel::Datagram } else { Channel::Stream }
    }

    pub fn send(&mut self, frame: &WireFrame, channel: Channel, socket: &UdpSocket) {
        let Ok(frame) = postcard::to_stdvec(frame) else { return };
        if channel == Channel::Datagram
            && let Some(datagram) = self.writer.write_datagram(&frame)
        {
            // One that cannot be sent is one more that is lost.
            let _ = self.datagrams_to.map(|address| socket.send_to(&datagram, address));
        } else {
            self.outgoing.extend(self.writer.write_to_stream(&frame));
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        while let Some(mut stream) = self.stream.as_deref().filter(|_| !self.outgoing.is_empty()) {
            match stream.write(self.outgoing.as_slices().0) {
                Ok(written) => drop(self.outgoing.drain(..written)),
                Err(error) if [ErrorKind::WouldBlock, ErrorKind::Interrupted].contains(&error.kind()) => {
                    return;
                }
                Err(_) => break,
            }
        }
        self.outgoing.clear();
    }

    /// Returns the frames that have come whole, each with its size.
    pub fn read_stream(&mut self, now: Instant) -> Result<Vec<(WireFrame, usize)>, Garbled> {
        let Some(stream) = &self.stream else { return Ok(Vec::new()) };
        let before = self.incoming.len();
        match (&**stream).take(MAX_FRAME as u64).read_to_end(&mut self.incoming) {
            Ok(MAX_FRAME) => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => self.stream = None,
        }
        if self.incoming.len() > before {
            self.last_received = now;
        }
        let (mut frames, mut taken) = (Vec::new(), 0);
        while let Some(frame) = self.reader.read_from_stream(&self.incoming[taken..])? {
            taken += frame.1;
            frames.push(frame);
        }
        self.incoming.drain(..taken);
        Ok(frames)
    }

    /// Returns `None` unless it is from the other end of this line.
    pub fn read_datagram(&mut self, bytes: &[u8], from: SocketAddr, now: Instant) -> Option<WireFrame> {
        // With no stream the match cannot end well, so the link is left to fall silent.
        self.stream.as_ref()?;
        let (frame, arrival) = self.reader.read_datagram(bytes)?;
        let is_newest = arrival == Arrival::Newest;
        if is_newest {
            self.last_received = now;
            self.datagrams_to = self.datagrams_to.filter(|_| !self.learns_address).or(Some(from));
        }
        (is_newest || matches!(frame, WireFrame::Message { .. })).then_some(frame)
    }

    pub fn ping_if_due(&mut self, quietest: Option<(Seat, u32)>, socket: &UdpSocket, now: Instant) {
        if self.last_ping.is_some_and(|last| now - last < PING_INTERVAL) {
            return;
        }
        (self.last_ping, self.pings) = (Some(now), self.pings.wrapping_add(1));
        let ping = WireFrame::Ping { sent: self.opened.elapsed().as_micros() as u64, quietest };
        self.send(&ping, Channel::Datagram, socket);
        if self.fastest_channel() == Channel::Stream || self.pings.is_multiple_of(STREAM_PING_EVERY) {
            self.send(&ping, Channel::Stream, socket);
        }
    }

    pub fn take_pong(&mut self, sent: u64, channel: Channel, now: Instant) {
        if channel == Channel::Datagram {
            self.datagram_answered = Some(now);
        }
        if channel == self.fastest_channel() {
            let latest = self.opened.elapsed().saturating_sub(Duration::from_micros(sent));
            // The time is smoothed, but the pings that waited out a stall are forgotten at once.
            let smoothed =
                self.round_trip.filter(|known| *known < latest * 2).map(|known| (known * 3 + latest) / 4);
            self.round_trip = smoothed.or(Some(latest));
        }
    }

    /// Sends what is left, and returns whether the other side has yet to close. To close before it
    /// does could reset the stream, and our last words would be lost.
    pub fn linger(&mut self, now: Instant) -> bool {
        self.flush();
        if let Some(stream) = self.stream.as_ref().filter(|_| self.outgoing.is_empty()) {
            let _ = stream.shutdown(Shutdown::Write);
        }
        self.read_stream(now).is_ok() && self.stream.is_some()
    }
}
