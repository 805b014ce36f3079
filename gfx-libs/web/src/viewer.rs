//! One page that has shown the secret.

use crate::controls::Controls;
use crate::flow_control::FlowControl;
use crate::picture::{Canvas, PictureEncoder};
use crate::protocol::{FromPage, Goodbye, Kind, message, status_message};
use crate::socket::Socket;
use arcade_api::Event;
use arcade_api::abi::GuestStatus;
use mio::net::TcpStream;
use std::time::{Duration, Instant};
use tungstenite::Bytes;

const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(400);
/// After so long without a word, the page's keys are released. After the second time, it is dropped.
const RELEASE_TIME: Duration = Duration::from_millis(1500);
const DROP_TIME: Duration = Duration::from_secs(30);
/// A picture that would keep the link busy for longer is sent coarse.
const MAX_PICTURE_TIME: Duration = Duration::from_millis(150);
/// Sound goes on for this long while the link has no room, and then gives way to the picture.
const SOUND_GRACE: Duration = Duration::from_millis(250);

pub struct Viewer {
    pub number: u32,
    pub page: String,
    pub controls: Controls,
    /// The connection is to be closed for this reason.
    pub goodbye: Option<Goodbye>,
    pub status: Option<GuestStatus>,
    socket: Socket,
    flow: FlowControl,
    canvas: Canvas,
    /// A page that is only a pad, or is muted, spares its link and its battery.
    wants_picture: bool,
    wants_sound: bool,
    /// The page has been sent this status.
    told: Option<GuestStatus>,
    /// This is `None` once the keys have been released for silence.
    holds_until: Option<Instant>,
    last_heard: Instant,
    last_sent: Instant,
    last_had_room: Instant,
}

impl Viewer {
    pub fn new(number: u32, page: String, controls: Controls, socket: Socket, now: Instant) -> Self {
        Self {
            number,
            page,
            controls,
            goodbye: None,
            status: None,
            socket,
            flow: FlowControl::new(now),
            canvas: Canvas::default(),
            wants_picture: true,
            wants_sound: true,
            told: None,
            holds_until: Some(now + RELEASE_TIME),
            last_heard: now,
            last_sent: now,
            last_had_room: now,
        }
    }

    pub fn welcome(&mut self, is_returning: bool, now: Instant) {
        self.queue(message(Kind::Welcome, &[is_returning.into()]), now);
        self.socket.flush();
    }

    pub fn read(&mut self, events: &mut Vec<Event>, now: Instant) {
        while self.goodbye.is_none() {
            match self.socket.receive(now) {
                Ok(None) => break,
                Ok(Some(FromPage::Ack(total))) => self.flow.acknowledge(total, now),
                Ok(Some(FromPage::Wants { picture, sound })) => {
                    (self.wants_picture, self.wants_sound) = (picture, sound)
                }
                Ok(Some(input)) => self.controls.follow(input, events, now),
                Err(reason) => self.goodbye = Some(reason),
            }
            (self.last_heard, self.holds_until) = (now, Some(now + RELEASE_TIME));
        }
        if self.socket.is_blocked() {
            self.socket.flush();
        }
    }

    pub fn check_silence(&mut self, events: &mut Vec<Event>, now: Instant) {
        if self.holds_until.take_if(|until| now >= *until).is_some() {
            self.controls.release(events);
        }
        if now >= self.last_heard + DROP_TIME {
            self.goodbye.get_or_insert(Goodbye::Silent);
        }
    }

    /// Sends what is new, as far as the link has room. A picture that is left out is made up for by a later one.
    pub fn send(&mut self, picture: &mut PictureEncoder, sound: Option<&Bytes>, now: Instant) {
        if self.socket.is_blocked() {
            return;
        }
        let has_room = self.flow.has_room();
        if has_room {
            self.last_had_room = now;
        }
        if let Some(status) = self.status.filter(|_| has_room && self.told != self.status) {
            self.told = Some(status);
            self.queue(status_message(status), now);
        }
        if let Some(sound) = sound.filter(|_| self.wants_sound && now < self.last_had_room + SOUND_GRACE) {
            self.queue(sound.clone(), now);
        }
        if has_room
            && self.wants_picture
            && let Some(message) =
                picture.next_message(&mut self.canvas, self.flow.bytes_in(MAX_PICTURE_TIME))
        {
            self.queue(message, now);
        }
        if has_room && now >= self.last_sent + HEARTBEAT_INTERVAL {
            self.queue(message(Kind::Heartbeat, &[]), now);
        }
        if self.last_sent == now {
            self.socket.flush();
        }
    }

    pub fn close(self) -> TcpStream {
        self.socket.close(self.goodbye.unwrap_or(Goodbye::Ended))
    }

    fn queue(&mut self, message: Bytes, now: Instant) {
        self.flow.note_sent(message.len(), now);
        self.socket.queue(message);
        self.last_sent = now;
    }
}
