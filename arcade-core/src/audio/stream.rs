//! Plays the samples that a game makes tick by tick.
//!
//! Ticks follow one clock and the device another, so a little sound is buffered, and it is read slightly
//! faster or slower to keep that buffer level. All times here are in seconds.

use super::resampler::{Resampler, StereoFrame};
use arcade_api::abi::SAMPLE_RATE;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

const DEVICE_RATE: f64 = SAMPLE_RATE as f64;
/// A tick can be this late without a gap in the sound.
const TARGET_BUFFER: f64 = 0.03;
/// If the sound falls further behind the picture than this, the stream starts afresh.
const MAX_BACKLOG: f64 = 0.2;
/// Sound that nothing follows for this long is dropped, so that the mixer can sleep.
const IDLE_TIMEOUT: f64 = 1.5;
/// The buffer's level is averaged over this time, as it rises with each tick and falls with each block.
const SMOOTHING_TIME: f64 = 0.1;
/// The speed changes by this much for a second of error. That is too little to hear, so a larger gain
/// is added for whatever exceeds a small error.
const SMALL_ERROR_GAIN: f64 = 0.4;
const LARGE_ERROR_GAIN: f64 = 5.0;
const SMALL_ERROR: f64 = 0.008;
/// An error that lasts this long is taken for drift between the clocks.
const DRIFT_TIME: f64 = 4.0;
const MAX_CORRECTION: f64 = 0.1;
/// A crossfade decays by this factor in each frame. A start or a stop without one would click.
const FADE_DECAY: f32 = 0.99;

/// One tick's sound.
#[derive(Clone, Serialize, Deserialize)]
pub struct Samples {
    pub rate: f64,
    pub frames: Vec<StereoFrame>,
}

impl Samples {
    pub const RATES: RangeInclusive<f64> = 1000.0..=4_194_304.0;
}

#[derive(Default)]
pub struct Stream {
    resampler: Resampler,
    rate: f64,
    /// The usual length of a tick's sound.
    chunk_length: f64,
    /// This is `None` while the buffer is filling.
    playback: Option<Playback>,
    /// The time since the last samples came.
    idle_time: f64,
    /// The game's clock is this much faster than the device's.
    drift: f64,
    last: StereoFrame,
    /// The frame at the last start or stop, and how much of each new one is still that.
    fade: (StereoFrame, f32),
}

/// The level that the buffer should have, and the smoothed level that it has.
struct Playback {
    target: f64,
    level: f64,
}

impl Stream {
    pub fn push(&mut self, Samples { rate, frames }: Samples) {
        if !Samples::RATES.contains(&rate) {
            return;
        }
        let length = frames.len() as f64 / rate;
        if rate != self.rate {
            self.stop();
            (self.rate, self.chunk_length, self.resampler) = (rate, length, Resampler::default());
        }
        (self.chunk_length, self.idle_time) = (self.chunk_length + (length - self.chunk_length) / 4.0, 0.0);
        self.resampler.push(&frames, rate / DEVICE_RATE);
        if self
            .playback
            .as_ref()
            .is_some_and(|playback| self.resampler.unread() / rate > playback.target + length + MAX_BACKLOG)
        {
            self.stop();
        }
        if self.playback.is_none() {
            self.resampler.keep_newest((TARGET_BUFFER + 2.0 * self.chunk_length) * rate);
        }
    }

    /// Returns whether [`Stream::mix_into`] would add nothing until more samples come.
    pub fn is_silent(&self) -> bool {
        self.resampler.unread() <= 0.0 && self.last == [0.0; 2]
    }

    /// Adds the next of the sound to interleaved stereo `samples`.
    pub fn mix_into(&mut self, samples: &mut [f32], volume: f32) {
        if self.is_silent() {
            return;
        }
        let duration = samples.len() as f64 / 2.0 / DEVICE_RATE;
        let step = self.rate / DEVICE_RATE * self.update_speed(duration);
        for mixed in samples.as_chunks_mut::<2>().0 {
            let frame = self.playback.as_ref().and_then(|_| self.resampler.read(step));
            if frame.is_none() {
                self.stop();
            }
            let (from, weight) = &mut self.fade;
            *weight = if *weight < 1e-4 { 0.0 } else { *weight * FADE_DECAY };
            for (side, new) in frame.unwrap_or_default().into_iter().enumerate() {
                self.last[side] = new + (from[side] - new) * *weight;
                mixed[side] = (mixed[side] + self.last[side] * volume).clamp(-1.0, 1.0);
            }
        }
        self.idle_time += duration;
        if self.playback.is_none() && self.idle_time > IDLE_TIMEOUT {
            self.resampler = Resampler::default();
        }
    }

    fn stop(&mut self) {
        if self.playback.take().is_some() {
            self.fade = (self.last, 1.0);
        }
    }

