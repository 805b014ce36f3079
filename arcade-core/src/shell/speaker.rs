//! The thread that mixes and feeds a sound lib. It has its own worker, so a swap does not touch it.

use crate::assets::Assets;
use crate::audio::{Bus, Cue, Mixer, MixerCommand};
use crate::plugin::{Launcher, LibInfo, Plugin, SoundLink};
use anyhow::{Result, anyhow};
use arcade_api::abi::CueAction;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

/// A block is about 11 ms of left and right.
const BLOCK_SAMPLES: usize = 2 * 512;
/// A device that is slow to open or close does not hold up quitting; its worker ends by itself.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Speaker {
    commands: Option<Sender<MixerCommand>>,
    /// This says why the thread has ended, unless it was told to.
    errors: Receiver<String>,
    assets: Assets,
}

impl Speaker {
    /// Plays through the first of `libs` that opens. With none, it is silent and does not complain.
    pub fn start(libs: Option<Vec<Plugin<LibInfo>>>, launcher: &Launcher) -> Self {
        let ((commands, inbox), (error_sender, errors)) = (mpsc::channel(), mpsc::channel());
        let launcher = launcher.clone();
        if let Some(libs) = libs {
            std::thread::spawn(move || {
                if let Err(error) = open(&libs, &launcher).and_then(|link| feed(link, &inbox)) {
                    let _ = error_sender.send(format!("Playing without sound: {error:#}"));
                }
            });
        }
        Self { commands: Some(commands), errors, assets: Assets::default() }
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

    /// Returns why the sound has stopped, once.
    pub fn take_error(&self) -> Option<String> {
        self.errors.try_recv().ok()
    }

    fn cue(&mut self, name: &str, action: CueAction) {
        if let Some(clip) = self.assets.sound(&format!("arcade:{name}.wav")) {
            self.mix(MixerCommand::Cue(
                Bus::Ui,
                Cue { action, clip, volume: 1.0, pitch: 1.0, elapsed: 0.0, limit: None },
            ));
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.commands = None;
        let _ = self.errors.recv_timeout(CLOSE_TIMEOUT);
    }
}

fn open(libs: &[Plugin<LibInfo>], launcher: &Launcher) -> Result<SoundLink> {
    let mut link = Err(anyhow!("no lib that plays it is installed, such as sdl2"));
    for lib in libs {
        link = link.or_else(|_| SoundLink::open(lib, launcher));
    }
    link
}

fn feed(mut link: SoundLink, inbox: &Receiver<MixerCommand>) -> Result<()> {
    let (mut mixer, mut block) = (Mixer::new(), [0.0; BLOCK_SAMPLES]);
    loop {
        // Silence costs nothing: the thread sleeps until the next command.
        let command =
            if mixer.is_silent() { inbox.recv().map_err(TryRecvError::from) } else { inbox.try_recv() };
        match command {
            Ok(command) => mixer.apply(command),
            Err(TryRecvError::Disconnected) => return Ok(()),
            Err(TryRecvError::Empty) => {
                mixer.render(&mut block);
                link.play(&block)?;
            }
        }
    }
}
