//! Replays and saves, as they are stored. docs/stored-data.md describes the format.

use super::input_log::InputLog;
use super::packet_log::PacketLog;
use super::provisions::stored_setup;
use super::run::{Checksum, Snapshot};
use crate::assets::Digests;
use crate::output::{old_file, write_whole};
use crate::plugin::RunSetup;
use crate::store::Seal;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Over a week at 60 a second.
const MAX_TICKS: u64 = 50_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// Tells a run from every other, and stays the same through its saves and loads.
    pub id: u64,
    pub game: String,
    pub game_version: String,
    #[serde(with = "stored_setup")]
    pub setup: RunSetup,
    pub(super) resources: Digests,
    /// Where it begins, if the ticks before were played by another build of the game.
    pub(super) start: Option<Snapshot>,
    pub(super) inputs: InputLog,
    /// Stored after the provisions. A save has none, as a game that uses the network is never saved.
    #[serde(skip)]
    pub(super) packets: PacketLog,
    /// By tick, in order.
    pub(super) checksums: Vec<(u64, Checksum)>,
    /// The tick after its last.
    pub end: u64,
    pub score: i64,
    /// It was rewound or loaded.
    pub assisted: bool,
    /// What went wrong in its last tick.
    pub fault: Option<String>,
}

/// A run that can be taken up again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub replay: Replay,
    pub(super) snapshot: Snapshot,
}

impl Replay {
    pub fn first_tick(&self) -> u64 {
        self.start.as_ref().map_or(0, |start| start.tick)
    }

    /// Its start up to `tick`, where the run is said to have this checksum and score.
    pub fn ending_at(&self, tick: u64, checksum: Checksum, score: i64) -> Self {
        let mut replay = Self { end: tick, score, ..self.clone() };
        replay.inputs.cut_at(tick);
        replay.checksums.retain(|(at, _)| *at < tick);
        replay.checksums.push((tick, checksum));
        replay
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Seal::REPLAY.close(&(self, &self.setup.provisions, &self.packets))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (mut replay, rest): (Self, _) = Seal::REPLAY.open(bytes)?;
        (replay.setup.provisions, replay.packets) = rest;
        replay.check().map(|()| replay)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::from_file(path).with_context(|| format!("cannot read {}", path.display()))
    }

    /// Fails if `path` holds anything but a sound replay, so that nothing else is ever written over.
    pub fn check_destination(path: &Path) -> Result<()> {
        let check = || old_file(path)?.map_or(Ok(()), |_| Self::from_file(path).map(drop));
        check().with_context(|| format!("will not record over {}", path.display()))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        Self::check_destination(path)?;
        write_whole(path, &self.to_bytes()?).with_context(|| format!("cannot write {}", path.display()))
    }

    fn from_file(path: &Path) -> Result<Self> {
        let mut replay = Self::from_bytes(&Seal::REPLAY.read(std::fs::File::open(path)?)?)?;
        replay.setup.provisions.foreign = true;
        Ok(replay)
    }

    fn check(&self) -> Result<()> {
        ensure!(self.end <= MAX_TICKS, "it is over the limit of {MAX_TICKS} ticks");
        // Taken for a path, a name from somebody else's file would choose what code to load.
        ensure!(!self.game.contains(['/', '.']), "it is damaged: it names no game");
        let in_order = self.checksums.is_sorted_by(|(a, _), (b, _)| a < b);
        ensure!(in_order && self.first_tick() <= self.end, "it is damaged: its ticks are out of order");
        Ok(())
    }
}

impl Saved {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Seal::SAVE.close(&(self, &self.replay.setup.provisions))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (mut saved, provisions): (Self, _) = Seal::SAVE.open(bytes)?;
        saved.replay.setup.provisions = provisions;
        ensure!(saved.snapshot.tick == saved.replay.end, "it is damaged: its state is of another tick");
        saved.replay.check().map(|()| saved)
    }
}