    /// Starts playback once the buffer is full enough, and returns the speed for the next `duration` of sound.
    fn update_speed(&mut self, duration: f64) -> f64 {
        let level = self.resampler.unread() / self.rate;
        if self.playback.is_none() && level >= TARGET_BUFFER + self.chunk_length {
            // Samples have just come, so the level is at the top of its swing.
            let target = level - (self.chunk_length - duration).max(0.0) / 2.0;
            (self.playback, self.fade) = (Some(Playback { target, level: target }), (self.last, 1.0));
        }
        let Some(playback) = &mut self.playback else { return 1.0 };
        playback.level +=
            (level - playback.level) * (duration / SMOOTHING_TIME.max(6.0 * self.chunk_length)).min(1.0);
        let error = playback.level - playback.target;
        let correction =
            SMALL_ERROR_GAIN * error + LARGE_ERROR_GAIN * (error - error.clamp(-SMALL_ERROR, SMALL_ERROR));
        self.drift = (self.drift + correction * duration / DRIFT_TIME).clamp(-MAX_CORRECTION, MAX_CORRECTION);
        1.0 + (self.drift + correction).clamp(-MAX_CORRECTION, MAX_CORRECTION)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_api::Rng;
    use std::f64::consts::TAU;

    const TICK_RATE: f64 = 59.73;

    struct Simulation {
        stream: Stream,
        rate: f64,
        pitch: f64,
        ticks: u32,
        heard: Vec<f32>,
    }

    impl Simulation {
        fn new(rate: f64, pitch: f64) -> Self {
            Self { stream: Stream::default(), rate, pitch, ticks: 0, heard: Vec::new() }
        }

        fn tick(&mut self) {
            let [start, end] =
                [0, 1].map(|more| (f64::from(self.ticks + more) / TICK_RATE * self.rate) as u32);
            let tone = |at| [(f64::from(at) / self.rate * self.pitch * TAU).sin() as f32 / 2.0; 2];
            self.stream.push(Samples { rate: self.rate, frames: (start..end).map(tone).collect() });
            self.ticks += 1;
        }

        fn block(&mut self) {
            let mut block = [0.0; 1024];
            self.stream.mix_into(&mut block, 1.0);
            self.heard.extend(block.into_iter().step_by(2));
        }

        /// Ticks come up to 12 ms late, and the device runs at `speed`.
        fn play(mut self, seconds: f64, speed: f64) -> Self {
            let (mut rng, mut lateness) = (Rng::new(1), 0.0);
            for block in 0..(seconds * DEVICE_RATE / 512.0) as u32 {
                let now = f64::from(block) * 512.0 / DEVICE_RATE / speed;
                while f64::from(self.ticks) / TICK_RATE + lateness <= now {
                    self.tick();
                    lateness = f64::from(rng.below(13)) / 1000.0;
                }
                self.block();
            }
            self
        }
    }

    /// Returns the most that a sample differs from where a pure tone would have gone on to.
    fn roughness(heard: &[f32], pitch: f64) -> f32 {
        let factor = 2.0 * (pitch / DEVICE_RATE * TAU).cos() as f32;
        heard.windows(3).map(|w| (w[2] - factor * w[1] + w[0]).abs()).fold(0.0, f32::max)
    }

    fn peak(heard: &[f32]) -> f32 {
        heard.iter().fold(0.0, |most, sample| sample.abs().max(most))
    }

    #[test]
    fn a_tone_keeps_its_pitch_and_level_from_any_rate() {
        for rate in [8000.0, 32_040.5, 44_100.0, 48_000.0, 131_072.0] {
            let heard = Simulation::new(rate, 440.0).play(6.0, 1.0).heard;
            let late = heard.last_chunk::<144_000>().unwrap();
            let cycles = late.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
            assert!(cycles.abs_diff(3 * 440) <= 2, "{cycles} cycles from {rate}");
            assert!((peak(late) - 0.5).abs() < 0.005 && roughness(late, 440.0) < 0.001, "from {rate}");
        }
    }

    #[test]
    fn what_the_device_cannot_hold_is_filtered_out() {
        assert!(peak(&Simulation::new(131_072.0, 30_000.0).play(1.0, 1.0).heard[9600..]) < 0.001);
    }

    #[test]
    fn a_device_with_another_clock_gets_no_gap_and_no_growing_delay() {
        for speed in [0.95, 0.998, 1.002, 1.05] {
            let simulation = Simulation::new(32_768.0, 440.0).play(40.0, speed);
            let gaps = simulation.heard[9600..].chunks(110).filter(|cycle| peak(cycle) < 0.49).count();
            assert!(
                gaps <= 1 && roughness(&simulation.heard[9600..], 440.0) < 0.001,
                "{gaps} gaps at {speed}"
            );
            assert!(
                (0.01..0.07).contains(&(simulation.stream.resampler.unread() / simulation.rate)),
                "at {speed}"
            );
        }
    }

    #[test]
    fn a_pause_fades_out_and_in_with_no_click_and_lets_the_mixer_sleep() {
        let mut simulation = Simulation::new(44_100.0, 100.0).play(0.5, 1.0);
        (0..200).for_each(|_| simulation.block());
        assert!(simulation.stream.is_silent());
        (0..40).for_each(|_| simulation.tick());
        assert!(simulation.stream.resampler.unread() / simulation.rate < 0.07, "a backlog is dropped");
        (0..4).for_each(|_| simulation.block());
        assert!(peak(simulation.heard.last_chunk::<512>().unwrap()) > 0.45);
        assert!(simulation.heard.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02));
    }
}
