//! One lib that shows the arcade, from its loading until it has closed.

use super::sound_feed::SoundFeed;
use super::viewers::Viewers;
use crate::app::{OutputInfo, OutputRole};
use crate::audio::MixerCommand;
use crate::platform::Terminal;
use crate::plugin::{DisplayLink, LibInfo, Plugin, WindowOptions};
use crate::ui::ClickTargets;
use anyhow::Result;
use arcade_api::{Event, EventKind};
use std::time::Instant;

#[derive(PartialEq)]
pub enum Phase {
    /// It will open with these options once the output that is in its way has closed.
    Waiting(WindowOptions),
    Opening,
    Open,
    /// Its first frame has been shown.
    Shown,
    Closing,
    Closed,
}

pub struct Output {
    pub lib: Plugin<LibInfo>,
    pub link: DisplayLink,
    pub phase: Phase,
    pub info: OutputInfo,
    /// These belong to the frame that it was last given.
    pub targets: ClickTargets,
    /// Its picture seldom changes at present.
    pub is_calm: bool,
    /// A lib that has been on standby is loaded afresh with these options if it dies while opening.
    pub retry: Option<WindowOptions>,
    /// Only a remote lib has any.
    pub viewers: Viewers,
    /// It gets a frame whether or not anything moves.
    pub needs_frame: bool,
    /// Dropping this puts the terminal back as it was before the lib opened.
    terminal: Option<Terminal>,
}

impl Output {
    /// It becomes the owner only once it has opened.
    pub fn new(lib: Plugin<LibInfo>, link: DisplayLink, options: WindowOptions) -> Self {
        let (scale, is_remote) = (options.scale, lib.info.is_remote);
        let info = OutputInfo { role: OutputRole::Spectator, scale, is_remote, ..OutputInfo::default() };
        let targets = ClickTargets::default();
        Self {
            lib,
            link,
            phase: Phase::Waiting(options),
            info,
            targets,
            is_calm: false,
            retry: None,
            viewers: Viewers::default(),
            needs_frame: false,
            terminal: None,
        }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Open | Phase::Shown)
    }

    pub fn is_opening(&self) -> bool {
        matches!(self.phase, Phase::Waiting(_) | Phase::Opening)
    }

    pub fn is_owner(&self) -> bool {
        self.is_open() && self.info.role == OutputRole::Owner
    }

    pub fn is_parked(&self) -> bool {
        self.info.role == OutputRole::Parked
    }

    /// Returns whether it has the terminal, or may be about to take it.
    pub fn claims_terminal(&self) -> bool {
        self.terminal.as_ref().is_some_and(|terminal| self.is_opening() || terminal.is_taken())
    }

    /// Opens it if it is waiting. With `discard_input`, what was typed while no lib read the terminal is dropped.
    pub fn open(&mut self, discard_input: bool, now: Instant) -> Result<()> {
        let Phase::Waiting(options) = &self.phase else { return Ok(()) };
        let options = options.clone();
        if self.lib.info.may_use_terminal {
            if discard_input {
                Terminal::discard_input();
            }
            self.terminal = Some(Terminal::remember());
        }
        self.phase = Phase::Opening;
        self.link.open(options, now)
    }

    /// Moves on to `phase`, and notes what the lib has turned out to be.
    pub fn advance(&mut self, phase: Phase) {
        self.phase = phase;
        (self.info.shows_cells, self.info.is_coarse) = (self.link.shows_cells(), self.link.is_coarse());
        self.info.is_ascii = self.link.is_ascii();
        self.info.has_terminal = self.claims_terminal();
    }

    pub fn follow_input(&mut self, events: &[Event]) {
        events.iter().for_each(|event| self.viewers.follow(event));
        if let Some(resize) = events.iter().rfind(|event| event.kind == EventKind::RESIZE) {
            self.info.room = self.info.shows_cells.then_some((resize.x, resize.y));
        }
    }

    /// Sends its viewers the sound up to `now`. `so_far` gives the commands for a mixer that has to start.
    pub fn send_sound(&mut self, so_far: impl FnOnce() -> Vec<MixerCommand>, now: Instant) {
        let is_heard = matches!(self.info.role, OutputRole::Owner | OutputRole::Spectator);
        if !(is_heard && self.is_open() && self.viewers.are_there()) {
            return self.viewers.sound = None;
        }
        let is_owner = self.is_owner();
        let feed = self.viewers.sound.get_or_insert_with(|| SoundFeed::new(is_owner, so_far()));
        // If the worker has gone, the next poll says why.
        feed.take(now).into_iter().for_each(|samples| _ = self.link.send_sound(samples));
    }

    /// A remote lib stays open, so that its link goes on working.
    pub fn retire(&mut self, now: Instant) {
        match self.info.is_remote {
            true => (self.info.role, self.needs_frame) = (OutputRole::Parked, true),
            false => self.close(now),
        }
    }

    pub fn close(&mut self, now: Instant) {
        match self.phase {
            Phase::Waiting(_) => self.phase = Phase::Closed,
            Phase::Opening | Phase::Open | Phase::Shown => {
                self.link.close(now);
                self.phase = Phase::Closing;
            }
            Phase::Closing | Phase::Closed => {}
        }
    }

    /// Gives the terminal back, whether or not the lib has, and returns the link for its process to be ended.
    pub fn into_link(self) -> DisplayLink {
        self.link
    }
}
