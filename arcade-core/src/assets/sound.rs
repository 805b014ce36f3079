//! Sounds: a short one is kept decoded, and a long one as its file, to be decoded while it plays.

use super::Decoder;
use anyhow::{Result, ensure};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use std::sync::Arc;

pub const MAX_SOUND_BYTES: usize = 256 << 20;
const MAX_FRAMES: u64 = (MAX_SOUND_BYTES / size_of::<Frame>()) as u64;
/// A sound that is longer than this streams.
const MAX_DECODED_SECONDS: u64 = 10;

/// A handle to a sound. It is cheap to clone, and its clones are equal.
#[derive(Clone)]
pub struct Clip(Arc<Recording>);

struct Recording {
    sample_rate: u32,
    frames: u64,
    body: Body,
}

pub enum Body {
    Decoded(Box<StaticSoundData>),
    /// The whole file, for a [`Decoder`].
    Streamed(Arc<[u8]>),
}

impl Clip {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let file: Arc<[u8]> = bytes.into();
        let mut decoder = Decoder::open(&file)?;
        let sample_rate = decoder.sample_rate;
        // The frames are counted without decoding, since a header's count may be wrong or missing.
        let frames = decoder.skip(MAX_FRAMES + 1)?;
        ensure!(frames <= MAX_FRAMES, "it is over the limit of {} MiB decoded", MAX_SOUND_BYTES >> 20);
        let (mut decoder, mut decoded) = (Decoder::open(&file)?, Vec::new());
        let most = (MAX_DECODED_SECONDS * u64::from(sample_rate)) as usize;
        let streams = frames > most as u64;
        while decoded.len() <= if streams { 0 } else { most } && decoder.append_to(&mut decoded)? {}
        ensure!(!decoded.is_empty(), "it has no samples");
        Ok(match streams {
            true => Self(Recording { sample_rate, frames, body: Body::Streamed(file) }.into()),
            false => Self::of(sample_rate, decoded),
        })
    }

    pub fn of(sample_rate: u32, frames: Vec<Frame>) -> Self {
        let count = frames.len() as u64;
        let data =
            StaticSoundData { sample_rate, frames: frames.into(), settings: Default::default(), slice: None };
        Self(Recording { sample_rate, frames: count, body: Body::Decoded(data.into()) }.into())
    }

    pub fn sample_rate(&self) -> u32 {
        self.0.sample_rate
    }

    pub fn seconds(&self) -> f64 {
        self.0.frames as f64 / f64::from(self.0.sample_rate)
    }

    pub(super) fn bytes(&self) -> usize {
        match self.body() {
            Body::Decoded(data) => size_of_val(&*data.frames),
            Body::Streamed(file) => file.len(),
        }
    }

    pub fn body(&self) -> &Body {
        &self.0.body
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
