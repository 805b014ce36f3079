//! Sounds: a short one is kept decoded, and a long one as its file, to be decoded while it plays.

use super::Decoder;
use super::sound_file::{Part, split};
use anyhow::{Context, Result, ensure};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use std::collections::BTreeMap;
use std::sync::Arc;

pub const MAX_SOUND_BYTES: usize = 256 << 20;
const MAX_FRAMES: u64 = (MAX_SOUND_BYTES / size_of::<Frame>()) as u64;
/// A sound that is longer than this streams.
const MAX_DECODED_SECONDS: f64 = 10.0;
const NO_SAMPLES: &str = "it has no samples";

/// A handle to a sound. It is cheap to clone, and its clones are equal.
#[derive(Clone)]
pub struct Clip(Arc<Recording>);

struct Recording {
    /// Where the parts differ, this is the highest.
    sample_rate: u32,
    seconds: f64,
    body: Body,
}

pub enum Body {
    Decoded(Box<StaticSoundData>),
    /// The whole file, for a [`Decoder`].
    Streamed(Arc<[Part]>),
}

impl Clip {
    #[cfg(test)]
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Self::decode_with_warning(bytes, |_| ())
    }

    /// `warn` is told if a part of the sound is missing.
    pub(super) fn decode_with_warning(bytes: &[u8], warn: impl FnOnce(&str)) -> Result<Self> {
        let parts: Arc<[Part]> = split(bytes)?.into();
        if let Some(loss) = parts.iter().find_map(|part| part.loss) {
            warn(loss);
        }
        let lengths = count_frames(&parts)?;
        let (&sample_rate, _) = lengths.last_key_value().context(NO_SAMPLES)?;
        let seconds = lengths.iter().map(|(rate, frames)| *frames as f64 / f64::from(*rate)).sum();
        // A decoded sound has one rate, and a stream may change it.
        let streams = seconds > MAX_DECODED_SECONDS || lengths.len() > 1;
        let most = if streams { 0 } else { (MAX_DECODED_SECONDS * f64::from(sample_rate)) as usize };
        let (mut decoder, mut decoded) = (Decoder::open(&parts)?, Vec::new());
        while decoded.len() <= most && decoder.append_to(&mut decoded)? {}
        ensure!(!decoded.is_empty(), NO_SAMPLES);
        Ok(match streams {
            true => Self(Recording { sample_rate, seconds, body: Body::Streamed(parts) }.into()),
            false => Self::of(sample_rate, decoded),
        })
    }

    pub fn of(sample_rate: u32, frames: Vec<Frame>) -> Self {
        let seconds = frames.len() as f64 / f64::from(sample_rate);
        let data =
            StaticSoundData { sample_rate, frames: frames.into(), settings: Default::default(), slice: None };
        Self(Recording { sample_rate, seconds, body: Body::Decoded(data.into()) }.into())
    }

    pub fn sample_rate(&self) -> u32 {
        self.0.sample_rate
    }

    pub fn seconds(&self) -> f64 {
        self.0.seconds
    }

    pub(super) fn bytes(&self) -> usize {
        match self.body() {
            Body::Decoded(data) => size_of_val(&*data.frames),
            Body::Streamed(parts) => parts.iter().map(|part| part.bytes.len()).sum(),
        }
    }

    pub fn body(&self) -> &Body {
        &self.0.body
    }
}

/// Returns the frames at each rate. They are counted without decoding, since a header's count may be wrong or
/// missing.
fn count_frames(parts: &Arc<[Part]>) -> Result<BTreeMap<u32, u64>> {
    let (mut decoder, mut lengths, mut total) = (Decoder::open(parts)?, BTreeMap::new(), 0_u64);
    while let Some(frames) = decoder.skip_packet()? {
        total = total.saturating_add(frames);
        ensure!(total <= MAX_FRAMES, "it is over the limit of {} MiB decoded", MAX_SOUND_BYTES >> 20);
        *lengths.entry(decoder.sample_rate()).or_default() += frames;
    }
    Ok(lengths)
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
