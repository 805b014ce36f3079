//! All the links of one arcade: who is on each, where a message goes, and who has fallen silent.

use super::link::Link;
use super::listener::{Admission, Listener};
use super::pending_guest::Refusal;
use super::session::Channel;
use super::wire::{MAX_DATAGRAM, WireFrame};
use crate::net::message::{DisconnectReason, Message};
use crate::net::{HOST, Seat};
use crate::platform::Watched;
use anyhow::{Error, Result};
use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A silent player counts as absent after the first of these times, and as gone after the second.
const ABSENT_AFTER: Duration = Duration::from_secs(1);
const GONE_AFTER: Duration = Duration::from_secs(11);
/// A flood of junk must leave time for the rest.
const DATAGRAMS_AT_ONCE: usize = 256;
/// This limits what waits to be sent on one link, and what waits to be taken as events.
const MAX_WAITING_BYTES: usize = 64 << 20;

pub enum NetEvent {
    /// Somebody has shown the host the code.
    Joined(Seat),
    /// The host has not let this caller in.
    Refused(IpAddr, Refusal),
    /// We were not let in as a guest, for this reason.
    Rejected(Error),
    Message(Seat, Message),
    Left(Seat, DisconnectReason),
}

#[derive(Clone, Copy)]
pub struct Absence {
    pub seat: Seat,
    /// The player counts as gone after this time.
    time_left: Duration,
}

impl Absence {
    pub fn seconds_left(self) -> u32 {
        self.time_left.as_secs_f32().ceil() as u32
    }
}

#[derive(Default)]
pub struct Router {
    /// A guest has no socket until it has been let in.
    datagrams: Option<Arc<UdpSocket>>,
    /// Only the host has this.
    listener: Option<Listener>,
    /// The host fills this many seats.
    seats: usize,
    links: BTreeMap<Seat, Link>,
    /// We have ended these links, and each has until its time to close.
    lingering: Vec<(Link, Instant)>,
    /// The host has named this guest as its quietest other one, and said for how long.
    quietest: Option<(Seat, Duration)>,
    /// Each event has its size.
    events: VecDeque<(NetEvent, usize)>,
    event_bytes: usize,
    closed: bool,
}

impl Router {
    pub fn open_as_host(&mut self, listener: Listener, datagrams: UdpSocket, seats: usize) {
        (self.listener, self.seats) = (Some(listener), seats);
        self.adopt(datagrams);
    }

    pub fn open_as_guest(&mut self, admitted: Result<(Link, UdpSocket)>) {
        match admitted {
            Ok((link, datagrams)) => {
                self.adopt(datagrams);
                self.links.insert(HOST, link);
                if self.closed {
                    self.kick(HOST);
                }
            }
            Err(reason) => self.report(NetEvent::Rejected(reason), 0),
        }
    }

    fn adopt(&mut self, datagrams: UdpSocket) {
        self.datagrams = datagrams.set_nonblocking(true).ok().map(|()| datagrams.into());
    }

