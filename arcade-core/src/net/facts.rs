//! Compares the sizes, fonts and bytes that the players' games learn during a match.
//!
//! Data is compared before it begins. These cannot be, since a skin may differ in all that a game never asks about.

use super::message::Message;
use super::{Lobby, Seat};
use crate::assets::describe_digest;
use crate::play::Run;
use crate::text::{cut, printable};

const FACTS_PER_MESSAGE: usize = 16;
const MAX_KEY_BYTES: usize = 2100;
const MAX_NAME_COLUMNS: usize = 100;

pub fn send(run: &Run, lobby: &Lobby) {
    let mut facts = run.assets.take_fresh_facts();
    // No file has a longer name, so such a fact is the same for all.
    facts.retain(|(key, _)| key.len() <= MAX_KEY_BYTES);
    facts.chunks(FACTS_PER_MESSAGE).for_each(|some| lobby.transport.broadcast(Message::Facts(some.to_vec())));
}

/// Returns why the match cannot go on, if one of another player's facts is different here.
pub fn difference(run: &Run, lobby: &Lobby, from: Seat, facts: &[(String, u64)]) -> Option<String> {
    let (key, _) = facts.iter().take(FACTS_PER_MESSAGE).find(|(key, sum)| run.assets.digest(key) != *sum)?;
    let what = cut(&printable(&describe_digest(key)), MAX_NAME_COLUMNS);
    Some(format!("{} plays with another {what} than {}", lobby.name(from), lobby.name(lobby.seat)))
}
