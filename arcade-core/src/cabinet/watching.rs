//! Putting a replay on the stage.

use super::viewer::Viewer;
use super::{Cabinet, Stage};
use crate::play::{Replay, Timeline};
use anyhow::{Context, Result};

impl Cabinet {
    /// `index` is into the table that the menu shows.
    pub(super) fn watch_high_score(&mut self, index: usize) {
        let Stage::Menu(preview) = &self.stage else { return };
        let Some(score) = preview.scores.as_ref().and_then(|scores| scores.get(index)) else { return };
        let watched = self.records.replay_of(score).and_then(|replay| self.watch(replay));
        self.notices.unless_failed(watched);
    }

    /// It must be of the chosen game.
    pub(super) fn watch(&mut self, replay: Replay) -> Result<()> {
        let Some(plan) = self.plan() else { return Ok(()) };
        let timeline =
            Timeline::open(replay, &self.catalog.games[self.menu.game], plan, &self.folders, &self.launcher);
        let timeline = timeline.and_then(Timeline::with_seeking).context("cannot show the replay")?;
        if let Some(difference) = timeline.difference() {
            self.notices.post(format!("This may go differently: {difference}"));
        }
        self.speaker.menu_tune(false);
        self.stage = Stage::Replay(Box::new(Viewer::new(timeline)));
        Ok(())
    }

    pub(super) fn seek(&mut self, tick: u64) {
        self.dialogs.clear();
        if let Stage::Replay(viewer) = &mut self.stage
            && let Err(fault) = viewer.seek(tick, &self.speaker)
        {
            self.game_failed(&fault);
        }
    }
}
