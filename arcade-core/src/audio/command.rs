//! What the rest of the core tells the mixer.

use super::stream::Samples;
use crate::assets::{Clip, Limit, Note};
use arcade_api::abi::CueAction;

/// A group of voices that are paused and stopped together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bus {
    Ui,
    Game,
}

#[derive(Clone)]
pub struct Cue {
    pub action: CueAction,
    pub clip: Clip,
    pub volume: f32,
    pub pitch: f32,
    /// It goes from -1 on the left to 1 on the right.
    pub pan: f32,
    /// Playback starts this many seconds into the clip, and wraps at its end.
    pub elapsed: f64,
    pub limit: Option<Limit>,
}

impl Cue {
    /// `volume` and `pitch` are as a game gives them.
    pub fn new(note: Note, action: CueAction, volume: f32, pitch: f32, elapsed: f64) -> Self {
        let volume = (cue_factor(volume, 0.0, 4.0) * note.volume).max(f32::MIN_POSITIVE);
        let pitch = cue_factor(pitch, 0.125, 8.0) * note.pitch;
        Self { action, clip: note.clip, volume, pitch, pan: 0.0, elapsed, limit: note.limit }
    }

    /// `pan` is as a game gives it.
    pub fn panned(self, pan: f32) -> Self {
        Self { pan: if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) }, ..self }
    }
}

#[derive(Clone)]
pub enum MixerCommand {
    Cue(Bus, Cue),
    /// Queues the next samples of the sound that the game makes itself.
    Stream(Samples),
    /// Pauses every voice of the game, or resumes those that the game has not paused itself.
    PauseGame(bool),
    /// Ends the loops of a bus and lets the rest ring out.
    StopLoops(Bus),
    StopAll(Bus),
    SetVolumes(Volumes),
}

/// The player's volume settings, as factors of the amplitude.
#[derive(Clone, Copy)]
pub struct Volumes {
    pub loops: f32,
    pub effects: f32,
    /// The volume of the samples that a game makes itself, in which music and effects are one.
    pub stream: f32,
}

impl Volumes {
    pub(super) fn amplitude(self, cue_volume: f32, looping: bool) -> f32 {
        let amplitude = cue_factor(cue_volume, 0.0, 4.0) * if looping { self.loops } else { self.effects };
        amplitude.max(1e-6)
    }
}

/// Clamps the volume or the pitch of a cue, in which zero means 1.
pub(super) fn cue_factor(value: f32, min: f32, max: f32) -> f32 {
    if value == 0.0 || value.is_nan() { 1.0 } else { value.clamp(min, max) }
}
