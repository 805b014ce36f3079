//! Tells when the pause key is held, which leads out of a game that claims the keyboard.

use arcade_api::{Event, EventFlags, EventKind};
use std::time::{Duration, Instant};

const HOLD_TIME: Duration = Duration::from_millis(750);
/// Where no release is reported, a hold is this many presses, each within `REPEAT_GAP` of the last.
const REPEATS: u32 = 5;
const REPEAT_GAP: Duration = Duration::from_millis(250);
/// No finger presses a key again this soon after letting it go.
const BOUNCE_TIME: Duration = Duration::from_millis(30);

#[derive(Default)]
pub enum PauseHold {
    #[default]
    None,
    Down {
        key: u32,
        since: Instant,
    },
    Repeating {
        key: u32,
        count: u32,
        last: Instant,
    },
    /// It has paused the game, and its further repeats must not close the pause menu.
    Spent {
        key: u32,
        last: Instant,
    },
    /// It has paused the game, which frees the mouse. SDL then may report the release early, and a last repeat as a press.
    Ending {
        key: u32,
        released: Option<Instant>,
    },
}

impl PauseHold {
    /// Takes any event of the display, which `counts` if it presses the pause key in such a game. Returns whether
    /// the event is used up.
    pub fn follow(&mut self, event: Event, counts: bool, now: Instant) -> bool {
        let comes_again = |key: u32, last: Instant| {
            (event.kind, event.code) == (EventKind::KEY_DOWN, key) && now < last + REPEAT_GAP
        };
        match *self {
            Self::Spent { key, last } if comes_again(key, last) => {
                *self = Self::Spent { key, last: now };
                return true;
            }
            Self::Repeating { key, count, last } if comes_again(key, last) => {
                *self = Self::Repeating { key, count: count + 1, last: now };
                return count >= REPEATS;
            }
            Self::Ending { key, released: None } if (event.kind, event.code) == (EventKind::KEY_UP, key) => {
                *self = Self::Ending { key, released: Some(now) }
            }
            Self::Ending { key, released: Some(at) } if comes_again(key, at) && now < at + BOUNCE_TIME => {
                *self = Self::None;
                return true;
            }
            Self::Down { key, .. } if (event.kind, event.code) == (EventKind::KEY_UP, key) => {
                *self = Self::None
            }
            _ if (event.kind, event.code) == (EventKind::FOCUS, 0) => *self = Self::None,
            _ if !counts || event.flags.has(EventFlags::REPEAT) => {}
            _ if event.flags.has(EventFlags::NO_RELEASE) => {
                *self = Self::Repeating { key: event.code, count: 1, last: now }
            }
            _ => *self = Self::Down { key: event.code, since: now },
        }
        false
    }

    /// Returns true once for each hold that has lasted long enough.
    pub fn take_due(&mut self, now: Instant) -> bool {
        *self = match *self {
            Self::Down { key, since } if now >= since + HOLD_TIME => Self::Ending { key, released: None },
            Self::Repeating { key, count: REPEATS.., last } => Self::Spent { key, last },
            _ => return false,
        };
        true
    }

    /// Call when the keyboard is no longer the game's, since the key's release may never come.
    pub fn cancel(&mut self) {
        if !matches!(self, Self::Spent { .. } | Self::Ending { .. }) {
            *self = Self::None;
        }
    }
}
