//! Every tick's input, stored only where it is not simply the last one carried on.

use crate::bounded;
use crate::store::format::lists;
use arcade_api::abi::MAX_PLAYERS;
use arcade_api::{Buttons, Event, EventFlags, EventKind, Input, Pad};
use serde::Deserialize;
use serde_bytes::ByteBuf;

/// An entry is left out of the index if it starts within so many bytes of one that is in it. A full index
/// could be five times as large as the entries.
const INDEX_SPAN: usize = 64;
/// Of the events that tell what is held, this many at the start of an entry are carried on to the ticks after it.
const MAX_CARRIED_EVENTS: usize = 64;
/// These show that someone plays, though no button is pressed.
const ACTIVE_KINDS: [EventKind; 4] =
    [EventKind::TEXT, EventKind::KEY_HELD, EventKind::AXIS_HELD, EventKind::MOUSE_DELTA];

#[derive(Default, Deserialize)]
struct Entry {
    /// So many ticks have passed since the entry before.
    gap: u64,
    /// The pads go up to the last that is in use.
    #[serde(deserialize_with = "bounded::list::<MAX_PLAYERS, _, _>")]
    pads: Vec<Pad>,
    #[serde(deserialize_with = "lists::list")]
    events: Vec<StoredEvent>,
}

/// A stored event has the kind, code, flags, device and position. `Event` may grow, and this is a stored format.
type StoredEvent = (u32, u32, u32, u32, i32, i32);

fn to_stored(event: &Event) -> StoredEvent {
    (event.kind.0, event.code, event.flags.0, event.device, event.x, event.y)
}

