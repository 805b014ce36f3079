//! Sound: cues go in, and samples come out.

mod mixer;
mod resampler;
mod stream;
mod wav;

pub use mixer::{Bus, Cue, Mixer, Order, Volumes};
pub use stream::Samples;
pub use wav::WavRecorder;
