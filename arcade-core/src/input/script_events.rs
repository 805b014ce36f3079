//! The lines of a script that give no buttons: `30 key esc`, `40-90 mouse 5 0`, `p2 40-90 stick left 100 -50` and
//! `45 trigger right 80`.

use super::chord::{Chord, Device};
use crate::text::excerpt;
use anyhow::{Context, Error, Result, bail, ensure};
use arcade_api::abi::AXIS_MAX;
use arcade_api::{Event, EventKind, GamepadAxis};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const MAX_LINES: usize = 1 << 20;
/// Each tick looks at every key and axis that the script names.
const MAX_TRACKS: usize = 256;
const WORDS: [&str; 4] = ["key", "mouse", "stick", "trigger"];

#[derive(Debug)]
struct Span {
    first: u32,
    last: u32,
    position: (i32, i32),
}

/// Each key, axis and the mouse has its spans, under the kind, code and device of its event.
#[derive(Debug, Default)]
pub struct ScriptEvents {
    tracks: BTreeMap<(u32, u32, u32), Vec<Span>>,
    lines: usize,
}

impl ScriptEvents {
    /// Cuts such a line in two, after its ticks. Returns `None` for any other.
    pub fn split(line: &str) -> Option<(&str, &str)> {
        let (ticks, rest) = line.split_at(line.find(char::is_alphabetic)?);
        let word = rest.split_whitespace().next()?;
        WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)).then_some((ticks, rest))
    }

    pub fn add(&mut self, player: usize, (first, last): (u32, u32), text: &str) -> Result<()> {
        let Event { kind, code, device, x, y, .. } = parse(player, text)?;
        self.tracks.entry((kind.0, code, device)).or_default().push(Span { first, last, position: (x, y) });
        self.lines += 1;
        ensure!(
            self.lines <= MAX_LINES,
            "it is over the limit of {MAX_LINES} lines for keys, the mouse and sticks"
        );
        ensure!(
            self.tracks.len() <= MAX_TRACKS,
            "it is over the limit of {MAX_TRACKS} different keys and sticks"
        );
        Ok(())
    }

    /// Call after the last line. Of spans that overlap, a key's are joined, and else the later one takes over.
    pub fn finish(&mut self) {
        for ((kind, ..), spans) in &mut self.tracks {
            spans.sort_by_key(|span| span.first);
            spans.dedup_by(|later, earlier| {
                if later.first > earlier.last {
                    return false;
                } else if *kind == EventKind::KEY_HELD.0 {
                    earlier.last = earlier.last.max(later.last);
                } else if later.first == earlier.first {
                    std::mem::swap(later, earlier);
                } else {
                    earlier.last = later.first - 1;
                    return false;
                }
                true
            });
        }
    }

    /// Replaces `events` with those of `tick`. What is held comes first, as in live play.
    pub fn fill(&self, tick: u64, events: &mut Vec<Event>) {
        events.clear();
        for (&(kind, code, device), spans) in &self.tracks {
            let at = |tick: u64| {
                let begun = spans.partition_point(|span| u64::from(span.first) <= tick);
                spans[..begun].last().filter(|span| u64::from(span.last) >= tick)
            };
            let event = |kind, (x, y)| Event { device, ..Event::new(kind, code).at(x, y) };
            let (kind, now, before) = (EventKind(kind), at(tick), tick.checked_sub(1).and_then(at));
            let [position, earlier] = [now, before].map(|span| span.map_or((0, 0), |span| span.position));
            if kind == EventKind::KEY_HELD {
                let begins = now.is_some_and(|span| u64::from(span.first) == tick);
                let ends = before.is_some() && (begins || now.is_none());
                events.extend(now.map(|_| event(kind, position)));
                events.extend(ends.then(|| event(EventKind::KEY_UP, position)));
                events.extend(begins.then(|| event(EventKind::KEY_DOWN, position)));
            } else {
                let has_moved = kind == EventKind::AXIS_HELD && position != earlier;
                events.extend((position != (0, 0)).then(|| event(kind, position)));
                events.extend(has_moved.then(|| event(EventKind::GAMEPAD_AXIS, position)));
            }
        }
        events.sort_by_key(|event| !event.is_held_state());
    }
}

/// Returns the event that comes in each of the line's ticks.
fn parse(player: usize, text: &str) -> Result<Event> {
    let words: Vec<_> = text.split_whitespace().take(5).collect();
    let axis = |side: &str, axes: [GamepadAxis; 2]| {
        let index = ["left", "right"].iter().position(|known| known.eq_ignore_ascii_case(side));
        let index =
            index.with_context(|| format!("\"{}\" is no side; write left or right", excerpt(side)))?;
        anyhow::Ok(Event { device: player as u32 + 1, ..Event::new(EventKind::AXIS_HELD, axes[index].0) })
    };
    let percent = |text, least| number(text, least..=100).map(|percent| percent * AXIS_MAX / 100);
    let pixels = |text| number(text, -AXIS_MAX..=AXIS_MAX);
    Ok(match (&*words[0].to_ascii_lowercase(), &words[1..]) {
        ("key" | "mouse", _) if player > 0 => {
            bail!("the keyboard and the mouse belong to no player; leave p{} out", player + 1)
        }
        ("key", [name]) => {
            let chord = Chord::parse(Device::Keyboard, name).map_err(Error::msg)?;
            ensure!(chord.modifiers == 0, "give each key of \"{}\" a line of its own", excerpt(name));
            Event::new(EventKind::KEY_HELD, chord.code)
        }
        ("mouse", [x, y]) => Event::new(EventKind::MOUSE_DELTA, 0).at(pixels(x)?, pixels(y)?),
        ("stick", [side, x, y]) => axis(side, [GamepadAxis::LEFT_STICK, GamepadAxis::RIGHT_STICK])?
            .at(percent(x, -100)?, percent(y, -100)?),
        ("trigger", [side, pull]) => {
            axis(side, [GamepadAxis::LEFT_TRIGGER, GamepadAxis::RIGHT_TRIGGER])?.at(percent(pull, 0)?, 0)
        }
        _ => bail!(
            "expected \"key NAME\", \"mouse X Y\", \"stick left X Y\" or \"trigger left PULL\", not \"{}\"",
            excerpt(text)
        ),
    })
}

fn number(text: &str, range: RangeInclusive<i32>) -> Result<i32> {
    let number = text.replace(['−', '–'], "-").parse().ok().filter(|number| range.contains(number));
    number.with_context(|| {
        format!("\"{}\" is no whole number from {} to {}", excerpt(text), range.start(), range.end())
    })
}
