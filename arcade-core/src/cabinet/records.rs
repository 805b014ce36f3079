//! The scores and settings, as the cabinet uses them: a fault is told, and play goes on.

use super::ui::Notices;
use crate::play::Run;
use crate::store::{Folders, Score, Scores, Settings};
use std::path::PathBuf;

/// The length of the tables on screen.
pub const TABLE_LENGTH: u32 = 6;
const NAMELESS: &str = "Player";

pub struct Records {
    pub settings: Settings,
    /// The name as typed, which may be blank.
    pub name: String,
    saved_settings: Settings,
    settings_path: PathBuf,
    scores: Scores,
    /// Told again at the end, where it can be read at leisure.
    losses: Vec<String>,
}

impl Records {
    pub fn read(folders: &Folders, player: Option<String>, notices: &mut Notices) -> Self {
        let settings_path = folders.settings();
        let settings = notices.unless_failed(Settings::read(&settings_path)).unwrap_or_default();
        let name = player.or(settings.player.clone()).or(std::env::var("USER").ok());
        Self {
            name: name.unwrap_or_else(|| NAMELESS.to_owned()),
            saved_settings: settings.clone(),
            settings,
            settings_path,
            scores: Scores { path: folders.database() },
            losses: Vec::new(),
        }
    }

    pub fn player(&self) -> &str {
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(NAMELESS)
    }

    /// A name that was typed is remembered; one from `--player` is not.
    pub fn rename(&mut self, name: String) {
        self.settings.player = Some(name.clone());
        self.name = name;
    }

    pub fn table(&self, game: &str, mode: &str, notices: &mut Notices) -> Vec<Score> {
        notices.unless_failed(self.scores.best(game, mode, TABLE_LENGTH)).unwrap_or_default()
    }

    /// Records the run's score and returns its rank. Zero and a demo's score are not worth a row.
    pub fn add(&mut self, run: &Run, notices: &mut Notices) -> Option<usize> {
        if run.score == 0 || run.demo {
            return None;
        }
        let added = self.scores.add(&run.info.id, &run.mode.id, self.player(), run.score);
        if let Err(error) = &added {
            self.losses.push(format!("{} in {} was not kept: {error:#}", run.score, run.info.id));
        }
        notices.unless_failed(added)
    }

    /// Saves the settings, and returns all that could not be saved.
    pub fn close(mut self) -> Vec<String> {
        let written = self.settings.write_changes(&self.saved_settings, &self.settings_path);
        self.losses.extend(written.err().map(|error| format!("{error:#}")));
        self.losses
    }
}
