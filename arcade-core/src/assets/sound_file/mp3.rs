//! Picks an MP3's frames out from among tags and junk.
//!
//! Symphonia takes bytes of a tag for frames, drops the frames whose rate or channels differ from the first
//! one's, and stops at the count in the first header, though another file may follow.

use super::part::{CUT_SHORT, MIXED_FORMATS, Part};
use crate::assets::sound_tags::leading_tag;
use anyhow::Result;

const MPEG1_KILOBITS: [usize; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KILOBITS: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES: [usize; 3] = [44_100, 48_000, 32_000];
/// After junk, a frame is believed only if so many stand in a row.
const FRAMES_TO_SYNC: usize = 3;
const LOST_FRAMES_ALLOWED: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
struct Signal {
    rate: usize,
    is_mono: bool,
}

/// Frames of one signal.
struct Run {
    signal: Signal,
    bytes: Vec<u8>,
    frames: u32,
}

/// Returns no part if there is no frame.
pub fn split(mut rest: &[u8]) -> Result<Vec<Part>> {
    let (mut parts, mut run, mut expected) = (Vec::new(), None::<Run>, None);
    let mut is_mixed = false;
    while !rest.is_empty() {
        let frame = frame_at(rest).filter(|(signal, _)| expected == Some(*signal) || is_in_sync(rest));
        expected = frame.map(|(signal, _)| signal);
        let Some((signal, length)) = frame else {
            is_mixed |=
                run.is_some() && [b"OggS", b"RIFF", b"fLaC"].iter().any(|start| rest.starts_with(*start));
            rest = &rest[leading_tag(rest).unwrap_or(1)..];
            continue;
        };
        if let Some(ended) = run.take_if(|run| run.signal != signal) {
            ended.into_part().add_to(&mut parts)?;
        }
        let run = run.get_or_insert(Run { signal, bytes: Vec::new(), frames: 0 });
        run.bytes.extend_from_slice(&rest[..length]);
        (run.frames, rest) = (run.frames + 1, &rest[length..]);
    }
    run.map(|last| last.into_part().add_to(&mut parts)).transpose()?;
    if let Some(last) = parts.last_mut().filter(|_| is_mixed) {
        last.loss = Some(MIXED_FORMATS);
    }
    Ok(parts)
}

/// Returns the signal and the length of the whole Layer III frame that `bytes` start with.
fn frame_at(bytes: &[u8]) -> Option<(Signal, usize)> {
    let &[0xff, version, rates, mode] = bytes.first_chunk()? else { return None };
    let (kilobits, samples, divisor) = match version & 0xfe {
        0xfa => (MPEG1_KILOBITS, 1152, 1),
        0xf2 => (MPEG2_KILOBITS, 576, 2),
        0xe2 => (MPEG2_KILOBITS, 576, 4),
        _ => return None,
    };
    let kilobits = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)?;
    let rate = MPEG1_RATES.get(usize::from(rates >> 2 & 3))? / divisor;
    let length = samples / 8 * kilobits * 1000 / rate + usize::from(rates >> 1 & 1);
    (length <= bytes.len()).then_some((Signal { rate, is_mono: mode >> 6 == 3 }, length))
}

/// Returns whether frames of one rate follow each other from here, far enough or up to a tag or the end.
fn is_in_sync(mut bytes: &[u8]) -> bool {
    let mut rate = None;
    for _ in 0..FRAMES_TO_SYNC {
        match frame_at(bytes) {
            Some((signal, length)) if *rate.get_or_insert(signal.rate) == signal.rate => {
                bytes = &bytes[length..];
            }
            _ => return bytes.is_empty() || leading_tag(bytes).is_some(),
        }
    }
    true
}

impl Run {
    fn into_part(mut self) -> Part {
        // The count leaves out the frame that it stands in.
        let frames = self.frames - 1;
        // Some encoders count that frame too, and a frame or two are often lost to a tag.
        let is_cut = |count: u32| count != u32::MAX && count > frames + LOST_FRAMES_ALLOWED;
        let loss = self.stated_count().filter(|count| is_cut(u32::from_be_bytes(**count))).map(|_| CUT_SHORT);
        if let Some(count) = self.stated_count().filter(|count| u32::from_be_bytes(**count) < frames) {
            *count = u32::MAX.to_be_bytes();
        }
        Part { is_mp3: true, loss, ..Part::new(self.bytes) }
    }

    /// Finds the number of frames in a Xing or a VBRI header.
    fn stated_count(&mut self) -> Option<&mut [u8; 4]> {
        let xing = match (MPEG1_RATES.contains(&self.signal.rate), self.signal.is_mono) {
            (true, false) => 36,
            (true, true) | (false, false) => 21,
            (false, true) => 13,
        };
        let at = match self.bytes.get(xing..)? {
            [b'X', b'i', b'n', b'g', _, _, _, flags, ..] | [b'I', b'n', b'f', b'o', _, _, _, flags, ..] => {
                (flags & 1 != 0).then_some(xing + 8)?
            }
            _ => self.bytes.get(36..)?.starts_with(b"VBRI").then_some(50)?,
        };
        self.bytes.get_mut(at..)?.first_chunk_mut()
    }
}
