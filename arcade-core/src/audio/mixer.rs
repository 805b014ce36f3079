//! Mixes cues with `kira`, on whichever thread asks for samples.

use super::command::{Bus, Cue, MixerCommand, Volumes, cue_factor};
use super::music::Music;
use super::panner::{Pan, Panned, Panner};
use super::stream::Stream;
use super::voice::{Source, Voice, decibels};
use crate::assets::{Body, Limit};
use arcade_api::abi::{CueAction, SAMPLE_RATE};
use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};
use std::convert::Infallible;

/// Past this limit, a new voice takes the place of the oldest that is not a loop.
const MAX_VOICES: usize = 32;

/// Keeps the renderer for us to drive, where kira's own backend would open a sound card.
struct OfflineBackend(Option<Renderer>);

impl Backend for OfflineBackend {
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
    manager: AudioManager<OfflineBackend>,
    voices: Vec<Voice>,
    stream: Stream,
    game_paused: bool,
    volumes: Volumes,
}

impl Mixer {
    pub fn new() -> Self {
        let Ok(manager) = AudioManager::new(AudioManagerSettings::default());
        let volumes = Volumes { loops: 1.0, effects: 1.0, stream: 1.0 };
        Self { manager, voices: Vec::new(), stream: Stream::default(), game_paused: false, volumes }
    }

    pub fn apply(&mut self, command: MixerCommand) {
        match command {
            MixerCommand::Cue(bus, cue) => self.cue(bus, cue),
            MixerCommand::Stream(samples) => self.stream.push(samples),
            MixerCommand::PauseGame(held) => self.game_paused = held,
            MixerCommand::StopLoops(bus) => {
                self.stop(|voice| voice.bus == bus && (voice.looping || voice.paused))
            }
            MixerCommand::StopAll(bus) => self.stop(|voice| voice.bus == bus),
            MixerCommand::SetVolumes(volumes) => {
                self.volumes = volumes;
                for voice in &mut self.voices {
                    voice.set_amplitude(volumes.amplitude(voice.volume, voice.looping));
                }
            }
        }
    }

    /// Returns whether [`Mixer::render`] would give only zeroes until the next command.
    pub fn is_silent(&self) -> bool {
        self.stream.is_silent() && self.voices.iter().all(|voice| voice.is_silent(self.game_paused))
    }

