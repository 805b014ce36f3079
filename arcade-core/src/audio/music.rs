//! A long sound, decoded as it plays.
//!
//! Kira streams from a thread of its own and plays silence when that is late, so `--wav`, which mixes
//! faster than time passes, would have gaps. This decodes on the thread that mixes.

use super::panner::Panner;
use crate::assets::{Decoder, Part, guarded};
use anyhow::Result;
use arcade_api::abi::SAMPLE_RATE;
use kira::{Frame, interpolate_frame};
use std::sync::Arc;

/// The gain moves this far in a frame, so that a fade takes 10 ms, as it does for the other voices.
const FADE_STEP: f32 = 100.0 / SAMPLE_RATE as f32;

pub struct Music {
    pub volume: f32,
    pub pitch: f64,
    file: Arc<[Part]>,
    looping: bool,
    /// The decoder is dropped once the sound has ended.
    decoder: Option<Decoder>,
    /// The rest of the newest packet is kept in reverse, so that the next frame can be popped.
    decoded: Vec<Frame>,
    /// The playback position is `fraction` of the way from the second of these to the third.
    window: [Frame; 4],
    fraction: f64,
    /// A frame of the mix lasts this many of the newest packet's. Joined files may differ in it.
    step: f64,
    gain: f32,
    panner: Panner,
}

impl Music {
    pub fn start(
        file: &Arc<[Part]>,
        seconds: f64,
        looping: bool,
        volume: f32,
        pitch: f64,
        panner: Panner,
    ) -> Self {
        let open = || {
            let (mut decoder, mut skipped) = (Decoder::open(file)?, 0.0);
            while skipped < seconds
                && let Some(frames) = decoder.skip_packet()?
            {
                skipped += frames as f64 / f64::from(decoder.sample_rate());
            }
            Ok(decoder)
        };
        let (file, decoder, window) = (file.clone(), guarded(open).ok(), [Frame::ZERO; 4]);
        Self {
            volume,
            pitch,
            file,
            looping,
            decoder,
            decoded: Vec::new(),
            window,
            fraction: 3.0,
            step: 1.0,
            gain: volume,
            panner,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.decoder.is_none()
    }

    pub fn is_silent(&self) -> bool {
        self.gain == 0.0
    }

    /// Adds the music to `samples`. Unless it `is_audible`, it fades out and then keeps its place.
    pub fn mix_into(&mut self, samples: &mut [f32], is_audible: bool) {
        if self.has_ended() {
            return;
        }
        let target = if is_audible { self.volume } else { 0.0 };
        for [left, right] in samples.as_chunks_mut().0 {
            self.gain += (target - self.gain).clamp(-FADE_STEP, FADE_STEP);
            if self.is_silent() {
                return;
            }
            while self.fraction >= 1.0 {
                self.window.rotate_left(1);
                self.window[3] = self.next_frame();
                self.fraction -= 1.0;
            }
            let [before, from, to, after] = self.window;
            let frame = interpolate_frame(before, from, to, after, self.fraction as f32) * self.gain;
            let frame = self.panner.next(frame);
            (*left, *right) =
                ((*left + frame.left).clamp(-1.0, 1.0), (*right + frame.right).clamp(-1.0, 1.0));
            self.fraction += self.pitch * self.step;
        }
    }

    fn next_frame(&mut self) -> Frame {
        if self.decoded.is_empty() && self.decoder.is_some() && !guarded(|| self.refill()).unwrap_or(false) {
            self.decoder = None;
        }
        self.decoded.pop().unwrap_or(Frame::ZERO)
    }

    /// Decodes the next packet. Returns false if the sound has ended.
    fn refill(&mut self) -> Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let mut may_wrap = self.looping;
        while self.decoded.is_empty() {
            if !decoder.append_to(&mut self.decoded)? {
                if !std::mem::take(&mut may_wrap) {
                    return Ok(false);
                }
                *decoder = Decoder::open(&self.file)?;
            }
        }
        self.step = f64::from(decoder.sample_rate()) / f64::from(SAMPLE_RATE);
        self.decoded.reverse();
        Ok(true)
    }
}
