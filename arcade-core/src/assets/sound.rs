//! Decoded sounds.

use anyhow::{Context, Result, ensure};
use kira::sound::static_sound::StaticSoundData;
use std::io::Cursor;
use std::sync::Arc;

pub const MAX_SOUND_BYTES: usize = 256 << 20;

/// Cheap to clone; clones are equal.
#[derive(Clone)]
pub struct Clip(pub Arc<StaticSoundData>);

impl Clip {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        // The header tells the length, so a long sound is refused before it is decoded.
        if let Ok(header) = hound::WavReader::new(bytes) {
            let decoded = (header.duration() as usize).min(bytes.len()) * size_of::<kira::Frame>();
            ensure!(
                decoded <= MAX_SOUND_BYTES,
                "it is over the limit of {} MiB decoded",
                MAX_SOUND_BYTES >> 20
            );
        }
        let data =
            StaticSoundData::from_cursor(Cursor::new(bytes)).context("it is not a WAV that can be played")?;
        ensure!(data.num_frames() > 0, "it has no samples");
        Ok(Self(data.into()))
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
