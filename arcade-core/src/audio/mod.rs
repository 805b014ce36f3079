//! Sound: cues go in, and samples come out.

mod mixer;
mod music;
mod resampler;
mod stream;
mod voice;
mod wav;

pub use mixer::{Bus, Cue, Mixer, Order, Volumes};
pub use stream::Samples;
pub use wav::WavRecorder;
