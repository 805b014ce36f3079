//! The data that passes between the core and a game.

use crate::assets::EmbeddedFile;
use crate::audio::Samples;
use crate::bounded;
use crate::plugin::file_types::FileTypes;
use crate::plugin::run_inputs::RunInputs;
use crate::store::ProfileChanges;
use arcade_api::abi::{self, CueAction, Growable, MAX_PACKETS, MAX_PROFILE_VALUES, MouseMode};
use arcade_api::{Outcome, Screen};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// This is more than the mixer has voices for. A tick's further cues are dropped.
pub const MAX_CUES: usize = 256;
const MAX_FILES: usize = 1 << 20;

/// The files inside a game, as the core reads them from its worker.
#[derive(Deserialize)]
pub struct EmbeddedFiles(
    #[serde(deserialize_with = "bounded::list::<MAX_FILES, _, _>")] pub Vec<EmbeddedFile>,
);

/// Everything that a game is given when it is created.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunSetup {
    pub seed: u64,
    pub mode: String,
    pub options: Vec<(String, String)>,
    pub demo: bool,
    pub run_inputs: RunInputs,
}

/// A message between two copies of a game that uses the network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packet {
    pub player: u32,
    pub data: ByteBuf,
}

/// A cue as the game gives it, before its name has been resolved to a sound.
#[derive(Serialize, Deserialize)]
pub struct NamedCue {
    pub action: CueAction,
    pub name: String,
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
}

/// A game writes these only when they change, so they are carried from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub score: i64,
    pub outcome: Outcome,
    /// Only this is written anew in each tick.
    pub mouse: MouseMode,
}

impl From<Progress> for abi::Progress {
    fn from(Progress { score, outcome, .. }: Progress) -> Self {
        Self { size: Self::SIZE, outcome, score, ..Self::ZERO }
    }
}

impl From<abi::Progress> for Progress {
    fn from(abi::Progress { score, outcome, mouse, .. }: abi::Progress) -> Self {
        Self { score, outcome, mouse }
    }
}

/// A game reports this whenever its state has changed.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct GameStatus {
    pub progress: Progress,
    pub screen: Screen,
}

/// What a game has done with its profile in one call.
#[derive(Default, Serialize, Deserialize)]
pub struct ProfileReport {
    pub written: ProfileChanges,
    /// This holds the name of each value that the game could not read, and its reason.
    #[serde(deserialize_with = "bounded::list::<{ ProfileReport::MAX_UNREADABLE }, _, _>")]
    pub unreadable: Vec<(String, String)>,
}

impl ProfileReport {
    pub const MAX_UNREADABLE: usize = MAX_PROFILE_VALUES;
}

#[derive(Serialize, Deserialize)]
pub struct Created {
    pub status: GameStatus,
    #[serde(deserialize_with = "bounded::list::<MAX_CUES, _, _>")]
    pub cues: Vec<NamedCue>,
    /// Only a demo with no content is asked for these.
    pub file_types: FileTypes,
    pub profile: ProfileReport,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ticked {
    pub status: GameStatus,
    #[serde(deserialize_with = "bounded::list::<MAX_CUES, _, _>")]
    pub cues: Vec<NamedCue>,
    /// The sound that the game itself made in this tick.
    pub samples: Option<Samples>,
    /// The packets that the game sent in this tick.
    #[serde(deserialize_with = "bounded::list::<MAX_PACKETS, _, _>")]
    pub packets: Vec<Packet>,
    pub profile: ProfileReport,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Loaded {
    Accepted(GameStatus),
    /// The game has refused the state for this reason, and plays on as it was.
    Refused(String),
}
