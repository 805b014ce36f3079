//! The settings and the player's name, and writing their changes back.

use super::options::LaunchOptions;
use crate::audio::Volumes;
use crate::platform::user_name;
use crate::play::player_or_default;
use crate::plugin::RunSetup;
use crate::store::{Folders, Settings};
use crate::ui::Notices;
use anyhow::Result;
use std::path::PathBuf;

pub struct Preferences {
    pub settings: Settings,
    /// The name is as it was typed, so it may be blank.
    pub name: String,
    saved: Settings,
    path: PathBuf,
}

impl Preferences {
    pub fn read(folders: &Folders, options: &LaunchOptions, notices: &mut Notices) -> Self {
        let path = folders.settings();
        let mut settings = notices.ok_or_post(Settings::read(&path)).unwrap_or_default();
        if let [first, rest @ ..] = settings.faults.as_slice() {
            let more = format!(" ({} more: run `arcade settings`)", rest.len());
            notices.post(format!("settings.json, {first}{}", if rest.is_empty() { "" } else { &more }));
        }
        // The command line's values count as the file's, so that they are not saved.
        settings.scale = options.scale.unwrap_or(settings.scale);
        settings.fullscreen |= options.fullscreen;
        let name = options.player.clone().or(settings.player.clone()).or_else(user_name);
        let name = name.unwrap_or_else(|| player_or_default("").to_owned());
        Self { name, saved: settings.clone(), settings, path }
    }

    /// Returns the name for the score table.
    pub fn player(&self) -> &str {
        player_or_default(&self.name)
    }

    /// A name that was typed is remembered; one from `--player` is not.
    pub fn rename(&mut self, name: String) {
        self.settings.player = Some(name.clone());
        self.name = name;
    }

    pub fn volumes(&self) -> Volumes {
        let Settings { volume, music_volume, effects_volume, .. } = self.settings;
        // The amplitude is squared, so that the steps sound even.
        let amplitude = |percent: u32| ((volume * percent) as f32 / 10_000.0).powi(2);
        Volumes { loops: amplitude(music_volume), effects: amplitude(effects_volume), stream: amplitude(100) }
    }

    /// Writes at once, so that even a start after a kill finds the run to continue.
    pub fn set_last_game(&mut self, game: &str, setup: &RunSetup) {
        (self.settings.game, self.settings.mode) = (Some(game.to_owned()), Some(setup.mode.clone()));
        if let Some(content) = &setup.run_inputs.content {
            self.settings.content = content.path().to_str().map(str::to_owned);
        }
        // A failure is reported at the end, when this is tried again.
        let _ = self.save();
    }

    pub fn save(&mut self) -> Result<()> {
        self.settings.write_changes(&self.saved, &self.path)?;
        self.saved = self.settings.clone();
        Ok(())
    }
}
