//! Whose each pad is in one game: the host's or a guest's.

use super::roster::Roster;
use crate::compose::PlayerNames;
use crate::input::BoundEvent;
use arcade_api::abi::MAX_PLAYERS;

#[derive(Default)]
pub struct Seating {
    /// Nobody has a name unless a guest plays, since anyone may sit at the host's keyboard.
    pub names: PlayerNames,
    /// This says for each of the game's pads whether a guest has it.
    lent: Vec<bool>,
}

impl Seating {
    /// A game for one player is the host's alone, whatever pads the guests have.
    pub fn new(roster: &Roster, players: u32, host: &str) -> Self {
        let (mut names, mut lent) = (PlayerNames::default(), vec![false; MAX_PLAYERS.min(players as usize)]);
        for guest in roster.players().filter(|guest| players > 1 && guest.pad < players as usize) {
            names.0[0].get_or_insert_with(|| host.to_owned());
            (names.0[guest.pad], lent[guest.pad]) = (Some(guest.name.to_owned()), true);
        }
        Self { names, lent }
    }

    /// Returns the name for the score, which all players share, if a guest is among them.
    pub fn team(&self) -> Option<String> {
        (!self.names.is_empty())
            .then(|| Vec::from_iter(self.names.0.iter().flatten().map(|name| &**name)).join(" & "))
    }

    pub fn is_lent(&self, pad: usize) -> bool {
        self.lent.get(pad) == Some(&true)
    }

    pub fn has_only_guests(&self) -> bool {
        self.lent.iter().all(|is_lent| *is_lent)
    }

    /// Returns whether this is an event of a gamepad whose player is a guest in this game.
    pub fn is_for_lent_pad(&self, bound: &BoundEvent) -> bool {
        bound.event.is_gamepad() && self.is_lent((bound.event.device as usize).wrapping_sub(1))
    }

    /// Returns what is left of the host's event, which must not work a guest's pad.
    pub fn for_host(&self, bound: BoundEvent) -> Option<BoundEvent> {
        let is_dropped = self.is_for_lent_pad(&bound) || bound.event.is_pointer() && self.is_lent(0);
        let button = bound.button.filter(|(pad, _)| !self.is_lent(*pad));
        (!is_dropped).then_some(BoundEvent { button, ..bound })
    }
}
