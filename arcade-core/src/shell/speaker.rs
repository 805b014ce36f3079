//! The loop's handle on the sound. The lib that plays it has its own worker, so a swap does not touch it.

use super::sound_notices::SoundNotices;
use super::sound_thread::{SoundEvent, SoundThread};
use crate::assets::Assets;
use crate::audio::{Bus, Cue, MixerCommand};
use crate::plugin::{Launcher, LibInfo, Plugin};
use arcade_api::abi::CueAction;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// A device that is slow to open or close does not hold up quitting; its worker ends by itself.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Speaker {
    commands: Option<Sender<MixerCommand>>,
    events: Receiver<SoundEvent>,
    notices: SoundNotices,
    assets: Assets,
}

impl Speaker {
    /// Plays through the first of `libs` that opens. With none, it is silent and does not complain.
    pub fn start(libs: Option<Vec<Plugin<LibInfo>>>, launcher: &Launcher, notices: SoundNotices) -> Self {
        let ((commands, inbox), (event_sender, events)) = (mpsc::channel(), mpsc::channel());
        let launcher = launcher.clone();
        if let Some(libs) = libs {
            std::thread::spawn(move || SoundThread::new(inbox, event_sender).run(&libs, launcher));
        }
        Self { commands: Some(commands), events, notices, assets: Assets::default() }
    }

    pub fn mix(&self, command: MixerCommand) {
        // Nobody listens when there is no sound.
        let _ = self.commands.as_ref().map(|commands| commands.send(command).is_ok());
    }

    /// Plays one of the arcade's own sounds.
    pub fn play(&mut self, name: &str) {
        self.cue(name, CueAction::PLAY);
    }

    pub fn set_menu_music(&mut self, is_on: bool) {
        match is_on {
            true => self.cue("menu", CueAction::LOOP),
            false => self.mix(MixerCommand::StopLoops(Bus::Ui)),
        }
    }

    /// Returns what the player should be told of the sound's going and coming since the last call.
    pub fn take_notices(&mut self) -> impl Iterator<Item = String> {
        self.events.try_iter().filter_map(|event| self.notices.for_event(event))
    }

    fn cue(&mut self, name: &str, action: CueAction) {
        if let Some(clip) = self.assets.sound(&format!("arcade:{name}.wav")) {
            self.mix(MixerCommand::Cue(
                Bus::Ui,
                Cue { action, clip, volume: 1.0, pitch: 1.0, pan: 0.0, elapsed: 0.0, limit: None },
            ));
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.commands = None;
        let deadline = Instant::now() + CLOSE_TIMEOUT;
        while self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
    }
}
