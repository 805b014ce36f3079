//! Mixes the sound for a remote lib. The clock paces it, since the viewers' devices cannot.

use crate::audio::{Mixer, MixerCommand};
use arcade_api::abi::SAMPLE_RATE;
use std::time::{Duration, Instant};

/// The loop wakes at least this often while there is sound. It is a little longer than a frame of the menu.
const INTERVAL: Duration = Duration::from_millis(35);
/// Sound that follows silence starts with this much.
const FIRST_BLOCK: Duration = Duration::from_millis(16);
/// What the loop has missed beyond this is not made up for.
const MAX_BLOCK: Duration = Duration::from_millis(100);

pub struct SoundFeed {
    mixer: Mixer,
    /// Guests have volume controls of their own, so the host's settings do not apply to them.
    follows_volumes: bool,
    /// This is `None` during silence.
    mixed_until: Option<Instant>,
}

impl SoundFeed {
    pub fn new(follows_volumes: bool, commands: Vec<MixerCommand>) -> Self {
        let mut feed = Self { mixer: Mixer::new(), follows_volumes, mixed_until: None };
        commands.iter().for_each(|command| feed.apply(command));
        feed
    }

    pub fn apply(&mut self, command: &MixerCommand) {
        if self.follows_volumes || !matches!(command, MixerCommand::SetVolumes(_)) {
            self.mixer.apply(command.clone());
        }
    }

    /// Returns the samples up to `now`, unless there are none.
    pub fn take(&mut self, now: Instant) -> Option<Vec<f32>> {
        if self.mixer.is_silent() {
            self.mixed_until = None;
            return None;
        }
        let due =
            self.mixed_until.map_or(FIRST_BLOCK, |until| now.saturating_duration_since(until).min(MAX_BLOCK));
        let frames = (due.as_secs_f64() * f64::from(SAMPLE_RATE)) as u32;
        self.mixed_until = Some(now - due + Duration::from_secs(frames.into()) / SAMPLE_RATE);
        let mut samples = vec![0.0; 2 * frames as usize];
        (frames > 0).then(|| {
            self.mixer.render(&mut samples);
            samples
        })
    }

    pub fn next_block(&self) -> Option<Instant> {
        self.mixed_until.map(|until| until + INTERVAL)
    }
}
