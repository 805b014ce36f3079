//! Mixes cues and streams into samples.

mod command;
mod mixer;
mod music;
mod panner;
mod resampler;
mod stream;
#[cfg(test)]
mod tests;
mod voice;
mod wav;

pub use command::{Bus, Cue, MixerCommand, Volumes};
pub use mixer::Mixer;
pub use stream::Samples;
pub use wav::WavRecorder;
