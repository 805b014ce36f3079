//! One sound that is playing.

use super::command::Bus;
use super::music::Music;
use super::panner::Pan;
use crate::assets::{Clip, Limit};
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::{Decibels, Tween};

pub(super) struct Voice {
    pub bus: Bus,
    pub clip: Clip,
    pub limit: Option<Limit>,
    pub source: Source,
    /// The cue's own volume, before the player's settings apply.
    pub volume: f32,
    pub pan: Pan,
    pub looping: bool,
    pub paused: bool,
    pub stopped: bool,
}

pub(super) enum Source {
    Decoded(Box<StaticSoundHandle>),
    Streamed(Box<Music>),
}

pub(super) fn decibels(volume: f32) -> Decibels {
    Decibels(20.0 * volume.log10())
}

impl Voice {
    pub fn is_silent(&self, game_paused: bool) -> bool {
        self.is_paused(game_paused)
            && match &self.source {
                Source::Decoded(handle) => handle.state() == PlaybackState::Paused,
                Source::Streamed(music) => music.is_silent(),
            }
    }

    pub fn has_ended(&self) -> bool {
        match &self.source {
            Source::Decoded(handle) => handle.state() == PlaybackState::Stopped,
            Source::Streamed(music) => music.has_ended() || self.stopped && music.is_silent(),
        }
    }

    /// Call this just before kira mixes, because kira reads a pause and a resume in a fixed order, not in ours.
    pub fn sync_pause(&mut self, game_paused: bool) {
        let is_paused = self.is_paused(game_paused);
        let (Source::Decoded(handle), false) = (&mut self.source, self.stopped) else { return };
        match (is_paused, handle.state()) {
            (true, PlaybackState::Playing | PlaybackState::Resuming) => handle.pause(Tween::default()),
            (false, PlaybackState::Paused | PlaybackState::Pausing) => handle.resume(Tween::default()),
            _ => {}
        }
    }

    /// Adds a streamed voice to `samples`. Kira mixes the decoded ones.
    pub fn mix_into(&mut self, samples: &mut [f32], game_paused: bool) {
        let is_audible = !self.stopped && !self.is_paused(game_paused);
        if let Source::Streamed(music) = &mut self.source {
            music.mix_into(samples, is_audible);
        }
    }

    pub fn set_amplitude(&mut self, amplitude: f32) {
        match &mut self.source {
            Source::Decoded(handle) => handle.set_volume(decibels(amplitude), Tween::default()),
            Source::Streamed(music) => music.volume = amplitude,
        }
    }

    pub fn set_pitch(&mut self, pitch: f64) {
        match &mut self.source {
            Source::Decoded(handle) => handle.set_playback_rate(pitch, Tween::default()),
            Source::Streamed(music) => music.pitch = pitch,
        }
    }

    pub fn stop(&mut self) {
        self.stopped = true;
        if let Source::Decoded(handle) = &mut self.source {
            handle.stop(Tween::default());
        }
    }

    fn is_paused(&self, game_paused: bool) -> bool {
        !self.stopped && (self.paused || (game_paused && self.bus == Bus::Game))
    }
}
