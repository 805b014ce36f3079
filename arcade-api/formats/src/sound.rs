//! A sound as a plain value.

use arcade_abi::{Cue, CueAction, Str};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;

/// A sound by its name, with a volume, a pitch and a pan. The core loads it on first use.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    name: Cow<'static, str>,
    volume: f32,
    pitch: f32,
    pan: f32,
}

impl Sound {
    /// `eat.wav` is in the game's `sounds` folder; `arcade:coin.wav` is from the shared set.
    pub const fn new(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), volume: 1.0, pitch: 1.0, pan: 0.0 }
    }

    /// Makes a sound whose name is only known when the game runs.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Cow::Owned(name.into()), volume: 1.0, pitch: 1.0, pan: 0.0 }
    }

    /// Sets the amplitude as a factor, from 0 to 4.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        // In a cue, zero would mean the default.
        Self { volume: volume.max(f32::MIN_POSITIVE), ..self }
    }

    /// Sets the speed as a factor: 2 is an octave up.
    #[must_use]
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Sets where it is heard, from -1 on the left to 1 on the right.
    #[must_use]
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Returns a cue that borrows the sound's name.
    #[doc(hidden)]
    pub fn cue(&self, action: CueAction) -> Cue {
        Cue { action, volume: self.volume, pitch: self.pitch, name: Str::new(&self.name), pan: self.pan }
    }
}

/// Games have saved sounds as three fields, and a binary state cannot leave a fourth out. So there the pan follows
/// the name, after a NUL.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Sound")]
struct SavedSound<'a> {
    name: Cow<'a, str>,
    volume: f32,
    pitch: f32,
}

/// In a text such as JSON, the pan is a field that may be missing.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Sound")]
struct WrittenSound<'a> {
    name: Cow<'a, str>,
    volume: f32,
    pitch: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pan: Option<f32>,
}

impl Serialize for Sound {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (name, volume, pitch) = (Cow::Borrowed(&*self.name), self.volume, self.pitch);
        match Some(self.pan).filter(|pan| *pan != 0.0) {
            pan if out.is_human_readable() => WrittenSound { name, volume, pitch, pan }.serialize(out),
            Some(pan) => SavedSound { name: format!("{name}\0{pan}").into(), volume, pitch }.serialize(out),
            None => SavedSound { name, volume, pitch }.serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Sound {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            let WrittenSound { name, volume, pitch, pan } = WrittenSound::deserialize(input)?;
            return Ok(Self { name, volume, pitch, pan: pan.unwrap_or(0.0) });
        }
        let SavedSound { name, volume, pitch } = SavedSound::deserialize(input)?;
        let panned =
            name.rsplit_once('\0').and_then(|(name, pan)| Some((name.to_owned().into(), pan.parse().ok()?)));
        let (name, pan) = panned.unwrap_or((name, 0.0));
        Ok(Self { name, volume, pitch, pan })
    }
}
