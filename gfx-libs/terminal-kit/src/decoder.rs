//! Turns the terminal's bytes into events and replies.

use crate::keys::KeyTranslator;
use crate::local_keyboard::LocalKeyboard;
use crate::mouse;
use crate::tokenizer::{Token, Tokenizer};
use arcade_api::{Event, EventKind, Result};
use std::os::fd::BorrowedFd;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

pub enum Message {
    Event(Event),
    /// The terminal has answered a query about its palette or kitty's graphics.
    Reply(String),
    /// The terminal has said what it is, and so has read all that was written before that question.
    Attributes,
    /// This only ends a wait.
    Wake,
}

pub struct Decoder {
    tokenizer: Tokenizer,
    /// The bytes that the tokenizer holds back are flushed at this time.
    flush_time: Option<Instant>,
    keys: KeyTranslator,
    connecting: Receiver<LocalKeyboard>,
    local: Option<LocalKeyboard>,
}

impl Decoder {
    pub fn new() -> Self {
        let (tokenizer, keys) = Default::default();
        Self { tokenizer, flush_time: None, keys, connecting: LocalKeyboard::connect(), local: None }
    }

    /// Returns how long to wait for bytes before [`Decoder::decode`] is called with none.
    pub fn timeout(&self, now: Instant) -> Option<Duration> {
        let until_flush = self.flush_time.map(|time| time.saturating_duration_since(now));
        until_flush.into_iter().chain(self.local.as_ref().and_then(LocalKeyboard::timeout)).min()
    }

    pub fn has_kitty_keyboard(&self) -> bool {
        self.keys.has_protocol()
    }

    /// Returns a socket that becomes readable when there is news besides the terminal's.
    pub fn socket(&self) -> Option<BorrowedFd<'_>> {
        self.local.as_ref().map(LocalKeyboard::socket)
    }

    pub fn decode(&mut self, bytes: &[u8], now: Instant) -> Vec<Message> {
        let mut tokens = self.tokenizer.push(bytes);
        if !bytes.is_empty() {
            self.flush_time = self.tokenizer.timeout().map(|timeout| now + timeout);
        } else if self.flush_time.take_if(|time| *time <= now).is_some() {
            tokens = self.tokenizer.flush();
        }
        self.local = self.local.take().or_else(|| self.connecting.try_recv().ok());
        let mut messages = Vec::new();
        for token in tokens {
            match &token {
                Token::Reply(reply) => messages.push(Message::Reply(reply.clone())),
                Token::Csi(parameters, b'c') if parameters.0.starts_with('?') => {
                    messages.push(Message::Attributes)
                }
                _ => {}
            }
            for event in mouse::translate(&token).into_iter().chain(self.keys.translate(&token)) {
                if (event.kind, event.code) == (EventKind::FOCUS, 0) {
                    self.keys.forget_held_keys();
                }
                messages.extend(self.ask_local(|local| local.refine(event, now), Some(event)));
            }
        }
        messages.extend(self.ask_local(|local| local.poll(now), None));
        messages
    }

    /// Gives `otherwise` where there is no local keyboard. One that fails lets go of its keys, and is asked no more.
    fn ask_local(
        &mut self,
        ask: impl FnOnce(&mut LocalKeyboard) -> Result<Vec<Event>>,
        otherwise: Option<Event>,
    ) -> impl Iterator<Item = Message> {
        let events = self.local.as_mut().and_then(|local| ask(local).ok()).unwrap_or_else(|| {
            let releases = self.local.take().map(LocalKeyboard::close).unwrap_or_default();
            releases.into_iter().chain(otherwise).collect()
        });
        events.into_iter().map(Message::Event)
    }
}
