//! Reads sound at any speed through a windowed sinc, so that no false tones fold into it.

use std::f64::consts::PI;
use std::sync::LazyLock;

pub type Frame = [f32; 2];

/// The sinc's zeroes on each side, and the table's steps from one to the next.
const ZEROES: usize = 12;
const STEPS: usize = 256;
/// Of the lower of the two Nyquist frequencies; the rest is the filter's slope.
const PASSBAND: f64 = 0.9;

static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let value = |step: usize| {
        let x = (step as f64 / STEPS as f64 * PI).max(f64::MIN_POSITIVE);
        let angle = (x / ZEROES as f64).min(PI);
        x.sin() / x * (0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos())
    };
    (0..ZEROES * STEPS + 2).map(|step| value(step) as f32).collect()
});

#[derive(Default)]
pub struct Resampler {
    frames: Vec<Frame>,
    /// Where in `frames` the next read is.
    position: f64,
}

impl Resampler {
    pub fn push(&mut self, frames: &[Frame], step: f64) {
        let spent = ((self.position - reach(step)) as usize).min(self.frames.len());
        self.frames.drain(..spent);
        self.position -= spent as f64;
        // One sample that is no number would stay in the fade for ever.
        let tame = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
        self.frames.extend(frames.iter().map(|frame| frame.map(tame)));
    }

    /// How many of the pushed frames lie ahead.
    pub fn unread(&self) -> f64 {
        self.frames.len() as f64 - self.position
    }

    pub fn keep_newest(&mut self, frames: f64) {
        self.position = self.position.max(self.frames.len() as f64 - frames);
    }

    /// One frame, after which it moves on by `step` of the pushed ones. None if those have run out.
    pub fn read(&mut self, step: f64) -> Option<Frame> {
        let (reach, kernel) = (reach(step), KERNEL.as_slice());
        let (first, last) = ((self.position - reach).ceil() as usize, (self.position + reach) as usize);
        let stride = ((ZEROES * STEPS) as f64 / reach) as f32;
        let start = (first as f64 - self.position) as f32;
        let mut sum = [0.0; 2];
        for (index, frame) in self.frames.get(first..=last)?.iter().enumerate() {
            let at = (start + index as f32).abs() * stride;
            let whole = (at as usize).min(ZEROES * STEPS);
            let weight = kernel[whole] + (kernel[whole + 1] - kernel[whole]) * (at - whole as f32);
            sum = [sum[0] + frame[0] * weight, sum[1] + frame[1] * weight];
        }
        self.position += step;
        Some(sum.map(|side| side * stride / STEPS as f32))
    }
}

/// How many frames to each side a read looks.
fn reach(step: f64) -> f64 {
    ZEROES as f64 * step.max(1.0) / PASSBAND
}
