//! Moves a sound to the left or the right.

use arcade_api::abi::SAMPLE_RATE;
use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// The pan moves this far in a frame, so that it takes 20 ms from side to side and does not click.
const GLIDE_STEP: f32 = 100.0 / SAMPLE_RATE as f32;

/// The pan that a voice should have, from -1 to 1. Its clones share it, since kira owns the sounds that it plays.
#[derive(Clone)]
pub struct Pan(Arc<AtomicU32>);

impl Pan {
    pub fn new(pan: f32) -> Self {
        Self(Arc::new(pan.to_bits().into()))
    }

    pub fn set(&self, pan: f32) {
        self.0.store(pan.to_bits(), Ordering::Relaxed);
    }

    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}

/// Kira's own panning drops one channel of a stereo file, and raises the other until a loud one clips.
pub struct Panner {
    wanted: Pan,
    current: f32,
}

impl Panner {
    pub fn new(wanted: &Pan) -> Self {
        Self { current: wanted.get(), wanted: wanted.clone() }
    }

    /// The far side fades, while the near side becomes the mean of both channels.
    pub fn next(&mut self, frame: Frame) -> Frame {
        self.current = self.wanted.get().clamp(self.current - GLIDE_STEP, self.current + GLIDE_STEP);
        let (Frame { left, right }, amount) = (frame, self.current.abs());
        let near = |own: f32, other: f32| own + (other - own) * amount / 2.0;
        match self.current {
            0.0 => frame,
            ..0.0 => Frame::new(near(left, right), right * (1.0 - amount)),
            _ => Frame::new(left * (1.0 - amount), near(right, left)),
        }
    }
}

/// One of kira's sounds, or the data to start one, behind a panner.
pub struct Panned<T>(pub T, pub Panner);

impl<T: SoundData> SoundData for Panned<T> {
    type Error = T::Error;
    type Handle = T::Handle;

    fn into_sound(self) -> Result<(Box<dyn Sound>, T::Handle), T::Error> {
        let (sound, handle) = self.0.into_sound()?;
        Ok((Box::new(Panned(sound, self.1)), handle))
    }
}

impl Sound for Panned<Box<dyn Sound>> {
    fn on_start_processing(&mut self) {
        self.0.on_start_processing();
    }

    fn process(&mut self, frames: &mut [Frame], seconds_each: f64, info: &Info) {
        self.0.process(frames, seconds_each, info);
        frames.iter_mut().for_each(|frame| *frame = self.1.next(*frame));
    }

    fn finished(&self) -> bool {
        self.0.finished()
    }
}
