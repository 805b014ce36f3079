//! Going back in the run that is being played.

use super::Cabinet;
use super::ui::{Countdown, MENU_RATE};
use crate::play::BEFORE_A_FAULT_SECONDS;
use anyhow::Result;

/// How many times faster than play time runs backwards.
const SPEED: f32 = 3.0;
/// Where no release is reported, a press lasts so many frames: longer than the gap between two repeats.
const GUESSED_HOLD: u32 = 8;
const STEP_SECONDS: f32 = 5.0;

impl Cabinet {
    pub(super) fn hold_rewind(&mut self, release_follows: bool) {
        let can_save = self.can_save();
        let Some(session) = self.stage.session().filter(|_| can_save) else { return };
        if session.rewinding.is_none() {
            session.interrupt(Countdown::after_a_pause());
            self.dialogs.clear();
            self.speaker.replace_game_sound([]);
        }
        session.rewinding = Some(if release_follows { u32::MAX } else { GUESSED_HOLD });
    }

    /// One frame of it.
    pub(super) fn rewind(&mut self) -> Result<()> {
        let Some(session) = self.stage.session() else { return Ok(()) };
        session.rewinding = session.rewinding.map(|frames| frames - 1).filter(|frames| *frames > 0);
        session.frames_to_rewind += 1;
        if session.rewinding.is_none() || session.frames_to_rewind >= session.timeline.rewind_stride() {
            let ticks =
                std::mem::take(&mut session.frames_to_rewind) * session.timeline.ticks_in(SPEED / MENU_RATE);
            session.recorder.rewind(&mut session.timeline, ticks)?;
        }
        if session.rewinding.is_none() {
            self.go_on();
        }
        Ok(())
    }

    pub(super) fn step_back(&mut self) {
        if self.can_save() {
            self.go_back(STEP_SECONDS);
        }
    }

    /// A game that saves nothing is played again from its start, unseen.
    pub(super) fn resume_before_the_fault(&mut self) {
        self.go_back(BEFORE_A_FAULT_SECONDS);
        self.interrupt(Countdown::after_a_swap());
    }

    fn go_back(&mut self, seconds: f32) {
        let Some(session) = self.stage.session() else { return };
        let ticks = session.timeline.ticks_in(seconds);
        match session.recorder.rewind(&mut session.timeline, ticks) {
            Ok(()) => {
                self.dialogs.clear();
                self.go_on();
            }
            Err(fault) => self.game_failed(&fault),
        }
    }

    /// Lets play go on after a jump in time, with the sound as it should be there.
    pub(super) fn go_on(&mut self) {
        let Some(session) = self.stage.session() else { return };
        session.countdown = None;
        session.interrupt(Countdown::after_a_pause());
        self.speaker.replace_game_sound(session.timeline.run.cues_from_silence());
        self.dialogs.retain(|dialog| !dialog.is_ending());
    }
}
