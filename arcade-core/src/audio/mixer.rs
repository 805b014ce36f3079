//! Mixes cues with `kira`, on whichever thread asks for samples.

use super::stream::{Samples, Stream};
use crate::assets::{Clip, Note};
use arcade_api::abi::{CueAction, SAMPLE_RATE};
use kira::backend::{Backend, Renderer};
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};
use std::convert::Infallible;

/// Past this, a new voice takes the place of the oldest that is not a loop.
const MAX_VOICES: usize = 32;

/// Whose sound it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bus {
    Cabinet,
    Game,
}

pub struct Cue {
    pub action: CueAction,
    pub clip: Clip,
    pub volume: f32,
    pub pitch: f32,
    /// How many seconds of it have gone by already; a loop goes round.
    pub elapsed: f64,
}

impl Cue {
    /// `volume` and `pitch` are as a game gives them.
    pub fn of(note: Note, action: CueAction, volume: f32, pitch: f32, elapsed: f64) -> Self {
        let volume = (factor(volume, 0.0, 4.0) * note.volume).max(f32::MIN_POSITIVE);
        Self { action, clip: note.clip, volume, pitch: factor(pitch, 0.125, 8.0) * note.pitch, elapsed }
    }
}

pub enum Order {
    Cue(Bus, Cue),
    /// The next of the sound that the game makes itself.
    Stream(Samples),
    /// Holds every voice of the game, or lets those go on that the game has not paused itself.
    HoldGame(bool),
    /// Ends the loops of a bus and lets the rest ring out.
    StopLoops(Bus),
    StopAll(Bus),
    SetVolumes(Volumes),
}

/// The player's own, as factors of the amplitude.
#[derive(Clone, Copy)]
pub struct Volumes {
    pub loops: f32,
    pub effects: f32,
    /// Of the samples that a game makes itself, in which tune and effects are one.
    pub stream: f32,
}

impl Volumes {
    fn of(self, cue_volume: f32, looping: bool) -> Decibels {
        let amplitude = factor(cue_volume, 0.0, 4.0) * if looping { self.loops } else { self.effects };
        Decibels(20.0 * amplitude.max(1e-6).log10())
    }
}

struct Voice {
    bus: Bus,
    clip: Clip,
    handle: StaticSoundHandle,
    /// As it was cued.
    volume: f32,
    looping: bool,
    paused: bool,
    stopped: bool,
}

/// Keeps the renderer for us to drive, where kira's own backend would open a sound card.
struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub struct Mixer {
    manager: AudioManager<Offline>,
    voices: Vec<Voice>,
    stream: Stream,
    game_held: bool,
    volumes: Volumes,
}

impl Mixer {
    pub fn new() -> Self {
        let Ok(manager) = AudioManager::new(AudioManagerSettings::default());
        let volumes = Volumes { loops: 1.0, effects: 1.0, stream: 1.0 };
        Self { manager, voices: Vec::new(), stream: Stream::default(), game_held: false, volumes }
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Cue(bus, cue) => self.cue(bus, cue),
            Order::Stream(samples) => self.stream.push(samples),
            Order::HoldGame(held) => self.game_held = held,
            Order::StopLoops(bus) => self.stop(|voice| voice.bus == bus && (voice.looping || voice.paused)),
            Order::StopAll(bus) => self.stop(|voice| voice.bus == bus),
            Order::SetVolumes(volumes) => {
                self.volumes = volumes;
                for voice in &mut self.voices {
                    voice.handle.set_volume(volumes.of(voice.volume, voice.looping), Tween::default());
                }
            }
        }
    }

    /// Whether [`Mixer::render`] would give only zeroes until the next order.
    pub fn is_silent(&self) -> bool {
        self.stream.is_silent()
            && self
                .voices
                .iter()
                .all(|voice| voice.is_held(self.game_held) && voice.handle.state() == PlaybackState::Paused)
    }

    /// Fills `samples` with left, right, left, ...
    pub fn render(&mut self, samples: &mut [f32]) {
        // Applied here, because kira reads a pause and a resume in a fixed order, not in ours.
        for voice in self.voices.iter_mut().filter(|voice| !voice.stopped) {
            match (voice.is_held(self.game_held), voice.handle.state()) {
                (true, PlaybackState::Playing | PlaybackState::Resuming) => {
                    voice.handle.pause(Tween::default())
                }
                (false, PlaybackState::Paused | PlaybackState::Pausing) => {
                    voice.handle.resume(Tween::default())
                }
                _ => {}
            }
        }
        if let Some(renderer) = &mut self.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(samples, 2);
        }
        self.stream.mix_into(samples, self.volumes.stream);
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
    }

    fn cue(&mut self, bus: Bus, cue: Cue) {
        let volume = self.volumes.of(cue.volume, cue.action == CueAction::LOOP);
        let pitch = f64::from(factor(cue.pitch, 0.125, 8.0));
        let same = |voice: &Voice| voice.bus == bus && voice.clip == cue.clip && !voice.stopped;
        let looping = cue.action == CueAction::LOOP;
        if looping && let Some(voice) = self.voices.iter_mut().find(|voice| same(voice) && voice.looping) {
            voice.volume = cue.volume;
            voice.handle.set_volume(volume, Tween::default());
            voice.handle.set_playback_rate(pitch, Tween::default());
            return;
        }
        match cue.action {
            CueAction::PLAY | CueAction::LOOP if self.make_room() => {
                let start = cue.elapsed.rem_euclid(cue.clip.0.duration().as_secs_f64()).max(0.0);
                let sound = cue.clip.0.volume(volume).playback_rate(pitch).start_position(start);
                let sound = if looping { sound.loop_region(..) } else { sound };
                if let Ok(handle) = self.manager.play(sound) {
                    self.voices.push(Voice {
                        bus,
                        clip: cue.clip,
                        handle,
                        volume: cue.volume,
                        looping,
                        paused: false,
                        stopped: false,
                    });
                }
            }
            CueAction::PAUSE | CueAction::RESUME => {
                for voice in self.voices.iter_mut().filter(|voice| same(voice)) {
                    voice.paused = cue.action == CueAction::PAUSE;
                }
            }
            CueAction::STOP => self.stop(same),
            _ => {}
        }
    }

    fn make_room(&mut self) -> bool {
        self.voices.iter().filter(|voice| !voice.stopped).count() < MAX_VOICES
            || self
                .voices
                .iter_mut()
                .find(|voice| !voice.stopped && !voice.looping)
                .map(Voice::stop)
                .is_some()
    }

    fn stop(&mut self, chosen: impl Fn(&Voice) -> bool) {
        self.voices.iter_mut().filter(|voice| !voice.stopped && chosen(voice)).for_each(Voice::stop);
    }
}

