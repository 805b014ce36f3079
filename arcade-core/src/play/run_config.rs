//! Says how a run is to begin.

use crate::assets::{Digests, Server};
use crate::plugin::{GameInfo, RunInputs, RunSetup};
use crate::store::{ScoreKey, Store, new_id};
use crate::text::suggestion;
use anyhow::{Context, Result};
use std::path::PathBuf;
use xxhash_rust::xxh3::xxh3_64;

/// What is left out is the default, or left to chance.
#[derive(Clone, Default)]
pub struct RunConfig {
    pub mode: Option<String>,
    pub seed: Option<u64>,
    pub options: Vec<(String, String)>,
    pub assets: Option<PathBuf>,
    pub asset_server: Option<Server>,
    /// This says whether resource files are reloaded when they change.
    pub watch: bool,
    /// A replay that is to be played was recorded with these resources.
    pub recorded: Digests,
    pub demo: bool,
    pub run_inputs: RunInputs,
    pub adoption: Adoption,
    /// The game's `draw` shows this.
    pub best_score: i64,
}

/// The game may import this from elsewhere before the run begins.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Adoption {
    #[default]
    Nothing,
    /// It takes up files alone, for a replay or a save of a format that held no files.
    Files,
    Everything,
}

impl RunConfig {
    /// Returns this config, made to begin with what the game remembers now. A demo remembers nothing.
    pub fn remembering(mut self, game: &GameInfo, store: &Store) -> Result<Self> {
        if game.remembers() && !self.demo {
            self.run_inputs.memory = Some(store.memory(&self.score_key(game, ""))?);
            self.adoption = Adoption::Everything;
        }
        self.with_stored_profile(game, store)
    }

    /// Returns this config, made to begin with the player's profile. A demo has an empty one.
    pub fn with_stored_profile(mut self, game: &GameInfo, store: &Store) -> Result<Self> {
        if game.has_profile() && !self.demo {
            self.run_inputs.profile = Some(store.profile(&self.score_key(game, ""))?);
        }
        Ok(self)
    }

    /// Adds an opener's option, unless the user has set that key. The game has worded it, so it must grant no path.
    pub fn choose_opener(&mut self, option: (String, String)) {
        if !self.has_option(&option.0) {
            self.options.push(option);
            self.run_inputs.foreign = true;
        }
    }

    pub fn has_option(&self, key: &str) -> bool {
        self.options.iter().any(|(known, _)| known == key)
    }

    /// Returns where the scores and saves of such a run go.
    pub fn score_key(&self, game: &GameInfo, mode: &str) -> ScoreKey {
        let (content, name) = match &self.run_inputs.content {
            Some(content) => (content.key(), content.name()),
            // With no file, only the options can say what such a game plays.
            None if game.opens_content() && !self.options.is_empty() => {
                let words: Vec<_> =
                    self.options.iter().map(|(key, value)| format!("{key}={value}")).collect();
                (format!("{:016x}", xxh3_64(words.join("\n").as_bytes())), String::new())
            }
            None => Default::default(),
        };
        ScoreKey { game: game.id.clone(), mode: mode.to_owned(), content, name }
    }

    /// Returns this config, made to begin as an earlier run did.
    pub fn with_setup(self, setup: &RunSetup) -> Self {
        let RunSetup { seed, mode, options, demo, run_inputs } = setup.clone();
        Self {
            seed: Some(seed),
            mode: Some(mode),
            options,
            demo,
            run_inputs,
            adoption: Adoption::Nothing,
            ..self
        }
    }

    /// Returns the index of the chosen mode among the game's.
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

/// A seed is short enough to type, and exact in any JSON reader.
pub fn new_seed() -> u64 {
    new_id() >> 32
}
