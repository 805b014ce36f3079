//! A loaded sound event.

use super::Clip;
use arcade_api::Rng;
use arcade_api::config::{Play, SoundEvent};

pub struct Event {
    pub file: SoundEvent,
    /// One for each of the file's sounds.
    pub clips: Vec<Clip>,
}

/// One sound to play, with factors for the cue's volume and pitch.
pub struct Note {
    pub clip: Clip,
    pub volume: f32,
    pub pitch: f32,
}

impl Event {
    /// What one playing of it comes to.
    pub fn notes(&self, rng: &mut Rng) -> Vec<Note> {
        let SoundEvent { sounds, play, volume, pitch, .. } = &self.file;
        let only = (*play == Play::One).then(|| rng.below(sounds.len() as u32) as usize);
        let (volume, pitch) = (volume.pick(rng), pitch.pick(rng));
        let chosen = (0..sounds.len()).filter(|index| only.is_none_or(|only| only == *index));
        chosen
            .map(|index| Note {
                clip: self.clips[index].clone(),
                volume: volume * sounds[index].volume.pick(rng),
                pitch: pitch * sounds[index].pitch.pick(rng),
            })
            .collect()
    }
}
