//! A game with a player at it.

use super::ui::Countdown;
use crate::input::{Pads, Script, button_for};
use crate::play::Run;
use anyhow::Result;
use arcade_api::{Buttons, Event, EventFlags, EventKind, Key};

pub struct Session {
    pub run: Run,
    /// Game time stands still while there is one.
    pub countdown: Option<Countdown>,
    /// The game has ended or failed, and its score is on record.
    pub finished: bool,
    pads: Pads,
    /// It takes the keyboard's place.
    script: Option<Script>,
}

impl Session {
    pub fn new(run: Run, script: Option<Script>) -> Self {
        let pads = Pads::new(run.mode.players, run.info.tick_rate);
        Self { run, countdown: Some(Countdown::opening()), finished: false, pads, script }
    }

    pub fn feed(&mut self, event: Event) {
        let Some(countdown) = &mut self.countdown else { return self.pads.feed(event) };
        let button = button_for(Key(event.code)).filter(|_| event.kind == EventKind::KEY_DOWN);
        match button.map(|(_, button)| button) {
            Some(Buttons::A | Buttons::START) if !event.flags.has(EventFlags::REPEAT) => countdown.skip(),
            // The player gets ready by holding a direction; all but the last would be a queue of turns.
            Some(button) if button.has(Buttons::DIRECTIONS) => self.pads.feed_as_only_press(event),
            _ if [EventKind::KEY_UP, EventKind::FOCUS].contains(&event.kind) => self.pads.feed(event),
            _ => {}
        }
    }

    /// For when the player's attention, or the keyboard, has been elsewhere.
    pub fn interrupt(&mut self, countdown: Countdown) {
        self.pads.release_all();
        match &mut self.countdown {
            Some(running) => running.wind_back_to(countdown),
            None if self.finished => {}
            None => self.countdown = Some(countdown),
        }
    }

    pub fn tick(&mut self, draw: bool) -> Result<()> {
        let input = match &mut self.script {
            Some(script) => script.input(self.run.ticks),
            None => self.pads.input(),
        };
        self.run.tick(input, draw)?;
        self.pads.advance();
        if self.run.is_over() && !draw {
            self.run.draw()?;
        }
        Ok(())
    }
}
