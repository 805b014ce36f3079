//! Turns the terminal's bytes into events and replies.

use crate::keys::KeyTranslator;
use crate::mouse;
use crate::tokenizer::{Token, Tokenizer};
use arcade_api::{Event, EventKind};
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

#[derive(Default)]
pub struct Decoder {
    tokenizer: Tokenizer,
    /// The bytes that the tokenizer holds back are flushed at this time.
    flush_time: Option<Instant>,
    keys: KeyTranslator,
}

impl Decoder {
    /// Returns how long to wait for bytes before [`Decoder::decode`] is called with none.
    pub fn timeout(&self, now: Instant) -> Option<Duration> {
        self.flush_time.map(|time| time.saturating_duration_since(now))
    }

    pub fn has_kitty_keyboard(&self) -> bool {
        self.keys.has_protocol()
    }

    pub fn decode(&mut self, bytes: &[u8], now: Instant) -> Vec<Message> {
        let mut tokens = self.tokenizer.push(bytes);
        if !bytes.is_empty() {
            self.flush_time = self.tokenizer.timeout().map(|timeout| now + timeout);
        } else if self.flush_time.take_if(|time| *time <= now).is_some() {
            tokens = self.tokenizer.flush();
        }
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
                messages.push(Message::Event(event));
            }
        }
        messages
    }
}
