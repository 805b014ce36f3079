//! What each hotkey and choice does.

use super::ui::{Action, Countdown, Dialog, Knob, Paused, Row, edited};
use super::{Cabinet, Stage};
use crate::input::Hotkey;
use anyhow::Result;

impl Cabinet {
    /// An error means that no lib is left to show anything.
    pub(super) fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Hotkey(hotkey) if self.is_online() && self.online_hotkey(hotkey) => {}
            Action::Hotkey(hotkey) => return self.hotkey(hotkey),
            Action::OpenLib(lib) if lib == self.displays.current => self.point_at(Row::Game(self.menu.game)),
            Action::OpenLib(lib) => {
                self.menu.point_at(Row::Lib(lib));
                return self.swap(vec![lib]);
            }
            Action::Play if self.browse() || self.offer_to_continue() => {}
            Action::Browse(entry) => self.open_entry(entry),
            Action::Play => self.play(),
            Action::Meet(role) => self.meet(role),
            Action::Gather => self.gather(),
            Action::TakeUp(save) => self.take_up(save),
            Action::ShowSaves => self.show_saves(),
            Action::PlayChangedFile(memory) => self.play_changed_file(memory),
            Action::ResumeBeforeTheFault => self.resume_before_the_fault(),
            Action::HoldRewind { release_follows } => self.hold_rewind(release_follows),
            Action::Watch(index) => self.watch_high_score(index),
            Action::SeekTo(tick) => self.seek(tick),
            Action::PointAt(row) => self.point_at(row),
            Action::ChangeMode(step) => {
                self.menu.change_mode(step, &self.catalog.games);
                self.speaker.effect("move");
                self.show_menu();
            }
            Action::Turn(knob, steps) => return self.turn(knob, steps),
            Action::Spell => self.open_dialog(Dialog::letters()),
            Action::Type(event) => {
                if let Some(name) = edited(&self.records.name, event) {
                    self.records.rename(name);
                    self.speaker.effect("move");
                }
            }
            Action::Moved => self.speaker.effect("move"),
        }
        Ok(())
    }

    fn hotkey(&mut self, hotkey: Hotkey) -> Result<()> {
        match hotkey {
            Hotkey::Pause if self.dialogs.last().is_some_and(Dialog::is_ending) => self.leave_for_the_menu(),
            Hotkey::Pause if !self.dialogs.is_empty() => self.close_dialog(),
            Hotkey::Pause => {
                let paused = match &self.stage {
                    Stage::Menu(_) => Paused::Menu,
                    Stage::Game(session) => Paused::Game { last_run: session.passed_over },
                    Stage::Replay(_) | Stage::Match(_) => Paused::Replay,
                };
                let newer_memory = (paused != Paused::Replay).then(|| self.displaced_memory()).flatten();
                self.open_dialog(Dialog::pause(paused, newer_memory));
            }
            Hotkey::Help if self.dialogs.last().is_some_and(Dialog::is_help) => self.close_dialog(),
            Hotkey::Help => {
                self.open_dialog(Dialog::help(self.menu.chosen(&self.catalog.games), self.devices.legend()))
            }
            Hotkey::Settings if self.dialogs.last().is_some_and(Dialog::is_settings) => self.close_dialog(),
            Hotkey::Settings => self.open_dialog(Dialog::settings()),
            Hotkey::PreviousLib | Hotkey::NextLib => match self.displays.others(hotkey == Hotkey::NextLib) {
                others if others.is_empty() => self.notices.post("There is no other graphics lib."),
                others => return self.swap(others),
            },
            Hotkey::PreviousGame => self.step_game(self.catalog.games.len().saturating_sub(1)),
            Hotkey::NextGame => self.step_game(1),
            Hotkey::Save => self.quick_save(),
            Hotkey::Load => self.quick_load(),
            Hotkey::Rewind => self.step_back(),
            Hotkey::Restart if matches!(self.stage, Stage::Replay(_)) => self.seek(0),
            Hotkey::Restart => self.play(),
            Hotkey::Menu => self.leave_for_the_menu(),
            Hotkey::Fullscreen if self.displays.has_the_terminal() => {
                self.notices.post("Only a window can go fullscreen.")
            }
            Hotkey::Fullscreen => return self.turn(Knob::Fullscreen, 0),
            Hotkey::Screenshot => self.screenshot(),
            Hotkey::Quit => self.quitting = true,
            Hotkey::Suspend if self.displays.has_the_terminal() => return self.suspend(true),
            Hotkey::Suspend => {}
        }
        Ok(())
    }

    pub(super) fn interrupt(&mut self, countdown: Countdown) {
        match &mut self.stage {
            Stage::Game(session) => session.interrupt(countdown),
            Stage::Match(contest) => contest.let_go(),
            Stage::Menu(_) | Stage::Replay(_) => {}
        }
    }

    pub(super) fn open_dialog(&mut self, dialog: Dialog) {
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
            self.dialogs.clear();
            self.show_menu();
        }
    }

    fn step_game(&mut self, step: usize) {
        let Some(next) = (self.menu.game + step).checked_rem(self.catalog.games.len()) else { return };
        match self.stage {
            Stage::Menu(_) => self.point_at(Row::Game(next)),
            Stage::Game(_) | Stage::Match(_) | Stage::Replay(_) => {
                let count = self.catalog.games.len();
                let mut onwards = (0..count).map(|steps| (next + steps * step) % count);
                let next =
                    onwards.find(|game| !self.lacks_content(&self.catalog.games[*game].info)).unwrap_or(next);
                self.menu.point_at(Row::Game(next));
                self.play();
            }
        }
    }

    pub(super) fn leave_for_the_menu(&mut self) {
        self.speaker.effect("back");
        self.leave_stage();
        self.menu.point_at(Row::Game(self.menu.game));
        self.show_menu();
    }
}