fn from_stored((kind, code, flags, device, x, y): StoredEvent) -> Event {
    Event { kind: EventKind(kind), code, flags: EventFlags(flags), device, x, y }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputLog {
    bytes: Vec<u8>,
    /// This holds the ticks of some entries, and where they start.
    index: Vec<(u64, usize)>,
    last_tick: Option<u64>,
    /// This holds the last entry's input, a tick later.
    carried: Input,
}

impl InputLog {
    /// Whatever was recorded from `tick` on is forgotten.
    pub fn record(&mut self, tick: u64, input: &Input) {
        self.cut_at(tick);
        if input.pads == self.carried.pads && input.events == self.carried.events {
            return;
        }
        let used = input.pads.iter().rposition(|pad| *pad != Pad::default()).map_or(0, |last| last + 1);
        let events: Vec<_> = input.events.iter().map(to_stored).collect();
        let entry = (tick - self.last_tick.unwrap_or(0), &input.pads[..used], events);
        self.note_entry(tick, self.bytes.len());
        // Writing plain numbers into memory cannot fail.
        let _ = postcard::to_io(&entry, &mut self.bytes);
        self.carried = self.carried_to(tick + 1);
    }

    pub fn cut_at(&mut self, tick: u64) {
        if self.last_tick.is_some_and(|last| last >= tick) {
            let kept = tick.checked_sub(1).and_then(|before| self.last_entry_by(before));
            let end = kept.map_or(0, |(_, start)| self.entry(start).1);
            self.bytes.truncate(end);
            self.index.truncate(self.index.partition_point(|(_, start)| *start < end));
            self.last_tick = kept.map(|(at, _)| at);
            self.carried = self.carried_to(tick);
        }
    }

    /// Returns whether nobody has pressed a button or typed anything.
    pub fn is_idle(&self) -> bool {
        let after = |(_, end): &(Entry, usize)| (*end < self.bytes.len()).then(|| self.entry(*end));
        std::iter::successors(Some(self.entry(0)), after).all(|(entry, _)| {
            entry.pads.iter().all(|pad| pad.pressed == Buttons::default())
                && entry.events.iter().all(|(kind, ..)| !ACTIVE_KINDS.contains(&EventKind(*kind)))
        })
    }

    pub fn to_bytes(&self) -> ByteBuf {
        self.bytes.clone().into()
    }

    pub fn at(&self, tick: u64) -> Input {
        let mut input = Input::default();
        if let Some((at, start)) = self.last_entry_by(tick) {
            let ((_, pads, count), mut rest): ((u64, Vec<Pad>, usize), _) =
                postcard::take_from_bytes(&self.bytes[start..]).unwrap_or_default();
            input.pads.iter_mut().zip(pads).for_each(|(slot, pad)| *slot = pad);
            if at < tick {
                input.advance();
                // An entry may have many events, and many ticks may follow it, so the rest are not even read.
                while input.events.len() < count.min(MAX_CARRIED_EVENTS)
                    && let Ok((stored, after)) = postcard::take_from_bytes(rest)
                    && from_stored(stored).is_held_state()
                {
                    input.events.push(from_stored(stored));
                    rest = after;
                }
            } else {
                input.events = self.entry(start).0.events.into_iter().map(from_stored).collect();
            }
        }
        Input { tick, ..input }
    }

    fn carried_to(&self, tick: u64) -> Input {
        Input { tick: 0, ..self.at(tick) }
    }

    fn note_entry(&mut self, tick: u64, start: usize) {
        if self.index.last().is_none_or(|(_, indexed)| start >= indexed + INDEX_SPAN) {
            self.index.push((tick, start));
        }
        self.last_tick = Some(tick);
    }

    /// Returns the entry that starts at `start`, and where it ends.
    fn entry(&self, start: usize) -> (Entry, usize) {
        let (entry, rest) = postcard::take_from_bytes(&self.bytes[start..]).unwrap_or_default();
        (entry, self.bytes.len() - rest.len())
    }

    /// Returns the tick and the start of the last entry that is not after `tick`.
    fn last_entry_by(&self, tick: u64) -> Option<(u64, usize)> {
        let (mut at, mut start) = *self.index[..self.index.partition_point(|(at, _)| *at <= tick)].last()?;
        let span = &self.bytes[..self.bytes.len().min(start + INDEX_SPAN)];
        while let Ok((_, rest @ [_, ..])) = postcard::take_from_bytes::<Entry>(&span[start..])
            && let Ok(gap) = postcard::from_bytes::<u64>(&self.bytes[span.len() - rest.len()..])
            && gap <= tick - at
        {
            (at, start) = (at + gap, span.len() - rest.len());
        }
        Some((at, start))
    }
}

impl TryFrom<ByteBuf> for InputLog {
    type Error = &'static str;

    fn try_from(bytes: ByteBuf) -> Result<Self, Self::Error> {
        let (mut log, mut start, mut tick) = (Self { bytes: bytes.into_vec(), ..Self::default() }, 0, 0_u64);
        while start < log.bytes.len() {
            let (Entry { gap, .. }, rest) =
                postcard::take_from_bytes(&log.bytes[start..]).map_err(|_| "a garbled input")?;
            let end = log.bytes.len() - rest.len();
            tick = tick.checked_add(gap).filter(|_| gap > 0 || start == 0).ok_or("inputs out of order")?;
            log.note_entry(tick, start);
            start = end;
        }
        log.carried = log.carried_to(tick.saturating_add(1));
        Ok(log)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_api::Rng;

    #[test]
    fn it_gives_back_each_ticks_input_through_rewinds_and_a_round_trip() {
        let (mut rng, mut log, mut played, mut input) =
            (Rng::new(1), InputLog::default(), Vec::new(), Input::default());
        for _ in 0..5000 {
            let (player, button) = (rng.below(4) as usize, Buttons(1 << rng.below(4)));
            match rng.below(40) {
                0..4 => input.pads[player].press(button),
                4..12 => input.pads[player].release(button),
                12 => input.events.push(Event::new(EventKind::TEXT, rng.below(999))),
                13 => played.truncate(played.len().saturating_sub(rng.below(30) as usize)),
                14 => input.move_axis(0, arcade_api::GamepadAxis(0), rng.range(0..2), 0),
                _ => {}
            }
            input.tick = played.len() as u64;
            log.record(input.tick, &input);
            played.push(input.clone());
            input.advance();
        }
        assert!(log.bytes.len() < played.len() * 24 && log.index.len() <= log.bytes.len() / INDEX_SPAN + 1);
        assert_eq!(InputLog::try_from(ByteBuf::from(log.bytes.clone())).as_ref(), Ok(&log));
        played.iter().for_each(|input| assert_eq!(log.at(input.tick), *input));
    }
}
