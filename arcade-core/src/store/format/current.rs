//! The structs of the current format.
//!
//! They hold only plain values, which mean the same on every platform. Changing one makes a new format,
//! and the old one moves into a module like `v1`.

use super::appendix::Appendix;
use super::envelope::Envelope;
use super::lists::{self, MAX_TICKS};
use super::packets::StoredPackets;
use crate::store::{Marks, Memory};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredReplay {
    pub id: u64,
    pub game: String,
    pub game_version: String,
    pub seed: u64,
    pub mode: String,
    #[serde(deserialize_with = "lists::list")]
    pub options: Vec<StoredOption>,
    pub demo: bool,
    pub content: Option<StoredContent>,
    /// This holds what the run began with.
    pub memory: Option<Arc<Memory>>,
    /// Format 1 did not hold the game's files, so the game has to look for them.
    pub lacks_files: bool,
    /// The setup came from somebody else.
    pub foreign: bool,
    pub seat: Option<u32>,
    #[serde(deserialize_with = "lists::map")]
    pub resources: BTreeMap<String, u64>,
    pub start: Option<StoredSnapshot>,
    pub inputs: ByteBuf,
    pub packets: StoredPackets,
    /// This holds each checksum after its tick.
    #[serde(deserialize_with = "lists::checksums")]
    pub checksums: Vec<(u64, u64)>,
    pub end: u64,
    pub score: i64,
    pub marks: Marks,
    /// The game failed in the last tick. The message is left out, since it may name the user's folders.
    pub faulted: bool,
    /// This is written at the end of whatever holds the replay.
    #[serde(skip)]
    pub appendix: Appendix,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredOption {
    pub key: String,
    pub value: String,
    /// The value was an absolute path, and only its last part is here.
    pub was_path: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredContent {
    pub name: String,
    pub digest: u64,
    /// Format 1 held the whole path. It is never written again.
    #[serde(skip)]
    pub path: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredSnapshot {
    pub tick: u64,
    pub score: i64,
    pub state: Arc<ByteBuf>,
    #[serde(deserialize_with = "lists::list")]
    pub loops: Vec<StoredLoop>,
}

/// A sound that is looping: its name, volume and pitch, whether it is paused, and how far it had got at a tick.
pub type StoredLoop = (String, f32, f32, bool, f64, u64);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredSave {
    pub replay: StoredReplay,
    /// It may be from before the replay's end, and the ticks between are then played again.
    pub snapshot: StoredSnapshot,
    /// This holds what the game remembered when it was saved.
    pub memory: Option<Arc<Memory>>,
    /// It is a run that was left, and not a state that the player saved.
    pub is_unfinished: bool,
}

impl StoredReplay {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Envelope::REPLAY.close(&(self, &self.appendix))
    }

    fn first_tick(&self) -> u64 {
        self.start.as_ref().map_or(0, |start| start.tick)
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure!(self.end <= MAX_TICKS, "it is over the limit of {MAX_TICKS} ticks");
        // Taken for a path, a name from somebody else's file would choose what code to load.
        ensure!(!self.game.contains(['/', '\\', ':', '.']), "it is damaged: it names no game");
        ensure!(self.first_tick() <= self.end, "it is damaged: its ticks are out of order");
        Ok(())
    }
}

impl StoredSave {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Envelope::SAVE.close(&(self, &self.replay.appendix))
    }

    pub(super) fn check(&self) -> Result<()> {
        let ticks = self.replay.first_tick()..=self.replay.end;
        ensure!(ticks.contains(&self.snapshot.tick), "it is damaged: its state is of another tick");
        self.replay.check()
    }
}
