//! All the lines of one arcade: who is on each, where a message goes, and who has fallen silent.

use super::door::{Door, Visit};
use super::link::{Link, Way};
use super::wire::{Frame, MAX_DATAGRAM};
use crate::net::message::{Message, Parting};
use crate::net::{HOST, Seat};
use crate::platform::Watched;
use anyhow::{Error, Result};
use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Of silence, until a player counts as absent, and then as gone.
const ABSENT_AFTER: Duration = Duration::from_secs(1);
const GONE_AFTER: Duration = Duration::from_secs(11);
/// A flood of junk must leave time for the rest.
const DATAGRAMS_AT_ONCE: usize = 256;
/// Of what waits to be sent on one line, and of what waits to be taken as news.
const MAX_WAITING_BYTES: usize = 64 << 20;

pub enum News {
    /// Somebody has shown the host the code.
    Arrived(Seat),
    WrongCode(IpAddr),
    /// Why we, as a guest, were not let in.
    TurnedAway(Error),
    Post(Seat, Message),
    Gone(Seat, Parting),
}

#[derive(Clone, Copy)]
pub struct Absence {
    pub seat: Seat,
    /// Until the player counts as gone.
    time_left: Duration,
}

impl Absence {
    pub fn seconds_left(self) -> u32 {
        self.time_left.as_secs_f32().ceil() as u32
    }
}

#[derive(Default)]
pub struct Switchboard {
    /// None until a guest has been let in.
    datagrams: Option<Arc<UdpSocket>>,
    /// The host's.
    door: Option<Door>,
    /// How many the host fills.
    seats: usize,
    links: BTreeMap<Seat, Link>,
    /// Those that we have ended, each with the time that it has to close by.
    lingering: Vec<(Link, Instant)>,
    /// As the host has told us: its quietest other guest, and since when.
    quietest: Option<(Seat, Duration)>,
    /// Each with its size.
    news: VecDeque<(News, usize)>,
    news_bytes: usize,
    closed: bool,
}

impl Switchboard {
    pub fn open_as_host(&mut self, door: Door, datagrams: UdpSocket, seats: usize) {
        (self.door, self.seats) = (Some(door), seats);
        self.adopt(datagrams);
    }

    pub fn open_as_guest(&mut self, admitted: Result<(Link, UdpSocket)>) {
        match admitted {
            Ok((link, datagrams)) => {
                self.adopt(datagrams);
                self.links.insert(HOST, link);
                if self.closed {
                    self.dismiss(HOST);
                }
            }
            Err(reason) => self.report(News::TurnedAway(reason), 0),
        }
    }

    fn adopt(&mut self, datagrams: UdpSocket) {
        self.datagrams = datagrams.set_nonblocking(true).ok().map(|()| datagrams.into());
    }

    /// With no seat, to everybody else.
    pub fn post(&mut self, to: Option<Seat>, message: Message) {
        // The host writes a guest's seat in for it.
        self.pass_on(&Frame::Post { from: HOST, to, message }, None);
    }

