//! The loop's handle on the sound. The lib that plays it has its own worker, so a swap does not touch it.

use super::sound_notices::SoundNotices;
use super::sound_thread::{SoundEvent, SoundThread};
use crate::audio::{MixerCommand, Volumes};
use crate::plugin::{Launcher, LibInfo, Plugin};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// A device that is slow to open or close does not hold up quitting; its worker ends by itself.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);
const SILENT: Volumes = Volumes { loops: 0.0, effects: 0.0, stream: 0.0 };

pub struct Speaker {
    commands: Option<Sender<MixerCommand>>,
    events: Receiver<SoundEvent>,
    notices: SoundNotices,
    volumes: Volumes,
    is_muted: bool,
}

impl Speaker {
    /// Plays through the first of `libs` that opens. With none, it is silent and does not complain.
    pub fn start(libs: Option<Vec<Plugin<LibInfo>>>, launcher: &Launcher, notices: SoundNotices) -> Self {
        let ((commands, inbox), (event_sender, events)) = (mpsc::channel(), mpsc::channel());
        let launcher = launcher.clone();
        if let Some(libs) = libs {
            std::thread::spawn(move || SoundThread::new(inbox, event_sender).run(&libs, launcher));
        }
        Self { commands: Some(commands), events, notices, volumes: SILENT, is_muted: false }
    }

    pub fn mix(&mut self, command: MixerCommand) {
        let command = match command {
            MixerCommand::SetVolumes(volumes) => {
                self.volumes = volumes;
                MixerCommand::SetVolumes(if self.is_muted { SILENT } else { volumes })
            }
            other => other,
        };
        // Nobody listens when there is no sound.
        let _ = self.commands.as_ref().map(|commands| commands.send(command).is_ok());
    }

    /// The mixer goes on meanwhile, so a tune is at the right place afterwards.
    pub fn set_muted(&mut self, is_muted: bool) {
        if std::mem::replace(&mut self.is_muted, is_muted) != is_muted {
            self.mix(MixerCommand::SetVolumes(self.volumes));
        }
    }

    /// Returns what the player should be told of the sound's going and coming since the last call. While it
    /// is muted, that is of no interest and waits.
    pub fn take_notices(&mut self) -> impl Iterator<Item = String> {
        let events = (!self.is_muted).then(|| self.events.try_iter());
        events.into_iter().flatten().filter_map(|event| self.notices.for_event(event))
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.commands = None;
        let deadline = Instant::now() + CLOSE_TIMEOUT;
        while self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
    }
}
