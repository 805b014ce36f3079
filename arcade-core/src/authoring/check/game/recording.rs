//! What a game did in a run, which the later checks hold it to.

use crate::platform::Cost;
use crate::plugin::RunSetup;
use arcade_api::{Input, Outcome};
use std::time::Instant;

/// A run as the arcade plays it: alone in its process, and drawn once after each tick. If the game
/// failed, this is the run up to there.
pub struct Recording {
    pub setup: RunSetup,
    pub began: Instant,
    /// Hashes of the frame before the first tick, and of the one after each.
    pub frames: Vec<u64>,
    pub ticks: Vec<Tick>,
}

pub struct Tick {
    pub input: Input,
    pub effect: Effect,
    pub tick_cost: Cost,
    pub draw_cost: Cost,
}

/// What a tick tells the core.
pub struct Effect {
    pub score: i64,
    pub outcome: Outcome,
    /// A hash of the cues.
    pub sounds: u64,
}

impl Recording {
    /// Names the place of a fault.
    pub fn at(&self, tick: usize) -> String {
        format!("{}, tick {tick}", name_of(&self.setup))
    }

    pub fn score_before(&self, tick: usize) -> i64 {
        self.ticks[..tick].last().map_or(0, |last| last.effect.score)
    }
}

pub fn name_of(setup: &RunSetup) -> String {
    format!("{}mode {}, seed {}", if setup.demo { "the demo of " } else { "" }, setup.mode, setup.seed)
}

pub fn total_ticks(recordings: &[Recording]) -> usize {
    recordings.iter().map(|recording| recording.ticks.len()).sum()
}
