//! Encodes the sound as µ-law at half its rate, which is 24 kB/s for each channel.
//!
//! A better codec needs WebCodecs, which browsers keep from a page that is served without HTTPS. A message has the
//! number of channels, which is 1 while both are the same, and then their samples in turn.

use crate::protocol::{Kind, message};
use audio_codec_algorithms::encode_ulaw;
use std::time::{Duration, Instant};
use tungstenite::Bytes;

/// Sound waits this long for a picture, so that one packet carries both.
const MAX_WAIT: Duration = Duration::from_millis(20);
/// This low-pass filter removes what half the rate cannot hold. It is a half-band sinc in a Hamming window.
const FILTER: [f32; 15] = [
    -0.0037, 0.0, 0.0162, 0.0, -0.0684, 0.0, 0.3049, 0.5019, 0.3049, 0.0, -0.0684, 0.0, 0.0162, 0.0, -0.0037,
];

#[derive(Default)]
pub struct SoundEncoder {
    /// These frames have not been sent, but for a few that the filter still needs.
    frames: Vec<[f32; 2]>,
    due: Option<Instant>,
}

impl SoundEncoder {
    pub fn push(&mut self, samples: &[f32], now: Instant) {
        self.frames.extend(samples.as_chunks().0);
        self.due.get_or_insert(now + MAX_WAIT);
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Call when a picture is about to go out.
    pub fn hurry(&mut self) {
        self.due = self.due.map(|due| due - MAX_WAIT);
    }

    /// Returns a message if one is due.
    pub fn take(&mut self, now: Instant) -> Option<Bytes> {
        self.due.take_if(|due| *due <= now)?;
        let encode = |window: &[[f32; 2]], channel: usize| {
            let sum: f32 = window.iter().zip(FILTER).map(|(frame, weight)| frame[channel] * weight).sum();
            encode_ulaw((sum * f32::from(i16::MAX)) as i16)
        };
        let windows = self.frames.windows(FILTER.len()).step_by(2);
        let pairs: Vec<_> = windows.map(|window| [encode(window, 0), encode(window, 1)]).collect();
        self.frames.drain(..2 * pairs.len());
        let channels = if pairs.iter().all(|[left, right]| left == right) { 1 } else { 2 };
        let content =
            [channels as u8].into_iter().chain(pairs.iter().flat_map(|pair| &pair[..channels]).copied());
        (!pairs.is_empty()).then(|| message(Kind::Sound, &Vec::from_iter(content)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use audio_codec_algorithms::decode_ulaw;

    /// Sends a second of a tone in blocks of an odd length. Returns the channels, and the left one's samples.
    fn sent(hertz: f32, right: f32) -> (u8, Vec<f32>) {
        let tone =
            (0..48_000).map(|frame| 0.5 * (frame as f32 / 48_000.0 * hertz * std::f32::consts::TAU).sin());
        let samples: Vec<_> = tone.flat_map(|sample| [sample, sample * right]).collect();
        let (mut encoder, now, mut channels, mut left) =
            (SoundEncoder::default(), Instant::now(), 0, Vec::new());
        for block in samples.chunks(2 * 801) {
            encoder.push(block, now);
            assert!(encoder.take(now).is_none());
            let message = encoder.take(now + MAX_WAIT).unwrap();
            channels = message[1];
            left.extend(
                message[2..]
                    .iter()
                    .step_by(channels.into())
                    .map(|byte| f32::from(decode_ulaw(*byte)) / 32_768.0),
            );
        }
        (channels, left)
    }

    #[test]
    fn a_tone_keeps_its_shape_across_blocks_and_is_stereo_only_if_it_must_be() {
        let ((mono, samples), (stereo, same)) = (sent(440.0, 1.0), sent(440.0, 0.0));
        assert_eq!((mono, stereo, samples.len()), (1, 2, 23_993));
        assert_eq!(samples, same);
        let exact =
            |index: usize| 0.5 * ((2 * index + 7) as f32 / 48_000.0 * 440.0 * std::f32::consts::TAU).sin();
        assert!(samples.iter().enumerate().all(|(index, sample)| (sample - exact(index)).abs() < 0.02));
    }

    #[test]
    fn a_tone_that_half_the_rate_cannot_hold_is_not_heard_lower() {
        assert!(sent(19_000.0, 1.0).1.iter().all(|sample| sample.abs() < 0.01));
    }
}
