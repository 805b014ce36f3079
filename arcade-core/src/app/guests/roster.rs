//! Who the guests are, and which of them have pads or ask for one.

use crate::input::{BoundEvent, GuestPad};
use crate::text::{columns, composed, cut, printable, shortened};
use crate::ui::dialogs::GuestWithPad;
use arcade_api::Event;
use arcade_api::abi::{GuestFlags, GuestStatus};
use std::time::{Duration, Instant};

/// The lib has a limit of its own. This one holds for a lib that has none.
const MAX_GUESTS: usize = 256;
const MAX_NAME_COLUMNS: usize = 16;
/// Accents take no cell of their own.
const MAX_NAME_BYTES: usize = 8 * MAX_NAME_COLUMNS;
/// A guest who is refused cannot ask again for this long.
const REFUSAL_TIME: Duration = Duration::from_secs(10);
/// A request that has waited behind another takes no answer until the keys have been still for this long.
const ANSWER_GAP: Duration = Duration::from_millis(600);

enum Standing {
    Watching,
    Asking { since: Instant },
    Refused { at: Option<Instant> },
    Playing(Box<GuestPad>),
}

struct Guest {
    number: u32,
    name: String,
    standing: Standing,
    /// The lib has been given this status.
    told: Option<GuestStatus>,
}

impl Guest {
    fn pad(&self) -> Option<&GuestPad> {
        if let Standing::Playing(pad) = &self.standing { Some(pad) } else { None }
    }

    fn with_pad(&self, pad: usize) -> GuestWithPad<'_> {
        GuestWithPad { number: self.number, name: &self.name, pad }
    }
}

