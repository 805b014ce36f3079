//! Plays the samples that a game makes tick by tick.
//!
//! Ticks follow one clock and the device another, so a little sound is kept in reserve, and it is read
//! slightly faster or slower to keep that reserve level.

use super::resampler::{Frame, Resampler};
use arcade_api::abi::SAMPLE_RATE;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

const DEVICE_RATE: f64 = SAMPLE_RATE as f64;
/// In seconds, as are all times here: how late a tick can be unheard.
const RESERVE: f64 = 0.03;
/// Any further behind the picture, it starts afresh.
const MAX_BACKLOG: f64 = 0.2;
/// Sound that nothing follows for this long is dropped, so that the mixer can sleep.
const PATIENCE: f64 = 1.5;
/// Over this, the level is averaged, as it rises with each tick and falls with each block.
const SMOOTHING: f64 = 0.1;
/// The change of speed for a second of error: too gentle to hear within the slack, and firm past it.
const GENTLE: f64 = 0.4;
const FIRM: f64 = 5.0;
const SLACK: f64 = 0.008;
/// How long it takes to put a lasting error down to the clocks.
const LEARNING: f64 = 4.0;
const MAX_CORRECTION: f64 = 0.1;
/// For each frame: a start or a stop takes a few milliseconds, or it would click.
const FADE: f32 = 0.99;

/// One tick's sound.
#[derive(Serialize, Deserialize)]
pub struct Samples {
    pub rate: f64,
    pub frames: Vec<Frame>,
}

impl Samples {
    pub const RATES: RangeInclusive<f64> = 1000.0..=4_194_304.0;
}

#[derive(Default)]
pub struct Stream {
    resampler: Resampler,
    rate: f64,
    /// The usual length of a tick's sound.
    portion: f64,
    /// None while the reserve is being gathered.
    flow: Option<Flow>,
    /// Since the last samples came.
    waited: f64,
    /// How much faster the game's clock is than the device's.
    drift: f64,
    last: Frame,
    /// The frame at the last start or stop, and how much of each new one is still that.
    fade: (Frame, f32),
}

struct Flow {
    goal: f64,
    level: f64,
}

impl Stream {
    pub fn push(&mut self, Samples { rate, frames }: Samples) {
        if !Samples::RATES.contains(&rate) {
            return;
        }
        let length = frames.len() as f64 / rate;
        if rate != self.rate {
            self.break_off();
            (self.rate, self.portion, self.resampler) = (rate, length, Resampler::default());
        }
        (self.portion, self.waited) = (self.portion + (length - self.portion) / 4.0, 0.0);
        self.resampler.push(&frames, rate / DEVICE_RATE);
        if self
            .flow
            .as_ref()
            .is_some_and(|flow| self.resampler.unread() / rate > flow.goal + length + MAX_BACKLOG)
        {
            self.break_off();
        }
        if self.flow.is_none() {
            self.resampler.keep_newest((RESERVE + 2.0 * self.portion) * rate);
        }
    }

    /// Whether [`Stream::mix_into`] would add nothing until more samples come.
    pub fn is_silent(&self) -> bool {
        self.resampler.unread() <= 0.0 && self.last == [0.0; 2]
    }

    /// Adds the next of it to left, right, left, ...
    pub fn mix_into(&mut self, samples: &mut [f32], volume: f32) {
        if self.is_silent() {
            return;
        }
        let span = samples.len() as f64 / 2.0 / DEVICE_RATE;
        let step = self.rate / DEVICE_RATE * self.steer(span);
        for mixed in samples.as_chunks_mut::<2>().0 {
            let frame = self.flow.as_ref().and_then(|_| self.resampler.read(step));
            if frame.is_none() {
                self.break_off();
            }
            let (held, share) = &mut self.fade;
            *share = if *share < 1e-4 { 0.0 } else { *share * FADE };
            for (side, new) in frame.unwrap_or_default().into_iter().enumerate() {
                self.last[side] = new + (held[side] - new) * *share;
                mixed[side] = (mixed[side] + self.last[side] * volume).clamp(-1.0, 1.0);
            }
        }
        self.waited += span;
        if self.flow.is_none() && self.waited > PATIENCE {
            self.resampler = Resampler::default();
        }
    }

    fn break_off(&mut self) {
        if self.flow.take().is_some() {
            self.fade = (self.last, 1.0);
        }
    }

    /// The speed for the next `span` of sound.
    fn steer(&mut self, span: f64) -> f64 {
        let level = self.resampler.unread() / self.rate;
        if self.flow.is_none() && level >= RESERVE + self.portion {
            // Samples have just come, so the level is at the top of its swing.
            let goal = level - (self.portion - span).max(0.0) / 2.0;
            (self.flow, self.fade) = (Some(Flow { goal, level: goal }), (self.last, 1.0));
        }
        let Some(flow) = &mut self.flow else { return 1.0 };
        flow.level += (level - flow.level) * (span / SMOOTHING.max(6.0 * self.portion)).min(1.0);
        let error = flow.level - flow.goal;
        let pull = GENTLE * error + FIRM * (error - error.clamp(-SLACK, SLACK));
        self.drift = (self.drift + pull * span / LEARNING).clamp(-MAX_CORRECTION, MAX_CORRECTION);
        1.0 + (self.drift + pull).clamp(-MAX_CORRECTION, MAX_CORRECTION)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_api::Rng;
    use std::f64::consts::TAU;

    const TICK_RATE: f64 = 59.73;

    struct Rig {
        stream: Stream,
        rate: f64,
        pitch: f64,
        ticks: u32,
        heard: Vec<f32>,
    }

    impl Rig {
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

    /// The most that a sample differs from where a pure tone would have gone on to.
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
            let heard = Rig::new(rate, 440.0).play(6.0, 1.0).heard;
            let late = heard.last_chunk::<144_000>().unwrap();
            let cycles = late.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
            assert!(cycles.abs_diff(3 * 440) <= 2, "{cycles} cycles from {rate}");
            assert!((peak(late) - 0.5).abs() < 0.005 && roughness(late, 440.0) < 0.001, "from {rate}");
        }
    }

    #[test]
    fn what_the_device_cannot_hold_is_filtered_out() {
        assert!(peak(&Rig::new(131_072.0, 30_000.0).play(1.0, 1.0).heard[9600..]) < 0.001);
    }

    #[test]
    fn a_device_with_another_clock_gets_no_gap_and_no_growing_delay() {
        for speed in [0.95, 0.998, 1.002, 1.05] {
            let rig = Rig::new(32_768.0, 440.0).play(40.0, speed);
            let gaps = rig.heard[9600..].chunks(110).filter(|cycle| peak(cycle) < 0.49).count();
            assert!(gaps <= 1 && roughness(&rig.heard[9600..], 440.0) < 0.001, "{gaps} gaps at {speed}");
            assert!((0.01..0.07).contains(&(rig.stream.resampler.unread() / rig.rate)), "at {speed}");
        }
    }

    #[test]
    fn a_pause_fades_out_and_in_with_no_click_and_lets_the_mixer_sleep() {
        let mut rig = Rig::new(44_100.0, 100.0).play(0.5, 1.0);
        (0..200).for_each(|_| rig.block());
        assert!(rig.stream.is_silent());
        (0..40).for_each(|_| rig.tick());
        assert!(rig.stream.resampler.unread() / rig.rate < 0.07, "a backlog is dropped");
        (0..4).for_each(|_| rig.block());
        assert!(peak(rig.heard.last_chunk::<512>().unwrap()) > 0.45);
        assert!(rig.heard.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02));
    }
}
