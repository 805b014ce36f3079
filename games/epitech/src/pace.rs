//! Decides when a game takes its steps. The interface has no rate, so each game assumed that of its own core.

use crate::bridge::{Map, Tile};
use crate::platform::CLOCK;
use arcade_api::Mode;
use std::time::Duration;

pub const MODES: &[Mode] = &[
    Mode::new("auto", "Auto"),
    Mode::new("slow", "Slow"),
    Mode::new("normal", "Normal"),
    Mode::new("fast", "Fast"),
];

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const SLOW: Duration = TICK.saturating_mul(6);
const FAST: Duration = Duration::from_nanos(1_000_000_000 / 128);
/// So many steps in a row that move whole tiles show that a game was made for a slow core.
const JUMPS_OF_A_SLOW_GAME: u32 = 3;
/// So many jumps that are not followed by another show that a game counts its steps.
const RESTS_OF_A_COUNTING_GAME: u32 = 3;

pub struct Pace {
    period: Duration,
    next_step: Duration,
    /// This is `None` once the speed is settled.
    evidence: Option<Evidence>,
}

#[derive(Clone, Copy, Default)]
struct Evidence {
    jumps_in_a_row: u32,
    rests: u32,
}

impl Pace {
    pub fn new(mode: &str) -> Self {
        let period = match mode {
            "slow" => SLOW,
            "fast" => FAST,
            _ => TICK,
        };
        Self { period, next_step: Duration::ZERO, evidence: (mode == "auto").then(Evidence::default) }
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
        let Some(Evidence { jumps_in_a_row, rests }) = &mut self.evidence else { return };
        if CLOCK.take_use() || after.tiles.iter().any(|tile| tile.shift != [0.0; 2]) {
            // It keeps its own time, or moves smoothly.
            self.evidence = None;
            return;
        }
        if before.tiles.iter().zip(&after.tiles).any(|(old, new)| differ(old, new)) {
            *jumps_in_a_row += 1;
            // It is given the benefit of the doubt, or its player would have lost before it was known.
            self.next_step += SLOW - TICK;
        } else {
            *rests += u32::from(std::mem::take(jumps_in_a_row) > 0);
        }
        if *jumps_in_a_row == JUMPS_OF_A_SLOW_GAME {
            (self.period, self.evidence) = (SLOW, None);
        } else if *rests == RESTS_OF_A_COUNTING_GAME {
            self.evidence = None;
        }
    }
}

/// Another frame of the same sprite is no movement.
fn differ(old: &Tile, new: &Tile) -> bool {
    match (old.sprite, new.sprite) {
        (Some((old, _)), Some((new, _))) => old != new,
        (None, None) => old.color != new.color,
        _ => true,
    }
}