impl Voice {
    fn is_held(&self, game_held: bool) -> bool {
        !self.stopped && (self.paused || (game_held && self.bus == Bus::Game))
    }

    fn stop(&mut self) {
        self.stopped = true;
        self.handle.stop(Tween::default());
    }
}

/// In a cue, zero means 1.
fn factor(value: f32, least: f32, most: f32) -> f32 {
    if value == 0.0 || value.is_nan() { 1.0 } else { value.clamp(least, most) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kira::sound::static_sound::StaticSoundData;

    /// A tenth of a second at a steady level.
    fn steady(level: f32) -> Clip {
        let frames = vec![kira::Frame::from_mono(level); 4800].into();
        Clip(
            StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None }
                .into(),
        )
    }

    fn cue(mixer: &mut Mixer, action: CueAction, clip: &Clip, volume: f32) {
        mixer.obey(Order::Cue(
            Bus::Game,
            Cue { action, clip: clip.clone(), volume, pitch: 0.0, elapsed: 0.0 },
        ));
    }

    /// The level in hundredths after so many more milliseconds.
    fn level_after(mixer: &mut Mixer, ms: usize) -> i32 {
        let mut samples = vec![0.0; ms * 96];
        mixer.render(&mut samples);
        (samples[samples.len() - 1] * 100.0).round() as i32
    }

    #[test]
    fn voices_add_up_by_their_volumes_and_end() {
        let (mut mixer, clip) = (Mixer::new(), steady(0.4));
        cue(&mut mixer, CueAction::PLAY, &clip, 0.0);
        cue(&mut mixer, CueAction::PLAY, &clip, 0.5);
        assert_eq!(level_after(&mut mixer, 50), 60);
        assert_eq!(level_after(&mut mixer, 60), 0);
        assert!(mixer.is_silent());
    }

    #[test]
    fn a_loop_goes_on_until_stopped_and_asking_again_only_changes_its_volume() {
        let (mut mixer, clip) = (Mixer::new(), steady(0.4));
        cue(&mut mixer, CueAction::LOOP, &clip, 1.0);
        assert_eq!(level_after(&mut mixer, 350), 40);
        cue(&mut mixer, CueAction::LOOP, &clip, 0.5);
        assert_eq!(level_after(&mut mixer, 30), 20);
        cue(&mut mixer, CueAction::STOP, &clip, 0.0);
        assert_eq!(level_after(&mut mixer, 30), 0);
        assert!(mixer.is_silent());
    }

    #[test]
    fn a_paused_sound_keeps_its_place_and_the_pause_menu_does_not_resume_it() {
        let (mut mixer, clip) = (Mixer::new(), steady(0.4));
        cue(&mut mixer, CueAction::PLAY, &clip, 1.0);
        assert_eq!(level_after(&mut mixer, 20), 40);
        cue(&mut mixer, CueAction::PAUSE, &clip, 0.0);
        mixer.obey(Order::HoldGame(true));
        assert_eq!(level_after(&mut mixer, 500), 0);
        mixer.obey(Order::HoldGame(false));
        assert_eq!(level_after(&mut mixer, 30), 0);
        assert!(mixer.is_silent());
        cue(&mut mixer, CueAction::RESUME, &clip, 0.0);
        assert!(!mixer.is_silent());
        assert_eq!(level_after(&mut mixer, 30), 40);
    }

    #[test]
    fn the_players_volumes_act_at_once_on_loops_and_effects_apart() {
        let (mut mixer, hum, blip) = (Mixer::new(), steady(0.4), steady(0.1));
        cue(&mut mixer, CueAction::LOOP, &hum, 0.5);
        mixer.obey(Order::SetVolumes(Volumes { loops: 0.5, effects: 0.0, stream: 1.0 }));
        cue(&mut mixer, CueAction::PLAY, &blip, 1.0);
        assert_eq!(level_after(&mut mixer, 30), 10);
        mixer.obey(Order::SetVolumes(Volumes { loops: 0.0, effects: 0.7, stream: 1.0 }));
        assert_eq!(level_after(&mut mixer, 30), 7);
    }

    #[test]
    fn a_flood_of_cues_keeps_the_loop_and_the_newest() {
        let (mut mixer, hum, blip) = (Mixer::new(), steady(0.2), steady(0.01));
        cue(&mut mixer, CueAction::LOOP, &hum, 1.0);
        (0..60).for_each(|_| cue(&mut mixer, CueAction::PLAY, &blip, 1.0));
        assert_eq!(level_after(&mut mixer, 50), 20 + 31);
    }
}
