//! Saving a run and taking it up again: by hotkey, and by itself in case the arcade ends.

use super::Cabinet;
use super::ui::{Countdown, Dialog};
use crate::play::{Saved, Timeline};
use crate::store::Slot;
use anyhow::{Context, Result};

/// With the time that writing takes, no more than five seconds are ever lost.
const KEEP_EVERY_SECONDS: f32 = 3.0;

impl Cabinet {
    /// Whether a game is being played that can save; if it cannot, the player is told.
    pub(super) fn can_travel(&mut self) -> bool {
        let Some(session) = self.stage.session() else { return false };
        if !session.timeline.can_save() {
            let game = &session.run().info;
            let why = if game.uses_network() { "uses the network" } else { "cannot save its state" };
            self.notices.post(format!("{} {why}, so save, load and rewind do nothing for it.", game.name));
        }
        session.timeline.can_save()
    }

    pub(super) fn quick_save(&mut self) {
        if !self.can_travel() {
            return;
        }
        let Some(session) = self.stage.session().filter(|session| !session.finished) else {
            return self.notices.post("This run is over, so there is nothing to save.");
        };
        let written = match session.timeline.save() {
            Ok(saved) => self.records.put(Slot::Quick, &saved, &mut self.notices),
            Err(fault) => return self.game_failed(&fault),
        };
        if self.notices.unless_failed(written).is_some() {
            self.speaker.effect("select");
            self.notices.post("Saved.");
        }
    }

    /// In the menu too, for the chosen game.
    pub(super) fn quick_load(&mut self) {
        if self.stage.session().is_some() && !self.can_travel() {
            return;
        }
        match self.saved(Slot::Quick) {
            Ok(Some(saved)) => self.take_up(saved, "Loaded."),
            Ok(None) => self.notices.post("Nothing is saved in this game and mode."),
            Err(fault) => self.notices.post(format!("{fault:#}")),
        }
    }

    /// The chosen game's, if it has one.
    pub(super) fn unfinished(&mut self) -> Option<Saved> {
        let saved = self.saved(Slot::Unfinished);
        self.notices.unless_failed(saved)?
    }

    /// Asks in the menu, and returns whether there was anything to ask about.
    pub(super) fn offer_to_continue(&mut self) -> bool {
        let Some(saved) = self.unfinished() else { return false };
        let game = &self.catalog.games[self.menu.game].info;
        self.dialogs.push(Dialog::offer(game, &saved.replay));
        true
    }

    pub(super) fn continue_unfinished(&mut self) {
        let passed_over = self.stage.session().and_then(|session| session.passed_over.clone());
        match passed_over.or_else(|| self.unfinished()) {
            Some(saved) => self.take_up(saved, "Continuing."),
            None => self.notices.post("There is no run to continue any more."),
        }
    }

    /// Call after each tick of a game.
    pub(super) fn keep_if_due(&mut self) -> Result<()> {
        let Some(session) = self.stage.session().filter(|session| session.is_worth_keeping()) else {
            return Ok(());
        };
        let (now, timeline) = (session.run().ticks, &mut session.timeline);
        let is_due = now.abs_diff(session.kept_at.unwrap_or(0)) >= timeline.ticks_in(KEEP_EVERY_SECONDS);
        if is_due && self.records.put_unfinished_meanwhile(|| timeline.save(), &mut self.notices)? {
            session.kept_at = Some(now);
        }
        Ok(())
    }

    /// For when the arcade ends in the middle of a run.
    pub(super) fn keep_unfinished(&mut self) {
        if let Some(session) = self.stage.session().filter(|session| session.is_worth_keeping()) {
            let kept = session
                .timeline
                .save()
                .and_then(|saved| self.records.put(Slot::Unfinished, &saved, &mut self.notices));
            self.records.unless_lost(kept.context("this run cannot be continued"), &mut self.notices);
        }
    }

    pub(super) fn forget_unfinished(&mut self) {
        if let Some(session) = self.stage.session()
            && session.kept_at.take().is_some()
        {
            self.records.remove_unfinished(&session.timeline.replay, &mut self.notices);
        }
    }

    fn saved(&self, slot: Slot) -> Result<Option<Saved>> {
        let Some((game, mode)) = self.menu.chosen(&self.catalog.games) else { return Ok(None) };
        self.records.saved(&self.wishes.for_game(&game.id).0.subject(game, &mode.id), slot)
    }

    fn take_up(&mut self, saved: Saved, notice: &str) {
        let Some(plan) = self.plan() else { return };
        let game = &self.catalog.games[self.menu.game];
        let timeline = Timeline::resume(saved, game, plan, &self.folders, &self.launcher);
        let Some(timeline) = self.notices.unless_failed(timeline.context("cannot load the save")) else {
            return;
        };
        self.leave_stage();
        self.begin_session(timeline);
        if let Some(session) = self.stage.session() {
            // It may be in the slot of the unfinished run already.
            (session.countdown, session.kept_at) = (None, Some(session.run().ticks));
        }
        self.go_on();
        self.interrupt(Countdown::after_a_swap());
        self.notices.post(notice);
    }
}
