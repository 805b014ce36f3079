//! One sound that is playing.

use super::mixer::Bus;
use super::music::Music;
use crate::assets::{Clip, Limit};
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::{Decibels, Tween};

pub(super) struct Voice {
    pub bus: Bus,
    pub clip: Clip,
    pub limit: Option<Limit>,
    pub player: Player,
    /// As it was cued.
    pub volume: f32,
    pub looping: bool,
    pub paused: bool,
    pub stopped: bool,
}

pub(super) enum Player {
    Decoded(Box<StaticSoundHandle>),
    Streamed(Box<Music>),
}

pub(super) fn decibels(volume: f32) -> Decibels {
    Decibels(20.0 * volume.log10())
}

impl Voice {
    pub fn is_silent(&self, game_held: bool) -> bool {
        self.is_held(game_held)
            && match &self.player {
                Player::Decoded(handle) => handle.state() == PlaybackState::Paused,
                Player::Streamed(music) => music.is_silent(),
            }
    }

    pub fn has_ended(&self) -> bool {
        match &self.player {
            Player::Decoded(handle) => handle.state() == PlaybackState::Stopped,
            Player::Streamed(music) => music.has_ended() || self.stopped && music.is_silent(),
        }
    }

    /// For just before kira mixes, because it reads a pause and a resume in a fixed order, not in ours.
    pub fn hold_or_go_on(&mut self, game_held: bool) {
        let is_held = self.is_held(game_held);
        let (Player::Decoded(handle), false) = (&mut self.player, self.stopped) else { return };
        match (is_held, handle.state()) {
            (true, PlaybackState::Playing | PlaybackState::Resuming) => handle.pause(Tween::default()),
            (false, PlaybackState::Paused | PlaybackState::Pausing) => handle.resume(Tween::default()),
            _ => {}
        }
    }

    /// Adds what kira does not play.
    pub fn mix_into(&mut self, samples: &mut [f32], game_held: bool) {
        let sounds = !self.stopped && !self.is_held(game_held);
        if let Player::Streamed(music) = &mut self.player {
            music.mix_into(samples, sounds);
        }
    }

    pub fn set_amplitude(&mut self, amplitude: f32) {
        match &mut self.player {
            Player::Decoded(handle) => handle.set_volume(decibels(amplitude), Tween::default()),
            Player::Streamed(music) => music.volume = amplitude,
        }
    }

    pub fn set_pitch(&mut self, pitch: f64) {
        match &mut self.player {
            Player::Decoded(handle) => handle.set_playback_rate(pitch, Tween::default()),
            Player::Streamed(music) => music.pitch = pitch,
        }
    }

    pub fn stop(&mut self) {
        self.stopped = true;
        if let Player::Decoded(handle) = &mut self.player {
            handle.stop(Tween::default());
        }
    }

    fn is_held(&self, game_held: bool) -> bool {
        !self.stopped && (self.paused || (game_held && self.bus == Bus::Game))
    }
}
