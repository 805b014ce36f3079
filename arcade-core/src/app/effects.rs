//! What the app asks the shell to do.

use crate::audio::{Bus, Cue, MixerCommand};
use crate::play::Run;
use crate::plugin::{LibInfo, Plugin, ShareAddress};
use anyhow::Error;
use arcade_api::abi::GuestStatus;

pub enum Effect {
    /// Plays one of the arcade's own sounds, by its name.
    PlaySound(&'static str),
    /// Starts or stops the menu's music.
    MenuMusic(bool),
    Mix(MixerCommand),
    /// Makes this lib the player's output. The shell answers with `LibEvent`s.
    OpenLib(Box<Plugin<LibInfo>>),
    /// Gets these libs ready to open, in place of any others.
    PrepareLibs(Vec<Plugin<LibInfo>>),
    /// Opens this lib for guests. The shell answers with `ShareEvent`s.
    Share(Box<Plugin<LibInfo>>, ShareAddress),
    StopSharing,
    TellGuest(u32, GuestStatus),
    /// Writes to the standard output, unless a lib draws there.
    Print(String),
    /// Opens this link in a browser on this machine.
    Browse(String),
    /// Gives the terminal back, and stops the whole job.
    Suspend,
    /// This is for an author, who may want to copy it or jump to its line.
    Complain(String),
    Quit,
    /// Quits with this error.
    Fail(Error),
}

#[derive(Default)]
pub struct Effects(Vec<Effect>);

impl Effects {
    pub fn push(&mut self, effect: Effect) {
        self.0.push(effect);
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.0)
    }

    pub fn play_sound(&mut self, name: &'static str) {
        self.push(Effect::PlaySound(name));
    }

    pub fn mix(&mut self, command: MixerCommand) {
        self.push(Effect::Mix(command));
    }

    /// Plays what the game has asked for or made since the last call.
    pub fn play_game_sound(&mut self, run: &mut Run) {
        self.play_cues(run.take_cues());
        self.0.extend(run.take_samples().map(|samples| Effect::Mix(MixerCommand::Stream(samples))));
    }

    /// Replaces the game's sound with what should be heard after a jump in time.
    pub fn resync_game_sound(&mut self, run: &mut Run) {
        self.stop_game_sound();
        self.play_cues(run.cues_from_silence());
    }

    pub fn stop_game_sound(&mut self) {
        self.mix(MixerCommand::StopAll(Bus::Game));
    }

    pub fn stop_game_loops(&mut self) {
        self.mix(MixerCommand::StopLoops(Bus::Game));
    }

    fn play_cues(&mut self, cues: impl IntoIterator<Item = Cue>) {
        self.0.extend(cues.into_iter().map(|cue| Effect::Mix(MixerCommand::Cue(Bus::Game, cue))));
    }
}
