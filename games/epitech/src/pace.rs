//! Decides when a game takes its steps. The interface has no rate, so each game assumed that of its own core.

use crate::bridge::{Map, Tile};
use crate::platform::CLOCK;
use arcade_api::Mode;
use std::time::Duration;

pub const MODES: &[Mode] = &[
    Mode::new("auto", "Automatic speed"),
    Mode::new("slow", "10 steps a second"),
    Mode::new("normal", "60 steps a second"),
    Mode::new("fast", "128 steps a second"),
];

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const SLOW: Duration = TICK.saturating_mul(6);
const FAST: Duration = Duration::from_nanos(1_000_000_000 / 128);
/// A game with no clock that moves by whole tiles in so many steps in a row was made for a slow core.
const JUMPS_OF_A_SLOW_GAME: u32 = 3;

pub struct Pace {
    period: Duration,
    next_step: Duration,
    /// While the speed is still to be found, this counts the steps in a row that have moved whole tiles.
    jumps: Option<u32>,
}

impl Pace {
    pub fn new(mode: &str) -> Self {
        let period = match mode {
            "slow" => SLOW,
            "fast" => FAST,
            _ => TICK,
        };
        Self { period, next_step: Duration::ZERO, jumps: (mode == "auto").then_some(0) }
    }

    /// Returns whether another step falls within this tick, and if so sets the clock to it.
    pub fn begin_step(&mut self, tick: u64) -> bool {
        let end = TICK.saturating_mul((tick + 1).try_into().unwrap_or(u32::MAX));
        // A game that has slept is ahead of the ticks.
        let start = self.next_step.max(CLOCK.elapsed());
        if start >= end {
            CLOCK.advance_to(end - TICK);
            return false;
        }
        CLOCK.advance_to(start);
        CLOCK.take_use();
        self.next_step = start + self.period;
        true
    }

    /// Learns from what the last step did.
    pub fn observe(&mut self, before: &Map, after: &Map) {
        let Some(jumps) = self.jumps else { return };
        let has_moved = |(old, new): (&Tile, &Tile)| match (old.sprite, new.sprite) {
            (Some((old, _)), Some((new, _))) => old != new,
            (None, None) => old.color != new.color,
            _ => true,
        };
        self.jumps = match before.tiles.iter().zip(&after.tiles).any(has_moved) {
            _ if CLOCK.take_use() || after.tiles.iter().any(|tile| tile.shift != [0.0; 2]) => None,
            false => Some(0),
            true if jumps + 1 < JUMPS_OF_A_SLOW_GAME => Some(jumps + 1),
            true => {
                self.next_step += SLOW - self.period;
                self.period = SLOW;
                None
            }
        };
    }
}
