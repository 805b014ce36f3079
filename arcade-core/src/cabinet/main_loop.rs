//! The one loop: ticks when they are due, a frame, then a wait for the lib, a signal or the next tick.

use super::clock::Clock;
use super::ui::{Countdown, MENU_RATE, PREVIEW};
use super::{Cabinet, Stage};
use crate::audio::{Bus, Order};
use crate::platform::{Signal, Terminal, wait_readable};
use anyhow::{Error, Result};
use std::time::{Duration, Instant};

/// A job that no shell controls cannot be stopped, and must not spin while it tries.
const BETWEEN_STOPS: Duration = Duration::from_millis(100);

impl Cabinet {
    pub(super) fn run(&mut self) -> Result<()> {
        let (mut clock, mut changed, mut held) = (Clock::default(), true, false);
        while !self.quitting {
            let due = clock.due(self.tick_rate(), Instant::now());
            for left in (0..due).rev() {
                if self.tick_rate().is_some() && !self.is_time_up() {
                    self.tick(left == 0);
                }
            }
            if self.is_time_up() {
                break;
            }
            if held != self.is_paused() {
                held = !held;
                self.speaker.order(Order::HoldGame(held));
            }
            if let Some(trouble) = self.speaker.take_trouble() {
                self.notices.post(trouble);
                changed = true;
            }
            if (changed || due > 0)
                && let Err(fault) = self.show()
            {
                self.recover(fault)?;
                changed = true;
                continue;
            }
            changed = self.wait(clock.next())?;
        }
        Ok(())
    }

    /// None while nothing moves; the loop then sleeps, and nothing is drawn.
    fn tick_rate(&self) -> Option<f32> {
        match &self.stage {
            _ if self.is_paused() || !self.displays.has_shown_a_frame() => None,
            Stage::Menu(preview) => preview.tick_rate().or(Some(MENU_RATE)),
            Stage::Game(session) if session.countdown.is_some() => Some(MENU_RATE),
            Stage::Game(session) => Some(session.run.info.tick_rate),
        }
    }

    fn is_paused(&self) -> bool {
        self.dialogs.last().is_some_and(|dialog| !dialog.is_ending()) || self.missing_room().is_some()
    }

    fn is_time_up(&self) -> bool {
        self.displays.has_shown_a_frame() && self.wishes.ticks.is_some_and(|limit| self.ticks >= limit)
    }

    fn tick(&mut self, draw: bool) {
        let session = match &mut self.stage {
            Stage::Game(session) => session,
            Stage::Menu(preview) => {
                self.ticks += 1;
                preview.tick(draw, PREVIEW.to_pixels());
                if preview.wants_restart() {
                    self.show_menu();
                }
                return;
            }
        };
        if let Some(countdown) = &mut session.countdown {
            countdown.advance().into_iter().for_each(|sound| self.speaker.effect(sound));
            session.countdown.take_if(|countdown| countdown.is_over());
            return;
        }
        self.ticks += 1;
        if session.finished {
            return;
        }
        let ticked = session.tick(draw);
        session.run.take_cues().for_each(|cue| self.speaker.order(Order::Cue(Bus::Game, cue)));
        match ticked {
            Err(fault) => self.game_failed(&fault),
            Ok(()) if session.run.is_over() => self.game_over(),
            Ok(()) => {}
        }
    }

    /// Returns whether anything happened.
    fn wait(&mut self, next_tick: Option<Instant>) -> Result<bool> {
        let Some(display) = self.displays.display() else { return Ok(false) };
        let until = next_tick.map_or(display.next_check(), |tick| tick.min(display.next_check()));
        let sockets = [display.socket(), self.signals.socket()];
        let [readable, _] = wait_readable(sockets, until.saturating_duration_since(Instant::now()));
        match self.signals.take() {
            Some(Signal::End) => self.quitting = true,
            Some(Signal::Suspend) => self.suspend(false)?,
            None => match self.displays.events(readable, self.game_tick()) {
                Ok(events) if events.is_empty() => return Ok(false),
                Ok(events) => self.handle(events)?,
                Err(fault) => self.recover(fault)?,
            },
        }
        Ok(true)
    }

    fn game_tick(&self) -> u64 {
        match &self.stage {
            Stage::Game(session) => session.run.ticks,
            Stage::Menu(_) => self.ticks,
        }
    }

    fn recover(&mut self, fault: Error) -> Result<()> {
        self.displays.recover(fault, self.stage_size(), &mut self.notices)?;
        self.after_opening();
        Ok(())
    }

    pub(super) fn swap(&mut self, candidates: Vec<usize>) -> Result<()> {
        self.displays.swap(candidates, self.stage_size(), &mut self.notices)?;
        self.after_opening();
        Ok(())
    }

    pub(super) fn after_opening(&mut self) {
        self.records.settings.lib = Some(self.displays.libs[self.displays.current].info.id.clone());
        self.interrupt(Countdown::after_a_swap());
    }

    /// Stops until the shell continues us, with the terminal given back meanwhile.
    pub(super) fn suspend(&mut self, whole_job: bool) -> Result<()> {
        if !self.displays.has_the_terminal() {
            self.signals.stop_until_continued(whole_job);
            self.interrupt(Countdown::after_a_swap());
            return Ok(());
        }
        self.displays.close();
        loop {
            self.signals.stop_until_continued(whole_job);
            if Terminal::is_in_background() {
                wait_readable([self.signals.socket()], BETWEEN_STOPS);
            }
            if let Some(Signal::End) = self.signals.take() {
                self.quitting = true;
                return Ok(());
            }
            if !Terminal::is_in_background() {
                return self.swap(Vec::new());
            }
        }
    }
}
