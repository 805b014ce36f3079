//! The thread that mixes and feeds a sound lib, and opens one again when the device has gone.

use crate::audio::{Mixer, MixerCommand};
use crate::log::Log;
use crate::plugin::{Launcher, LibInfo, Plugin, SoundLink};
use anyhow::{Result, anyhow};
use arcade_api::abi::CueAction;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant};

/// A block is about 11 ms of left and right.
const BLOCK_SAMPLES: usize = 2 * 512;
/// A device counts as working once it has taken so many blocks, since some open and then fail at once.
const PROOF_BLOCKS: u64 = 24;
/// The wait before another try doubles from the first of these to the second. Each try starts a worker.
const FIRST_RETRY: Duration = Duration::from_millis(500);
const SLOWEST_RETRY: Duration = Duration::from_secs(8);

pub enum SoundEvent {
    Playing,
    Failed(String),
}

pub struct SoundThread {
    inbox: Receiver<MixerCommand>,
    events: Sender<SoundEvent>,
    /// It outlasts each device, so a tune goes on in the next.
    mixer: Mixer,
    block: [f32; BLOCK_SAMPLES],
    retry_delay: Duration,
}

impl SoundThread {
    pub fn new(inbox: Receiver<MixerCommand>, events: Sender<SoundEvent>) -> Self {
        Self { inbox, events, mixer: Mixer::new(), block: [0.0; BLOCK_SAMPLES], retry_delay: FIRST_RETRY }
    }

    /// Plays through the first of `libs` that opens, until the commands end.
    pub fn run(mut self, libs: &[Plugin<LibInfo>], launcher: Launcher) {
        let mut link = open(libs, &launcher);
        // A driver prints the same complaints at every try.
        let unlogged = Launcher { log: Log::default(), ..launcher };
        while let Err(error) = link.and_then(|link| self.feed(link)) {
            let _ = self.events.send(SoundEvent::Failed(format!("{error:#}")));
            if libs.is_empty() || self.wait_to_retry().is_break() {
                return;
            }
            link = open(libs, &unlogged);
            while let Ok(command) = self.inbox.try_recv() {
                self.follow_unheard(command);
            }
        }
    }

    fn feed(&mut self, mut link: SoundLink) -> Result<()> {
        let mut played = 0;
        loop {
            // Silence costs nothing: the thread sleeps until the next command.
            let command = match self.mixer.is_silent() {
                true => self.inbox.recv().map_err(TryRecvError::from),
                false => self.inbox.try_recv(),
            };
            match command {
                Ok(command) => self.mixer.apply(command),
                Err(TryRecvError::Disconnected) => return Ok(()),
                Err(TryRecvError::Empty) => {
                    self.mixer.render(&mut self.block);
                    link.play(&self.block)?;
                    played += 1;
                    if played == PROOF_BLOCKS {
                        self.retry_delay = FIRST_RETRY;
                        let _ = self.events.send(SoundEvent::Playing);
                    }
                }
            }
        }
    }

    /// Waits until the delay has passed and there is something to hear. Breaks if the commands end.
    fn wait_to_retry(&mut self) -> ControlFlow<()> {
        let (due, mut has_missed_a_sound) = (Instant::now() + self.retry_delay, false);
        self.retry_delay = (self.retry_delay * 2).min(SLOWEST_RETRY);
        loop {
            let command = match due.checked_duration_since(Instant::now()) {
                Some(wait) => self.inbox.recv_timeout(wait),
                None if has_missed_a_sound || !self.mixer.is_silent() => return Continue(()),
                None => self.inbox.recv().map_err(RecvTimeoutError::from),
            };
            match command {
                Ok(command) => has_missed_a_sound |= self.follow_unheard(command),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Break(()),
            }
        }
    }

    /// Keeps the loops and the volumes right while there is no device. Returns whether it has dropped a sound
    /// that plays once, which would otherwise be heard late.
    fn follow_unheard(&mut self, command: MixerCommand) -> bool {
        match command {
            MixerCommand::Stream(_) => return true,
            MixerCommand::Cue(_, cue) if cue.action == CueAction::PLAY => return true,
            command => self.mixer.apply(command),
        }
        // A voice stops or pauses only by fading out, which takes less than a block.
        self.mixer.render(&mut self.block);
        false
    }
}

fn open(libs: &[Plugin<LibInfo>], launcher: &Launcher) -> Result<SoundLink> {
    let mut link = Err(anyhow!("no lib that plays it is installed, such as sdl2"));
    for lib in libs {
        link = link.or_else(|_| SoundLink::open(lib, launcher));
    }
    link
}
