//! Sound: cues go in, and samples come out.

mod mixer;
mod wav;

pub use mixer::{Bus, Cue, Mixer, Order};
pub use wav::WavRecorder;
