//! How a run is to begin.

use crate::assets::Server;
use crate::plugin::{GameInfo, Provisions, RunSetup};
use crate::text::suggestion;
use anyhow::{Context, Result};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

/// What is left out is the default, or left to chance.
#[derive(Clone, Default)]
pub struct Plan {
    pub mode: Option<String>,
    pub seed: Option<u64>,
    pub options: Vec<(String, String)>,
    pub assets: Option<PathBuf>,
    pub asset_server: Option<Server>,
    /// Whether resource files are reloaded when they change.
    pub watch: bool,
    pub demo: bool,
    pub provisions: Provisions,
    /// For `draw` to show.
    pub best_score: i64,
}

impl Plan {
    /// This plan, made to begin as an earlier run did.
    pub fn with_setup(self, setup: &RunSetup) -> Self {
        let RunSetup { seed, mode, options, demo, provisions } = setup.clone();
        Self { seed: Some(seed), mode: Some(mode), options, demo, provisions, ..self }
    }

    /// The index of the planned mode among the game's.
    pub fn mode_of(&self, game: &GameInfo) -> Result<usize> {
        let Some(wanted) = &self.mode else { return Ok(0) };
        game.modes.iter().position(|mode| mode.id == *wanted).with_context(|| {
            let ids: Vec<&str> = game.modes.iter().map(|mode| &*mode.id).collect();
            format!(
                "{} has no mode \"{wanted}\" among {}{}",
                game.id,
                ids.join(", "),
                suggestion(wanted, ids.clone())
            )
        })
    }
}

/// Short enough to type, and exact in any JSON reader.
pub fn new_seed() -> u64 {
    by_chance() >> 32
}

pub(super) fn by_chance() -> u64 {
    RandomState::new().hash_one(())
}