    /// With no seat, the message goes to everybody else.
    pub fn send(&mut self, to: Option<Seat>, message: Message) {
        // The host writes a guest's seat in for it.
        self.forward(&WireFrame::Message { from: HOST, to, message }, None);
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn next_event(&mut self) -> Option<NetEvent> {
        let (events, size) = self.events.pop_front()?;
        self.event_bytes -= size;
        Some(events)
    }

    pub fn backlog(&self) -> usize {
        self.links.values().map(Link::backlog).max().unwrap_or(0)
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.links.values().filter_map(|link| link.round_trip).max()
    }

    pub fn absence(&self) -> Option<Absence> {
        let (seat, silence) =
            self.quietest_link().into_iter().chain(self.quietest).max_by_key(|quiet| quiet.1)?;
        (silence > ABSENT_AFTER).then(|| Absence { seat, time_left: GONE_AFTER.saturating_sub(silence) })
    }

    pub fn kick(&mut self, seat: Seat) {
        self.close_link(seat, DisconnectReason::Quit, Instant::now() + ABSENT_AFTER);
    }

    pub fn stop_admitting(&mut self) {
        self.seats = 0;
    }

    /// Returns whether any socket was open.
    pub fn close(&mut self, disconnect_reason: DisconnectReason, deadline: Instant) -> bool {
        self.links.retain(|_, link| link.last_received.elapsed() < GONE_AFTER / 2);
        while let Some(seat) = self.links.keys().next().copied() {
            self.close_link(seat, disconnect_reason.clone(), deadline);
        }
        (self.closed, self.listener) = (true, None);
        self.datagrams.is_some()
    }

    pub fn sockets(&self) -> Vec<Watched> {
        let links = self.links.values().chain(self.lingering.iter().map(|(link, _)| link));
        let datagrams = self.datagrams.clone().map(|socket| socket as Watched);
        links
            .filter_map(Link::socket)
            .chain(self.listener.iter().flat_map(Listener::sockets))
            .chain(datagrams)
            .collect()
    }

    /// Does all that can be done without waiting. Returns whether there will be more.
    pub fn serve(&mut self, now: Instant) -> bool {
        let Some(socket) = self.datagrams.clone() else { return false };
        self.admit_guests(now);
        self.read_datagrams(&socket, now);
        for seat in self.links.keys().copied().collect::<Vec<_>>() {
            if let Err(disconnect_reason) = self.serve_link(seat, &socket, now) {
                self.lose(seat, disconnect_reason);
            }
        }
        self.lingering.retain_mut(|(link, deadline)| link.linger(now) && now < *deadline);
        if self.closed && self.lingering.is_empty() {
            self.datagrams = None;
        }
        self.datagrams.is_some()
    }

    fn admit_guests(&mut self, now: Instant) {
        let Some(listener) = &mut self.listener else { return };
        let mut free: VecDeque<_> =
            (HOST + 1..self.seats).filter(|seat| !self.links.contains_key(seat)).collect();
        for admission in listener.serve(free.len(), now) {
            // Nobody need hear of each refusal, once the seats are taken.
            let Some(&seat) = free.front() else { return };
            match admission {
                Admission::Admitted(link) => {
                    free.pop_front();
                    self.links.insert(seat, *link);
                    self.report(NetEvent::Joined(seat), 0);
                }
                Admission::Refused(address, refusal) => self.report(NetEvent::Refused(address, refusal), 0),
            }
        }
    }

    fn read_datagrams(&mut self, socket: &UdpSocket, now: Instant) {
        let mut buffer = [0; MAX_DATAGRAM];
        for _ in 0..DATAGRAMS_AT_ONCE {
            let (size, from) = match socket.recv_from(&mut buffer) {
                Ok(received) => received,
                Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => return,
                // Windows reports here a datagram that was too long, or one of ours that did not arrive.
                Err(_) => continue,
            };
            let read = |(seat, link): (&Seat, &mut Link)| {
                Some((*seat, link.read_datagram(&buffer[..size], from, now)?))
            };
            if let Some((seat, frame)) = self.links.iter_mut().find_map(read) {
                self.receive(seat, (frame, size), Channel::Datagram, socket, now);
            }
        }
    }

    fn serve_link(&mut self, seat: Seat, socket: &UdpSocket, now: Instant) -> Result<(), DisconnectReason> {
        let trouble = |what: &str| DisconnectReason::Error(what.to_owned());
        let quietest = self.quietest_link().filter(|(quiet, _)| *quiet != seat && self.listener.is_some());
        let Some(link) = self.links.get_mut(&seat) else { return Ok(()) };
        link.flush();
        link.ping_if_due(quietest.map(|(seat, silence)| (seat, silence.as_millis() as u32)), socket, now);
        let frames = link.read_stream(now).map_err(|_| trouble("sent something garbled"))?;
        if now - link.last_received > GONE_AFTER {
            return Err(DisconnectReason::Silent);
        }
        if link.backlog() > MAX_WAITING_BYTES {
            return Err(trouble("cannot take in all that the game sends"));
        }
        if self.event_bytes > MAX_WAITING_BYTES {
            return Err(trouble("sends more than the game can take in"));
        }
        frames.into_iter().for_each(|frame| self.receive(seat, frame, Channel::Stream, socket, now));
        Ok(())
    }

    fn receive(
        &mut self,
        sender: Seat,
        (frame, size): (WireFrame, usize),
        channel: Channel,
        socket: &UdpSocket,
        now: Instant,
    ) {
        let Some(link) = self.links.get_mut(&sender) else { return };
        match frame {
            WireFrame::Ping { sent, quietest } => {
                link.send(&WireFrame::Pong { sent }, channel, socket);
                if sender == HOST {
                    self.quietest = quietest.map(|(seat, ms)| (seat, Duration::from_millis(ms.into())));
                }
            }
            WireFrame::Pong { sent } => link.take_pong(sent, channel, now),
            WireFrame::Left { seat, disconnect_reason } if sender == HOST && seat != HOST => {
                self.report(NetEvent::Left(seat, disconnect_reason), size);
            }
            WireFrame::Left { disconnect_reason, .. } => self.lose(sender, disconnect_reason),
            WireFrame::Message { from, message, .. } if sender == HOST => {
                self.report(NetEvent::Message(from, message), size)
            }
            WireFrame::Message { to, message, .. } => {
                if to.is_none_or(|to| to == HOST) {
                    self.report(NetEvent::Message(sender, message.clone()), size);
                }
                self.forward(&WireFrame::Message { from: sender, to, message }, Some(sender));
            }
        }
    }

    /// Sends `frame` down each link that leads to whom it is for, but not back where it came from.
    fn forward(&mut self, frame: &WireFrame, came_from: Option<Seat>) {
        let Some(socket) = &self.datagrams else { return };
        for (seat, link) in self.links.iter_mut().filter(|(seat, _)| Some(**seat) != came_from) {
            match frame {
                WireFrame::Message { to: Some(to), .. } if to != seat && *seat != HOST => {}
                WireFrame::Message { message: Message::Inputs { .. }, .. } => {
                    link.send(frame, link.fastest_channel(), socket)
                }
                _ => link.send(frame, Channel::Stream, socket),
            }
        }
    }

    fn lose(&mut self, seat: Seat, disconnect_reason: DisconnectReason) {
        self.links.remove(&seat);
        self.forward(&WireFrame::Left { seat, disconnect_reason: disconnect_reason.clone() }, None);
        self.report(NetEvent::Left(seat, disconnect_reason), 0);
    }

    fn close_link(&mut self, seat: Seat, disconnect_reason: DisconnectReason, deadline: Instant) {
        if let (Some(mut link), Some(socket)) = (self.links.remove(&seat), &self.datagrams) {
            link.send(&WireFrame::Left { seat: HOST, disconnect_reason }, Channel::Stream, socket);
            self.lingering.push((link, deadline));
        }
    }

    fn quietest_link(&self) -> Option<(Seat, Duration)> {
        self.links
            .iter()
            .map(|(seat, link)| (*seat, link.last_received.elapsed()))
            .max_by_key(|quiet| quiet.1)
    }

    fn report(&mut self, events: NetEvent, size: usize) {
        let size = size + size_of::<NetEvent>();
        self.event_bytes += size;
        self.events.push_back((events, size));
    }
}