    pub fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    pub fn take_news(&mut self) -> Option<News> {
        let (news, size) = self.news.pop_front()?;
        self.news_bytes -= size;
        Some(news)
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

    pub fn dismiss(&mut self, seat: Seat) {
        self.end_line(seat, Parting::Quit, Instant::now() + ABSENT_AFTER);
    }

    pub fn admit_no_more(&mut self) {
        self.seats = 0;
    }

    /// Returns whether any socket was open.
    pub fn close(&mut self, parting: Parting, deadline: Instant) -> bool {
        self.links.retain(|_, link| link.heard.elapsed() < GONE_AFTER / 2);
        while let Some(seat) = self.links.keys().next().copied() {
            self.end_line(seat, parting.clone(), deadline);
        }
        (self.closed, self.door) = (true, None);
        self.datagrams.is_some()
    }

    pub fn sockets(&self) -> Vec<Watched> {
        let links = self.links.values().chain(self.lingering.iter().map(|(link, _)| link));
        let datagrams = self.datagrams.clone().map(|socket| socket as Watched);
        links
            .filter_map(Link::socket)
            .chain(self.door.iter().flat_map(Door::sockets))
            .chain(datagrams)
            .collect()
    }

    /// Does all that can be done without waiting. Returns whether there will be more.
    pub fn serve(&mut self, now: Instant) -> bool {
        let Some(socket) = self.datagrams.clone() else { return false };
        self.answer_the_door(now);
        self.read_datagrams(&socket, now);
        for seat in self.links.keys().copied().collect::<Vec<_>>() {
            if let Err(parting) = self.serve_line(seat, &socket, now) {
                self.lose(seat, parting);
            }
        }
        self.lingering.retain_mut(|(link, deadline)| link.linger(now) && now < *deadline);
        if self.closed && self.lingering.is_empty() {
            self.datagrams = None;
        }
        self.datagrams.is_some()
    }

    fn answer_the_door(&mut self, now: Instant) {
        let free = (HOST + 1..self.seats).find(|seat| !self.links.contains_key(seat));
        match (self.door.as_mut().and_then(|door| door.serve(free.is_some(), now)), free) {
            (Some(Visit::Admitted(link)), Some(seat)) => {
                self.links.insert(seat, *link);
                self.report(News::Arrived(seat), 0);
            }
            // Nobody need hear of each, once the seats are taken.
            (Some(Visit::WrongCode(address)), Some(_)) => self.report(News::WrongCode(address), 0),
            _ => {}
        }
    }

    fn read_datagrams(&mut self, socket: &UdpSocket, now: Instant) {
        let mut buffer = [0; MAX_DATAGRAM];
        for _ in 0..DATAGRAMS_AT_ONCE {
            let Ok((size, from)) = socket.recv_from(&mut buffer) else { return };
            let read = |(seat, link): (&Seat, &mut Link)| {
                Some((*seat, link.read_datagram(&buffer[..size], from, now)?))
            };
            if let Some((seat, frame)) = self.links.iter_mut().find_map(read) {
                self.receive(seat, (frame, size), Way::Datagram, socket, now);
            }
        }
    }

    fn serve_line(&mut self, seat: Seat, socket: &UdpSocket, now: Instant) -> Result<(), Parting> {
        let trouble = |what: &str| Parting::Trouble(what.to_owned());
        let quietest = self.quietest_link().filter(|(quiet, _)| *quiet != seat && self.door.is_some());
        let Some(link) = self.links.get_mut(&seat) else { return Ok(()) };
        link.flush();
        link.ping_if_due(quietest.map(|(seat, silence)| (seat, silence.as_millis() as u32)), socket, now);
        let frames = link.read_stream(now).map_err(|_| trouble("sent something garbled"))?;
        if now - link.heard > GONE_AFTER {
            return Err(Parting::Silent);
        }
        if link.backlog() > MAX_WAITING_BYTES {
            return Err(trouble("cannot take in all that the game sends"));
        }
        if self.news_bytes > MAX_WAITING_BYTES {
            return Err(trouble("sends more than the game can take in"));
        }
        frames.into_iter().for_each(|frame| self.receive(seat, frame, Way::Stream, socket, now));
        Ok(())
    }

    fn receive(
        &mut self,
        line: Seat,
        (frame, size): (Frame, usize),
        way: Way,
        socket: &UdpSocket,
        now: Instant,
    ) {
        let Some(link) = self.links.get_mut(&line) else { return };
        match frame {
            Frame::Ping { sent, quietest } => {
                link.send(&Frame::Pong { sent }, way, socket);
                if line == HOST {
                    self.quietest = quietest.map(|(seat, ms)| (seat, Duration::from_millis(ms.into())));
                }
            }
            Frame::Pong { sent } => link.take_pong(sent, way, now),
            Frame::Gone { seat, parting } if line == HOST && seat != HOST => {
                self.report(News::Gone(seat, parting), size);
            }
            Frame::Gone { parting, .. } => self.lose(line, parting),
            Frame::Post { from, message, .. } if line == HOST => self.report(News::Post(from, message), size),
            Frame::Post { to, message, .. } => {
                if to.is_none_or(|to| to == HOST) {
                    self.report(News::Post(line, message.clone()), size);
                }
                self.pass_on(&Frame::Post { from: line, to, message }, Some(line));
            }
        }
    }

    /// Sends `frame` down each line that leads to whom it is for, but not back where it came from.
    fn pass_on(&mut self, frame: &Frame, came_from: Option<Seat>) {
        let Some(socket) = &self.datagrams else { return };
        for (seat, link) in self.links.iter_mut().filter(|(seat, _)| Some(**seat) != came_from) {
            match frame {
                Frame::Post { to: Some(to), .. } if to != seat && *seat != HOST => {}
                Frame::Post { message: Message::Inputs { .. }, .. } => {
                    link.send(frame, link.quickest(), socket)
                }
                _ => link.send(frame, Way::Stream, socket),
            }
        }
    }

    fn lose(&mut self, seat: Seat, parting: Parting) {
        self.links.remove(&seat);
        self.pass_on(&Frame::Gone { seat, parting: parting.clone() }, None);
        self.report(News::Gone(seat, parting), 0);
    }

    fn end_line(&mut self, seat: Seat, parting: Parting, deadline: Instant) {
        if let (Some(mut link), Some(socket)) = (self.links.remove(&seat), &self.datagrams) {
            link.send(&Frame::Gone { seat: HOST, parting }, Way::Stream, socket);
            self.lingering.push((link, deadline));
        }
    }

    fn quietest_link(&self) -> Option<(Seat, Duration)> {
        self.links.iter().map(|(seat, link)| (*seat, link.heard.elapsed())).max_by_key(|quiet| quiet.1)
    }

    fn report(&mut self, news: News, size: usize) {
        let size = size + size_of::<News>();
        self.news_bytes += size;
        self.news.push_back((news, size));
    }
}