    /// Fills `samples` with interleaved stereo.
    pub fn render(&mut self, samples: &mut [f32]) {
        self.voices.iter_mut().for_each(|voice| voice.sync_pause(self.game_paused));
        if let Some(renderer) = &mut self.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(samples, 2);
        }
        self.stream.mix_into(samples, self.volumes.stream);
        self.voices.iter_mut().for_each(|voice| voice.mix_into(samples, self.game_paused));
        self.voices.retain(|voice| !voice.has_ended());
    }

    fn cue(&mut self, bus: Bus, cue: Cue) {
        let volume = self.volumes.amplitude(cue.volume, cue.action == CueAction::LOOP);
        let pitch = f64::from(cue_factor(cue.pitch, 0.125, 8.0));
        let same = |voice: &Voice| voice.bus == bus && voice.clip == cue.clip && !voice.stopped;
        let looping = cue.action == CueAction::LOOP;
        if looping && let Some(voice) = self.voices.iter_mut().find(|voice| same(voice) && voice.looping) {
            voice.volume = cue.volume;
            voice.set_amplitude(volume);
            voice.pan.set(cue.pan);
            return voice.set_pitch(pitch);
        }
        match cue.action {
            CueAction::PLAY | CueAction::LOOP => self.start(bus, cue, volume, pitch),
            CueAction::PAUSE | CueAction::RESUME => {
                for voice in self.voices.iter_mut().filter(|voice| same(voice)) {
                    voice.paused = cue.action == CueAction::PAUSE;
                }
            }
            CueAction::STOP => self.stop(same),
            _ => {}
        }
    }

    fn start(
        &mut self,
        bus: Bus,
        Cue { action, clip, volume: cue_volume, pan, elapsed, limit, .. }: Cue,
        volume: f32,
        pitch: f64,
    ) {
        if let Some(Limit { most, .. }) = limit {
            let instances =
                self.voices.iter_mut().rev().filter(|voice| !voice.stopped && voice.limit == limit);
            instances.skip(most.get() as usize - 1).for_each(Voice::stop);
        }
        if !self.steal_voice() {
            return;
        }
        let (looping, start) = (action == CueAction::LOOP, elapsed.rem_euclid(clip.seconds()).max(0.0));
        let pan = Pan::new(pan);
        let panner = Panner::new(&pan);
        let source = match clip.body() {
            Body::Streamed(file) => {
                Source::Streamed(Music::start(file, start, looping, volume, pitch, panner).into())
            }
            Body::Decoded(sound) => {
                let sound = sound.volume(decibels(volume)).playback_rate(pitch).start_position(start);
                let sound = if looping { sound.loop_region(..) } else { sound };
                let Ok(handle) = self.manager.play(Panned(sound, panner)) else { return };
                Source::Decoded(handle.into())
            }
        };
        self.voices.push(Voice {
            bus,
            clip,
            limit,
            source,
            volume: cue_volume,
            pan,
            looping,
            paused: false,
            stopped: false,
        });
    }

    /// Returns whether another voice may start, after stopping one if need be.
    fn steal_voice(&mut self) -> bool {
        self.voices.iter().filter(|voice| !voice.stopped).count() < MAX_VOICES
            || self
                .voices
                .iter_mut()
                .find(|voice| !voice.stopped && !voice.looping)
                .map(Voice::stop)
                .is_some()
    }

    fn stop(&mut self, matches: impl Fn(&Voice) -> bool) {
        self.voices.iter_mut().filter(|voice| !voice.stopped && matches(voice)).for_each(Voice::stop);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::{Clip, Note};

    /// Returns a tenth of a second at a steady level.
    fn steady(level: f32) -> Clip {
        Clip::of(SAMPLE_RATE, vec![kira::Frame::from_mono(level); 4800])
    }

    fn cue(mixer: &mut Mixer, action: CueAction, clip: &Clip, volume: f32) {
        mixer.apply(MixerCommand::Cue(
            Bus::Game,
            Cue { action, clip: clip.clone(), volume, pitch: 0.0, pan: 0.0, elapsed: 0.0, limit: None },
        ));
    }

    /// Returns the level in hundredths after so many more milliseconds.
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
        mixer.apply(MixerCommand::PauseGame(true));
        assert_eq!(level_after(&mut mixer, 500), 0);
        mixer.apply(MixerCommand::PauseGame(false));
        assert_eq!(level_after(&mut mixer, 30), 0);
        assert!(mixer.is_silent());
        cue(&mut mixer, CueAction::RESUME, &clip, 0.0);
        assert!(!mixer.is_silent());
        assert_eq!(level_after(&mut mixer, 30), 40);
    }

    /// Returns twelve seconds, whose level in hundredths is the number of the second, from 1.
    fn staircase() -> Clip {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: 1000,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut file = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
        (0..12_000).for_each(|frame| writer.write_sample((frame / 1000 + 1) as f32 / 100.0).unwrap());
        writer.finalize().unwrap();
        Clip::decode(file.get_ref()).unwrap()
    }

    #[test]
    fn a_long_sound_streams_and_can_be_paused_looped_and_stopped() {
        let (mut mixer, clip) = (Mixer::new(), staircase());
        assert!(matches!(clip.body(), Body::Streamed(_)));
        cue(&mut mixer, CueAction::LOOP, &clip, 1.0);
        assert_eq!(level_after(&mut mixer, 2500), 3);
        cue(&mut mixer, CueAction::PAUSE, &clip, 0.0);
        assert_eq!(level_after(&mut mixer, 2000), 0);
        assert!(mixer.is_silent());
        cue(&mut mixer, CueAction::RESUME, &clip, 0.0);
        assert_eq!(level_after(&mut mixer, 9000), 12);
        cue(&mut mixer, CueAction::LOOP, &clip, 3.0);
        assert_eq!(level_after(&mut mixer, 2000), 6);
        cue(&mut mixer, CueAction::STOP, &clip, 0.0);
        assert_eq!(level_after(&mut mixer, 50), 0);
        assert!(mixer.voices.is_empty());
    }

    #[test]
    fn a_long_sound_can_start_part_way_and_ends() {
        let mut mixer = Mixer::new();
        let note = Note { clip: staircase(), volume: 1.0, pitch: 1.0, limit: None };
        mixer.apply(MixerCommand::Cue(Bus::Game, Cue::new(note, CueAction::PLAY, 1.0, 2.0, 10.3)));
        assert!((11..=12).contains(&level_after(&mut mixer, 50)));
        assert_eq!(level_after(&mut mixer, 900), 0);
        assert!(mixer.is_silent());
    }

    #[test]
    fn past_an_events_instances_the_oldest_gives_way() {
        let file = serde_json::from_str(r#"{"sounds": [{"sound": "a"}], "instances": 2}"#).unwrap();
        let (mut mixer, event) = (Mixer::new(), crate::assets::Event::new(file, vec![steady(0.1)]));
        for volume in [4.0, 2.0, 1.0] {
            let note = event.notes(&mut arcade_api::Rng::new(0)).remove(0);
            mixer.apply(MixerCommand::Cue(Bus::Game, Cue::new(note, CueAction::PLAY, volume, 1.0, 0.0)));
        }
        assert_eq!(level_after(&mut mixer, 50), 30);
    }

    #[test]
    fn the_players_volumes_act_at_once_on_loops_and_effects_apart() {
        let (mut mixer, hum, blip) = (Mixer::new(), steady(0.4), steady(0.1));
        cue(&mut mixer, CueAction::LOOP, &hum, 0.5);
        mixer.apply(MixerCommand::SetVolumes(Volumes { loops: 0.5, effects: 0.0, stream: 1.0 }));
        cue(&mut mixer, CueAction::PLAY, &blip, 1.0);
        assert_eq!(level_after(&mut mixer, 30), 10);
        mixer.apply(MixerCommand::SetVolumes(Volumes { loops: 0.0, effects: 0.7, stream: 1.0 }));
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