#[derive(Default)]
pub struct Roster {
    guests: Vec<Guest>,
    /// Guests may ask for the pads below this number.
    pad_count: usize,
    /// The host last pressed an answer's key at this time.
    last_answer: Option<Instant>,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.guests.len()
    }

    pub fn is_empty(&self) -> bool {
        self.guests.is_empty()
    }

    pub fn numbers(&self) -> Vec<u32> {
        self.guests.iter().map(|guest| guest.number).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.guests.iter().map(|guest| &*guest.name)
    }

    pub fn players(&self) -> impl Iterator<Item = GuestWithPad<'_>> {
        self.guests.iter().filter_map(|guest| Some(guest.with_pad(guest.pad()?.player)))
    }

    /// Returns the oldest request, with the pad that it would get.
    pub fn request(&self) -> Option<GuestWithPad<'_>> {
        let asking = self.guests.iter().filter_map(|guest| match guest.standing {
            Standing::Asking { since } => Some((since, guest)),
            _ => None,
        });
        Some(asking.min_by_key(|(since, _)| *since)?.1.with_pad(self.free_pad()?))
    }

    /// Returns whether an answer's key is meant for the request that shows, and is no bounce of the answer before.
    pub fn takes_answer(&mut self, now: Instant) -> bool {
        let Some(last) = self.last_answer.replace(now) else { return true };
        let has_waited =
            |guest: &Guest| matches!(guest.standing, Standing::Asking { since } if since <= last);
        now >= last + ANSWER_GAP || !self.guests.iter().any(has_waited)
    }

    /// Returns the name as it is shown, which is neither the `host`'s nor another guest's.
    pub fn join(&mut self, number: u32, name: &str, host: &str) -> Option<&str> {
        if self.guests.len() >= MAX_GUESTS || self.numbers().contains(&number) {
            return None;
        }
        let name = printable(&shortened(&composed(name.into()), MAX_NAME_BYTES));
        let name = cut(&Vec::from_iter(name.split_whitespace()).join(" "), MAX_NAME_COLUMNS);
        let name = if columns(name.trim()) == 0 { "Guest" } else { &name };
        let is_free = |name: &String| {
            self.names().chain([host]).all(|other| other.to_lowercase() != name.to_lowercase())
        };
        let name = [name.to_owned()]
            .into_iter()
            .chain((2..).map(|count| format!("{name} {count}")))
            .find(is_free)?;
        self.guests.push(Guest { number, name, standing: Standing::Watching, told: None });
        self.guests.last().map(|guest| &*guest.name)
    }

    /// Returns the guest's name, and the pad that they had.
    pub fn leave(&mut self, number: u32) -> Option<(String, Option<usize>)> {
        let guest = self.guests.extract_if(.., |guest| guest.number == number).next()?;
        let pad = guest.pad().map(|pad| pad.player);
        Some((guest.name, pad))
    }

    /// Does nothing unless the guest only watches, and a pad is free.
    pub fn ask(&mut self, number: u32, now: Instant) {
        let is_free = self.free_pad().is_some();
        if let Some(guest) =
            self.find(number).filter(|guest| is_free && matches!(guest.standing, Standing::Watching))
        {
            guest.standing = Standing::Asking { since: now };
        }
    }

    /// Returns `None` if the guest no longer asks, or no pad is free.
    pub fn give_pad(&mut self, number: u32, dead_zone: u32) -> Option<GuestWithPad<'_>> {
        let pad = self.free_pad()?;
        let guest = self.find(number).filter(|guest| matches!(guest.standing, Standing::Asking { .. }))?;
        guest.standing = Standing::Playing(Box::new(GuestPad::new(pad, dead_zone)));
        Some(guest.with_pad(pad))
    }

    /// Ends a request or takes a pad away, and returns that pad.
    pub fn end_turn(&mut self, number: u32, is_hosts_wish: bool) -> Option<GuestWithPad<'_>> {
        let guest = self.find(number).filter(|guest| !matches!(guest.standing, Standing::Refused { .. }))?;
        let pad = guest.pad().map(|pad| pad.player);
        guest.standing = if is_hosts_wish { Standing::Refused { at: None } } else { Standing::Watching };
        Some(guest.with_pad(pad?))
    }

    /// Takes a guest's event, which counts only if they have a pad.
    pub fn bind(&mut self, event: Event, has_a_on_the_right: bool) -> Vec<BoundEvent> {
        match self.find(event.device).map(|guest| &mut guest.standing) {
            Some(Standing::Playing(pad)) => pad.bind(event, has_a_on_the_right),
            _ => Vec::new(),
        }
    }

    /// Returns the events that press all that the guests hold.
    pub fn held(&self, has_a_on_the_right: bool) -> impl Iterator<Item = BoundEvent> {
        self.guests.iter().filter_map(Guest::pad).flat_map(move |pad| pad.held(has_a_on_the_right))
    }

    /// Catches up with the time and with the game's number of pads. Returns the statuses that have changed.
    pub fn update(&mut self, pad_count: usize, now: Instant) -> Vec<(u32, GuestStatus)> {
        self.pad_count = pad_count;
        let is_free = self.free_pad().is_some();
        let change = |guest: &mut Guest| {
            let is_over = match &mut guest.standing {
                Standing::Asking { .. } => !is_free,
                Standing::Refused { at } => now >= *at.get_or_insert(now) + REFUSAL_TIME,
                Standing::Watching | Standing::Playing(_) => false,
            };
            if is_over {
                guest.standing = Standing::Watching;
            }
            let (player, flags) = match &guest.standing {
                Standing::Watching => (0, GuestFlags::MAY_ASK.when(is_free)),
                Standing::Asking { .. } => (0, GuestFlags::ASKING),
                Standing::Refused { .. } => (0, GuestFlags::REFUSED),
                Standing::Playing(pad) => {
                    (pad.player as u32 + 1, GuestFlags::IDLE.when(pad_count < 2 || pad.player >= pad_count))
                }
            };
            let status = GuestStatus { player, flags, ..GuestStatus::default() };
            (guest.told.replace(status) != Some(status)).then_some((guest.number, status))
        };
        self.guests.iter_mut().filter_map(change).collect()
    }

    /// The host's own pad goes last, and only in a game for several players.
    fn free_pad(&self) -> Option<usize> {
        let mut pads = (1..self.pad_count).chain((self.pad_count > 1).then_some(0));
        pads.find(|pad| self.players().all(|player| player.pad != *pad))
    }

    fn find(&mut self, number: u32) -> Option<&mut Guest> {
        self.guests.iter_mut().find(|guest| guest.number == number)
    }
}
