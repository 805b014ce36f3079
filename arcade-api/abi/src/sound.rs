//! Cues, by which a game asks the core for sound.

use crate::base::Str;
use crate::platform::derive::StableAbi;
use serde::{Deserialize, Serialize};

/// An action says what to do with a sound. All but `PLAY` act on every voice of it that this game has
/// started.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct CueAction(pub u32);

impl CueAction {
    /// Plays it once, over whatever else is sounding.
    pub const PLAY: CueAction = CueAction(0);
    /// Plays it until it is stopped. If it is looping already, only its volume, pitch and pan change.
    pub const LOOP: CueAction = CueAction(1);
    /// Holds it where it is.
    pub const PAUSE: CueAction = CueAction(2);
    /// Goes on from where it was held.
    pub const RESUME: CueAction = CueAction(3);
    /// Ends it.
    pub const STOP: CueAction = CueAction(4);
}

/// One request for sound. The core holds a game's sounds while it is paused and ends them with it.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Cue {
    /// The action says what to do.
    pub action: CueAction,
    /// The amplitude as a factor, up to 4. Zero means 1.
    pub volume: f32,
    /// The speed as a factor, from 1/8 to 8: 2 is an octave up. Zero means 1.
    pub pitch: f32,
    /// The sound: `eat.wav` is the game's own, `arcade:coin.wav` is from the shared set.
    pub name: Str,
    /// The sound is heard here, from -1 on the left to 1 on the right. It is from ABI 1.1.
    pub pan: f32,
}
