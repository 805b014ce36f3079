//! What a game's instance pointer points to.

use crate::{Input, Packet, abi};

pub(super) struct Instance<G> {
    pub game: G,
    /// The last tick's input, which is kept so that its list of events is allocated once.
    pub input: Input,
    /// The last saved state or memory, which the core may read until its next call.
    pub saved: Vec<u8>,
    pub outbox: Outbox,
    /// The openers that the core was last given, which point into the game.
    pub openers: Vec<abi::Opener>,
}

/// The packets that the core was last given, which it may read until its next call.
#[derive(Default)]
pub(super) struct Outbox {
    pub packets: Vec<Packet>,
    pub raw: Vec<abi::Packet>,
}
