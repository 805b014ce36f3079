//! What players' arcades say to each other. A change here needs a new `PROTOCOL` in `transport/handshake.rs`.

use super::Seat;
use super::desync::StateDigest;
use super::match_config::MatchConfig;
use crate::store::Profile;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

#[derive(Clone, Serialize, Deserialize)]
pub enum Message {
    /// The host sends this to a guest who has shown the code.
    Offer {
        seat: Seat,
        seed: u64,
        demo: bool,
        config: Box<MatchConfig>,
    },
    /// This is a part of the memory that the next `Offer` or `Start` is about.
    Memory(ByteBuf),
    /// A guest answers with its own config, or with why it cannot play at all.
    Answer {
        name: String,
        ticks: Option<u64>,
        config: Result<Box<MatchConfig>, String>,
    },
    Start(Start),
    /// This is the only message that may be lost. `number` is that of its match.
    Inputs {
        number: u32,
        messages: Vec<ggrs::Message>,
    },
    /// These are the digests of the ticks that have become certain since the last such message.
    Digests(Vec<StateDigest>),
    /// This comes from a game with a protocol of its own.
    Packet(ByteBuf),
    /// The sender's game has reached its end for certain.
    Done,
    /// The sender would play again.
    Rematch,
    /// The host sends this before its `Offer`, so that all begin a rollback match with the same profile.
    Profile(Profile),
    /// These are the digests of sizes, fonts and bytes that the sender's game has just learnt.
    Facts(Vec<(String, u64)>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Start {
    /// This counts the lobby's matches.
    pub number: u32,
    pub seed: u64,
    /// The host has chosen it, so no score is ranked.
    pub is_seed_chosen: bool,
    /// The names are in the order of the seats.
    pub names: Vec<String>,
    /// This is the fewest that any player has asked for.
    pub ticks: Option<u64>,
}

/// This says why a player is gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DisconnectReason {
    Quit,
    Silent,
    /// This is the rest of a sentence about the player.
    Error(String),
}
