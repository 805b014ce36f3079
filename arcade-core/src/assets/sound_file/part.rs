//! A stretch of a sound file that has one encoding, rate and number of channels.

use anyhow::{Result, ensure};
use std::sync::Arc;

/// Each part needs a decoder of its own, which takes time to set up.
const MAX_PARTS: usize = 1000;

pub(super) const CUT_SHORT: &str = "it is cut short, so only its start plays";
pub(super) const MIXED_FORMATS: &str =
    "it goes on in another format, which does not play; convert all of it to one";

pub struct Part {
    /// The part as a file of its own.
    pub bytes: Arc<[u8]>,
    /// Whatever is decoded after so many frames is padding.
    pub frames: Option<u64>,
    pub is_mp3: bool,
    /// This says why the file holds less sound than it was meant to.
    pub loss: Option<&'static str>,
}

impl Part {
    pub(super) fn new(bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { bytes: bytes.into(), frames: None, is_mp3: false, loss: None }
    }

    pub(super) fn add_to(self, parts: &mut Vec<Self>) -> Result<()> {
        ensure!(parts.len() < MAX_PARTS, "it is over the limit of {MAX_PARTS} joined sounds");
        parts.push(self);
        Ok(())
    }
}
