//! What a game did in a run, which the later checks hold it to.

use crate::platform::Cost;
use crate::plugin::RunSetup;
use crate::store::Profile;
use arcade_api::abi::MouseMode;
use arcade_api::{Input, Outcome};
use std::time::Instant;

/// A run as the arcade plays it: alone in its process, and drawn once after each tick. If the game
/// failed, this is the run up to there.
pub struct Recording {
    pub setup: RunSetup,
    pub began: Instant,
    /// The hash of the frame before the first tick, and then that of the frame after each tick.
    pub frames: Vec<u64>,
    pub ticks: Vec<RecordedTick>,
}

pub struct RecordedTick {
    pub input: Input,
    pub result: TickResult,
    pub tick_cost: Cost,
    pub draw_cost: Cost,
}

/// A tick tells the core this.
pub struct TickResult {
    pub score: i64,
    pub outcome: Outcome,
    pub mouse: MouseMode,
    /// A hash of the cues and samples.
    pub sounds: u64,
    /// The profile as the tick has left it.
    pub profile: Profile,
}

impl Recording {
    /// Names the place of a fault.
    pub fn at(&self, tick: usize) -> String {
        format!("{}, tick {tick}", describe_setup(&self.setup))
    }

    pub fn profile_before(&self, tick: usize) -> Profile {
        self.ticks[..tick].last().map(|last| last.result.profile.clone()).unwrap_or_default()
    }

    pub fn score_before(&self, tick: usize) -> i64 {
        self.ticks[..tick].last().map_or(0, |last| last.result.score)
    }
}

pub fn describe_setup(setup: &RunSetup) -> String {
    format!("{}mode {}, seed {}", if setup.demo { "the demo of " } else { "" }, setup.mode, setup.seed)
}

pub fn total_ticks(recordings: &[Recording]) -> usize {
    recordings.iter().map(|recording| recording.ticks.len()).sum()
}
