//! How a run begins and ends.

use super::preview::Preview;
use super::session::Session;
use super::ui::{Dialog, Ranking};
use super::{Cabinet, Stage};
use crate::input::Hotkey;
use crate::log::Entry;
use crate::play::{Plan, Replay, Run, Timeline};
use crate::plugin::{Launcher, Provisions};
use anyhow::{Context, Error, Result, anyhow};
use arcade_api::abi::GameFlags;

impl Cabinet {
    /// Shows the menu with a fresh preview of the chosen game.
    pub(super) fn show_menu(&mut self) {
        let preview = self.menu.chosen(&self.catalog.games).map(|(game, mode)| {
            let plan = Plan { mode: Some(mode.id.clone()), demo: true, ..self.wishes.for_game(&game.id).0 };
            let scores = self.records.table(&plan.subject(game, &mode.id), &mut self.notices);
            // The one instance that this process may hold is for play, which is what a debugger is after.
            let in_process = self.launcher.in_process && !game.flags.has(GameFlags::ONE_INSTANCE);
            let launcher = Launcher { in_process, ..self.launcher.clone() };
            let plan = Plan { provisions: Provisions::default(), ..plan };
            Preview::new(
                Run::start(&self.catalog.games[self.menu.game], &plan, &self.folders, &launcher),
                scores,
            )
        });
        self.stage = Stage::Menu(Box::new(preview.unwrap_or_default()));
        self.speaker.menu_tune(true);
    }

    /// For a run of the chosen game; none if there are no games.
    pub(super) fn plan(&mut self) -> Option<Plan> {
        let (game, mode) = self.menu.chosen(&self.catalog.games)?;
        let plan = self.wishes.for_game(&game.id).0;
        let best = self
            .records
            .table(&plan.subject(game, &mode.id), &mut self.notices)
            .first()
            .map(|best| best.score);
        Some(Plan { mode: Some(mode.id.clone()), best_score: best.unwrap_or(0), ..plan })
    }

    /// Starts the chosen game, or else says why not in the menu.
    pub(super) fn play(&mut self) {
        let was_asked = self.dialogs.last().is_some_and(Dialog::is_an_offer);
        self.leave_stage();
        // A game that allows one instance must have gone before the next comes.
        self.stage = Stage::Menu(Box::default());
        if self.menu.chosen(&self.catalog.games).is_some_and(|(game, _)| self.lacks_content(game)) {
            self.show_menu();
            self.browse();
            return;
        }
        match self.start_game(was_asked) {
            Ok(()) => self.speaker.effect("select"),
            Err(fault) => {
                self.notices.post(format!("{fault:#}"));
                self.show_menu();
            }
        }
    }

    /// Unless the player `was_asked` about an unfinished run, the pause menu offers that.
    pub(super) fn start_game(&mut self, was_asked: bool) -> Result<()> {
        let unfinished = self.unfinished().filter(|_| !was_asked);
        let Some(plan) = self.plan() else { return Ok(()) };
        let game = &self.catalog.games[self.menu.game];
        let started = Run::start(game, &plan, &self.folders, &self.launcher)
            .and_then(|run| Timeline::begin(run).with_rewind());
        let timeline = started.map_err(|fault| {
            self.launcher.log.write(Entry::GameFailed { game: &game.info.id, reason: &format!("{fault:#}") });
            anyhow!("{} cannot start: {fault:#}", game.info.id)
        })?;
        if unfinished.is_some() {
            let pause = self.devices.legend().hotkey(Hotkey::Pause);
            self.notices.post(format!("To continue your last run instead, press {pause}."));
        }
        self.begin_session(timeline);
        if let Some(session) = self.stage.session() {
            session.passed_over = unfinished;
        }
        Ok(())
    }

    pub(super) fn begin_session(&mut self, timeline: Timeline) {
        let Run { info, setup, .. } = &timeline.run;
        self.launcher.log.write(Entry::GameStarted { game: &info.id, seed: setup.seed, mode: &setup.mode });
        self.records.note_last_game(&info.id, setup);
        self.speaker.menu_tune(false);
        let script = self.wishes.for_game(&info.id).1;
        self.stage = Stage::Game(Box::new(Session::new(timeline, script, self.records.keeper())));
        self.introduce_gamepads();
    }

    /// For when the player gives a run up.
    pub(super) fn leave_stage(&mut self) {
        self.keep_score();
        self.leave_the_party();
        self.forget_unfinished();
        self.dialogs.clear();
        self.speaker.replace_game_sound([]);
    }

    /// Ends the run, if one is going on, and returns its rank.
    pub(super) fn keep_score(&mut self) -> Option<usize> {
        let session = self.stage.session().filter(|session| !session.finished)?;
        (session.finished, session.countdown, session.rewinding) = (true, None, None);
        let remembered = session.keeper.finish(&mut session.timeline.run);
        self.records.unless_lost(remembered, &mut self.notices);
        let replay = session.timeline.finished_replay();
        self.close_the_run(&replay, true)
    }

    /// What follows every run's end, whether or not its score counts. Returns its rank.
    pub(super) fn close_the_run(&mut self, replay: &Replay, counts: bool) -> Option<usize> {
        // First, so that a score in the log is also in the table, whenever the arcade is killed.
        let rank = if counts { self.records.add(replay, &mut self.notices) } else { None };
        // A run that never began does not take the place of the one before it.
        if let Some(path) = self.wishes.record.as_ref().filter(|path| replay.end > 0 || !path.exists()) {
            self.records.unless_lost(replay.write(path), &mut self.notices);
        }
        self.launcher.log.write(Entry::GameEnded {
            game: &replay.game,
            tick: self.game_tick(),
            score: replay.score,
        });
        self.speaker.end_game_loops();
        rank
    }

    pub(super) fn game_over(&mut self) {
        let rank = self.keep_score();
        self.forget_unfinished();
        let Stage::Game(session) = &self.stage else { return };
        let (run, assisted) = (session.run(), session.timeline.replay.assisted);
        if let Some(verdict) = Dialog::match_over(run) {
            return self.dialogs.push(verdict);
        }
        let table = self.records.table(&session.timeline.replay.subject(), &mut self.notices);
        if rank == Some(1) {
            self.speaker.effect("record");
        }
        self.dialogs
            .push(Dialog::game_over(run, Ranking { table, rank, assisted, player: self.records.player() }));
    }

    pub(super) fn game_failed(&mut self, fault: &Error) {
        let Some(run) = self.stage.run() else { return };
        let (id, reason) = (run.info.id.clone(), format!("{fault:#}"));
        self.launcher.log.write(Entry::GameFailed { game: &id, reason: &reason });
        let mut story = format!("{} has stopped: {reason}", run.info.name);
        let Some(session) = self.stage.session() else { return self.notices.post(story) };

        let replay = session.timeline.finished_replay();
        let kept = self.folders.new_fault_replay(&id).and_then(|path| replay.write(&path).map(|()| path));
        if let Some(path) = self.notices.unless_failed(kept.context("cannot keep a replay of the fault")) {
            story += &format!("\nIts author can see it happen with this replay:\n{}", path.display());
        }
        self.keep_score();
        self.dialogs = vec![Dialog::game_failed(&story)];
    }
}
