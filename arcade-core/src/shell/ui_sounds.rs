//! The arcade's own sounds and the menu's music, as commands for any mixer.

use crate::assets::Assets;
use crate::audio::{Bus, Cue, MixerCommand};
use arcade_api::abi::CueAction;

#[derive(Default)]
pub struct UiSounds {
    assets: Assets,
    is_music_on: bool,
}

impl UiSounds {
    pub fn play(&mut self, name: &str) -> Option<MixerCommand> {
        self.cue(name, CueAction::PLAY)
    }

    pub fn set_menu_music(&mut self, is_on: bool) -> Option<MixerCommand> {
        self.is_music_on = is_on;
        self.menu_music()
    }

    /// Returns the command that starts or stops the music, whichever was last asked for.
    pub fn menu_music(&mut self) -> Option<MixerCommand> {
        if self.is_music_on {
            self.cue("menu", CueAction::LOOP)
        } else {
            Some(MixerCommand::StopLoops(Bus::Ui))
        }
    }

    fn cue(&mut self, name: &str, action: CueAction) -> Option<MixerCommand> {
        let clip = self.assets.sound(&format!("arcade:{name}.wav"))?;
        let cue = Cue { action, clip, volume: 1.0, pitch: 1.0, pan: 0.0, elapsed: 0.0, limit: None };
        Some(MixerCommand::Cue(Bus::Ui, cue))
    }
}
