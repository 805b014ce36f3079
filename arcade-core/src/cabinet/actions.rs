//! What hotkeys and choices do, and how a game begins and ends.

use super::preview::Preview;
use super::session::Session;
use super::ui::{Action, Countdown, Dialog, Ranking, Row};
use super::{Cabinet, Stage};
use crate::audio::{Bus, Order};
use crate::input::Hotkey;
use crate::log::Entry;
use crate::play::{Plan, Run};
use anyhow::{Error, Result, anyhow};

impl Cabinet {
    /// An error means that no lib is left to show anything.
    pub(super) fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Hotkey(hotkey) => return self.hotkey(hotkey),
            Action::OpenLib(lib) if lib == self.displays.current => self.point_at(Row::Game(self.menu.game)),
            Action::OpenLib(lib) => {
                self.menu.point_at(Row::Lib(lib));
                return self.swap(vec![lib]);
            }
            Action::Play => self.play(),
            Action::PointAt(row) => self.point_at(row),
            Action::ChangeMode(step) => {
                self.menu.change_mode(step, &self.games);
                self.speaker.effect("move");
                self.show_menu();
            }
            Action::Moved => self.speaker.effect("move"),
        }
        Ok(())
    }

    fn hotkey(&mut self, hotkey: Hotkey) -> Result<()> {
        match hotkey {
            Hotkey::Pause if self.dialogs.last().is_some_and(Dialog::is_ending) => self.leave_for_the_menu(),
            Hotkey::Pause if !self.dialogs.is_empty() => self.close_dialog(),
            Hotkey::Pause => self.open_dialog(Dialog::pause(self.playing().is_some())),
            Hotkey::Help if self.dialogs.last().is_some_and(Dialog::is_help) => self.close_dialog(),
            Hotkey::Help => self.open_dialog(Dialog::help(self.menu.chosen(&self.games))),
            Hotkey::PreviousLib | Hotkey::NextLib => match self.displays.others(hotkey == Hotkey::NextLib) {
                others if others.is_empty() => self.notices.post("There is no other graphics lib."),
                others => return self.swap(others),
            },
            Hotkey::PreviousGame => self.step_game(self.games.len().saturating_sub(1)),
            Hotkey::NextGame => self.step_game(1),
            Hotkey::Restart => self.play(),
            Hotkey::Menu => self.leave_for_the_menu(),
            Hotkey::Fullscreen if self.displays.has_the_terminal() => {
                self.notices.post("Only a window can go fullscreen.")
            }
            Hotkey::Fullscreen => self.displays.fullscreen ^= true,
            Hotkey::Screenshot => self.screenshot(),
            Hotkey::Quit => self.quitting = true,
            Hotkey::Suspend if self.displays.has_the_terminal() => return self.suspend(true),
            Hotkey::Suspend => {}
        }
        Ok(())
    }

    fn playing(&self) -> Option<&Session> {
        match &self.stage {
            Stage::Game(session) => Some(session),
            Stage::Menu(_) => None,
        }
    }

    pub(super) fn interrupt(&mut self, countdown: Countdown) {
        if let Stage::Game(session) = &mut self.stage {
            session.interrupt(countdown);
        }
    }

    fn open_dialog(&mut self, dialog: Dialog) {
        self.interrupt(Countdown::after_a_pause());
        self.speaker.effect("pause");
        self.dialogs.push(dialog);
    }

    fn close_dialog(&mut self) {
        self.speaker.effect("back");
        self.dialogs.pop();
    }

    fn point_at(&mut self, row: Row) {
        let shown = self.menu.game;
        self.menu.point_at(row);
        self.speaker.effect("move");
        if self.menu.game != shown {
            self.show_menu();
        }
    }

    fn step_game(&mut self, step: usize) {
        let Some(next) = (self.menu.game + step).checked_rem(self.games.len()) else { return };
        match self.playing() {
            None => self.point_at(Row::Game(next)),
            Some(_) => {
                self.menu.point_at(Row::Game(next));
                self.play();
            }
        }
    }

    fn leave_for_the_menu(&mut self) {
        self.speaker.effect("back");
        self.leave_stage();
        self.menu.point_at(Row::Game(self.menu.game));
        self.show_menu();
    }

    /// Shows the menu with a fresh preview of the chosen game.
    pub(super) fn show_menu(&mut self) {
        let preview = self.menu.chosen(&self.games).map(|(game, mode)| {
            let plan =
                Plan { mode: Some(mode.id.clone()), demo: true, ..self.wishes.for_game(self.menu.game).0 };
            let run = Run::start(&self.games[self.menu.game], &plan, &self.folders, &self.launcher);
            Preview::new(run, self.records.table(&game.id, &mode.id, &mut self.notices))
        });
        self.stage = Stage::Menu(Box::new(preview.unwrap_or_default()));
        self.speaker.menu_tune(true);
    }

    /// Starts the chosen game, or else says why not in the menu.
    fn play(&mut self) {
        self.leave_stage();
        match self.start_game() {
            Ok(()) => self.speaker.effect("select"),
            Err(fault) => {
                self.notices.post(format!("{fault:#}"));
                self.show_menu();
            }
        }
    }

    pub(super) fn start_game(&mut self) -> Result<()> {
        let Some((game, mode)) = self.menu.chosen(&self.games) else { return Ok(()) };
        let (plan, script) = self.wishes.for_game(self.menu.game);
        let best = self.records.table(&game.id, &mode.id, &mut self.notices).first().map(|best| best.score);
        let plan = Plan { mode: Some(mode.id.clone()), best_score: best.unwrap_or(0), ..plan };
        let log = &self.launcher.log;
        let run = Run::start(&self.games[self.menu.game], &plan, &self.folders, &self.launcher).map_err(
            |fault| {
                log.write(Entry::GameFailed { game: &game.id, reason: &format!("{fault:#}") });
                anyhow!("{} cannot start: {fault:#}", game.id)
            },
        )?;
        log.write(Entry::GameStarted { game: &game.id, seed: run.seed, mode: &mode.id });
        self.records.settings.game = Some(game.id.clone());
        self.speaker.menu_tune(false);
        self.stage = Stage::Game(Box::new(Session::new(run, script)));
        Ok(())
    }

    fn leave_stage(&mut self) {
        self.keep_score();
        self.dialogs.clear();
        self.speaker.order(Order::StopAll(Bus::Game));
    }

    /// Ends the run, if one is going on, and returns its rank.
    pub(super) fn keep_score(&mut self) -> Option<usize> {
        let Stage::Game(session) = &mut self.stage else { return None };
        if std::mem::replace(&mut session.finished, true) {
            return None;
        }
        let run = &session.run;
        let rank = self.records.add(run, &mut self.notices);
        self.launcher.log.write(Entry::GameEnded { game: &run.info.id, tick: run.ticks, score: run.score });
        self.speaker.order(Order::StopLoops(Bus::Game));
        rank
    }

    pub(super) fn game_over(&mut self) {
        let rank = self.keep_score();
        let Stage::Game(session) = &self.stage else { return };
        let table = self.records.table(&session.run.info.id, &session.run.mode.id, &mut self.notices);
        if rank == Some(1) {
            self.speaker.effect("record");
        }
        self.dialogs
            .push(Dialog::game_over(&session.run, Ranking { table, rank, player: self.records.player() }));
    }

    pub(super) fn game_failed(&mut self, fault: &Error) {
        let Some(Session { run, .. }) = self.playing() else { return };
        let reason = format!("{fault:#}");
        self.launcher.log.write(Entry::GameFailed { game: &run.info.id, reason: &reason });
        self.dialogs.push(Dialog::game_failed(&run.info.name, &reason));
        self.keep_score();
    }
}
