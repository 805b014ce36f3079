//! Scores, saves and settings, as the cabinet uses them: a fault is told, and play goes on.

use super::Wishes;
use super::ui::Notices;
use crate::play::{Keeper, Replay, Saved};
use crate::plugin::RunSetup;
use crate::store::{Database, Folders, NewScore, Score, Settings, Slot, Subject};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::thread::JoinHandle;

/// The length of the tables on screen.
const TABLE_LENGTH: u32 = 6;
const NAMELESS: &str = "Player";

pub struct Records {
    pub settings: Settings,
    /// The name as typed, which may be blank.
    pub name: String,
    saved_settings: Settings,
    settings_path: PathBuf,
    database: Database,
    /// A save of the run in play that is being written meanwhile.
    writing: Option<JoinHandle<Result<()>>>,
    /// So that a full disk is told once, and not every few seconds.
    writing_has_failed: bool,
    /// Told again at the end, where it can be read at leisure.
    losses: Vec<String>,
}

impl Records {
    pub fn read(folders: &Folders, wishes: &Wishes, notices: &mut Notices) -> Self {
        let settings_path = folders.settings();
        let mut settings = notices.unless_failed(Settings::read(&settings_path)).unwrap_or_default();
        if let [first, rest @ ..] = settings.faults.as_slice() {
            let more = format!(" ({} more: run `arcade settings`)", rest.len());
            notices.post(format!("settings.json, {first}{}", if rest.is_empty() { "" } else { &more }));
        }
        // As if the file had them, so that the command line's wishes are not saved.
        settings.scale = wishes.scale.unwrap_or(settings.scale);
        settings.fullscreen |= wishes.fullscreen;
        let name = wishes.player.clone().or(settings.player.clone()).or(std::env::var("USER").ok());
        Self {
            name: name.unwrap_or_else(|| NAMELESS.to_owned()),
            saved_settings: settings.clone(),
            settings,
            settings_path,
            database: Database::at(folders.database()),
            writing: None,
            writing_has_failed: false,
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

    /// Written at once, so that even a start after a kill finds the run to continue.
    pub fn note_last_game(&mut self, game: &str, setup: &RunSetup) {
        (self.settings.game, self.settings.mode) = (Some(game.to_owned()), Some(setup.mode.clone()));
        if let Some(content) = &setup.provisions.content {
            self.settings.content = content.path().to_str().map(str::to_owned);
        }
        // A failure is told at the end, when it is tried again.
        let _ = self.save_settings();
    }

    pub fn save_settings(&mut self) -> Result<()> {
        self.settings.write_changes(&self.saved_settings, &self.settings_path)?;
        self.saved_settings = self.settings.clone();
        Ok(())
    }

    pub fn keeper(&self) -> Keeper {
        Keeper::new(self.database.clone())
    }

    pub fn table(&self, subject: &Subject, notices: &mut Notices) -> Vec<Score> {
        notices.unless_failed(self.database.best_scores(subject, TABLE_LENGTH)).unwrap_or_default()
    }

    pub fn replay_of(&self, score: &Score) -> Result<Replay> {
        let bytes = self.database.replay_of(score)?.context("This score has no replay.")?;
        Replay::from_bytes(&bytes)
            .with_context(|| format!("cannot read that replay in {}", self.database.path.display()))
    }

    /// Records the run's score and returns its rank.
    pub fn add(&mut self, replay: &Replay, notices: &mut Notices) -> Option<usize> {
        let added = add_score(&self.database, replay, self.player());
        self.unless_lost(
            added.with_context(|| format!("{} in {} was not kept", replay.score, replay.game)),
            notices,
        )?
    }

    pub fn put(&mut self, slot: Slot, saved: &Saved, notices: &mut Notices) -> Result<()> {
        self.finish_writing(notices);
        put_save(&self.database, slot, saved, self.player())
    }

    /// Keeps the run in play without holding it up. Returns false if the last is still being written.
    pub fn put_unfinished_meanwhile(
        &mut self,
        save: impl FnOnce() -> Result<Saved>,
        notices: &mut Notices,
    ) -> Result<bool> {
        if self.writing.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return Ok(false);
        }
        self.finish_writing(notices);
        let (saved, database, player) = (save()?, self.database.clone(), self.player().to_owned());
        self.writing =
            Some(std::thread::spawn(move || put_save(&database, Slot::Unfinished, &saved, &player)));
        Ok(true)
    }

    pub fn remove_unfinished(&mut self, replay: &Replay, notices: &mut Notices) {
        self.finish_writing(notices);
        notices.unless_failed(self.database.remove_save(&replay.subject(), Slot::Unfinished, replay.id));
    }

    pub fn saved(&self, subject: &Subject, slot: Slot) -> Result<Option<Saved>> {
        let Some((player, bytes)) = self.database.save(subject, slot)? else { return Ok(None) };
        let saved = Saved::from_bytes(&bytes);
        let saved = saved.with_context(|| {
            format!("cannot read the save of {} in {}", subject.game, self.database.path.display())
        })?;
        if slot == Slot::Unfinished {
            // If the arcade was killed, this is the only trace of the score. It can be tried again next time.
            let _ = add_score(&self.database, &saved.replay, &player);
        }
        Ok(Some(saved))
    }

    /// The value; or none, a notice, and a line at the end.
    pub fn unless_lost<T>(&mut self, result: Result<T>, notices: &mut Notices) -> Option<T> {
        self.losses.extend(result.as_ref().err().map(|error| format!("{error:#}")));
        notices.unless_failed(result)
    }

    /// Saves the settings, and returns all that could not be saved.
    pub fn close(mut self, notices: &mut Notices) -> Vec<String> {
        self.finish_writing(notices);
        let written = self.save_settings();
        self.unless_lost(written, notices);
        self.losses
    }

    fn finish_writing(&mut self, notices: &mut Notices) {
        let Some(Ok(written)) = self.writing.take().map(JoinHandle::join) else { return };
        if !std::mem::replace(&mut self.writing_has_failed, written.is_err()) {
            notices.unless_failed(written);
        }
    }
}

/// Zero and a demo's score are not worth a row.
fn add_score(database: &Database, replay: &Replay, player: &str) -> Result<Option<usize>> {
    if replay.score == 0 || replay.setup.demo {
        return Ok(None);
    }
    let Replay { id: run, score, assisted, .. } = *replay;
    // A replay past the size limit must not cost the score.
    database.add_score(NewScore {
        run,
        subject: replay.subject(),
        player,
        score,
        assisted,
        replay: replay.to_bytes().ok(),
    })
}

fn put_save(database: &Database, slot: Slot, saved: &Saved, player: &str) -> Result<()> {
    let replay = &saved.replay;
    database.put_save(&replay.subject(), slot, replay.id, player, &saved.to_bytes()?)
}
