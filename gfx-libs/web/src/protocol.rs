//! What the page and the lib say to each other. `page/protocol.js` is the other half.
//!
//! The page sends JSON. The lib sends binary messages, whose first byte is their kind. Numbers are little-endian.

use arcade_api::abi::{GuestFlags, GuestStatus};
use serde::Deserialize;
use tungstenite::Bytes;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Owner,
    Guest,
}

#[repr(u8)]
pub enum Kind {
    /// One byte follows, which is 1 if an owner's page has been here before.
    Welcome = 0,
    Picture = 1,
    Sound = 2,
    /// A guest's player number and flags follow, as one byte each.
    Status = 3,
    /// It has no content, and shows that the connection is alive.
    Heartbeat = 4,
}

/// This is the page's first message, and nothing is sent to the page before it.
#[derive(Deserialize)]
pub struct Hello {
    pub secret: String,
    #[serde(default)]
    pub name: String,
    /// A tab makes this up as it joins. With it, a new connection takes over from the one before.
    #[serde(default)]
    pub page: String,
    /// The owner has asked for this page to take the place of one that is in use.
    #[serde(default)]
    pub insists: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FromPage {
    /// The page has dealt with this many messages in all.
    Ack(u64),
    Wants {
        picture: bool,
        sound: bool,
    },
    Pad(PadState),
    Unplug(usize),
    WantsPad(bool),
    /// The fields are an event's kind, code, flags, x and y.
    Event(u32, u32, u32, i32, i32),
    Text(String),
    Paste(String),
}

#[derive(Clone, Copy, Default, Deserialize)]
pub struct PadState {
    pub device: usize,
    /// Each `GamepadButton` that is down has its bit set.
    pub buttons: u16,
    /// These are in the order of `GamepadAxis`.
    pub axes: [(i16, i16); 4],
}

/// These are the codes with which the lib closes a connection. The page tries again only after `Silent`.
#[derive(Clone, Copy)]
#[repr(u16)]
pub enum Goodbye {
    WrongSecret = 4001,
    Ended = 4002,
    /// Another page has this one's place.
    Replaced = 4003,
    Full = 4004,
    /// The page has sent too much, or something that no page sends.
    Unruly = 4005,
    Silent = 4006,
}

pub fn message(kind: Kind, content: &[u8]) -> Bytes {
    [&[kind as u8], content].concat().into()
}

pub fn status_message(GuestStatus { player, flags: GuestFlags(flags), .. }: GuestStatus) -> Bytes {
    message(Kind::Status, &[player as u8, flags as u8])
}
