//! Replays and saves, and their way to and from the stored forms.

use super::input_log::InputLog;
use super::packet_log::PacketLog;
use super::profile_log::ProfileLog;
use super::snapshot::{Checksum, Snapshot};
use crate::assets::Digests;
use crate::output::{old_file, write_whole};
use crate::platform::{is_remote, path_from_bytes, plain_name};
use crate::plugin::{Content, RunInputs, RunSetup};
use crate::store::format::{
    Appendix, Envelope, StoredContent, StoredOption, StoredReplay, StoredSave, read_replay, read_save,
};
use crate::store::{Marks, Memory};
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    /// The id tells a run from every other, and stays the same through its saves and loads.
    pub id: u64,
    pub game: String,
    pub game_version: String,
    pub setup: RunSetup,
    /// This holds the indices of the options that were paths, and that hold only a name until that has been found.
    pub(super) path_options: Vec<usize>,
    /// It is of a format that did not hold the game's save files.
    pub(super) lacks_files: bool,
    /// This is the folder of the file that it was read from.
    pub(super) folder: Option<PathBuf>,
    pub(super) resources: Digests,
    /// The replay begins here, if the ticks before were played by another build of the game.
    pub(super) start: Option<Snapshot>,
    pub(super) inputs: InputLog,
    pub(super) packets: PacketLog,
    pub(super) profile_arrivals: ProfileLog,
    /// Each checksum has its tick, and they are in order.
    pub(super) checksums: Vec<(u64, Checksum)>,
    /// This is the tick after its last.
    pub end: u64,
    pub score: i64,
    pub(super) has_no_score: bool,
    pub marks: Marks,
    /// The game failed in its last tick.
    pub faulted: bool,
}

/// A run that can be taken up again.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub replay: Replay,
    /// It may be from before the replay's end.
    pub(super) snapshot: Snapshot,
    pub memory: Option<Arc<Memory>>,
}

/// Returns the last part of an option's value, if that is a path from a root.
pub(super) fn name_in_path(value: &str) -> Option<&str> {
    Some(Path::new(value)).filter(|path| path.has_root())?.file_name()?.to_str()
}

impl Replay {
    pub fn first_tick(&self) -> u64 {
        self.start.as_ref().map_or(0, |start| start.tick)
    }

    /// Returns its start up to `tick`, where the run is said to have this checksum and score.
    pub fn ending_at(&self, tick: u64, checksum: Checksum, score: i64) -> Self {
        let mut replay = Self { score, ..self.clone() };
        replay.cut_at(tick);
        replay.checksums.retain(|(at, _)| *at < tick);
        replay.checksums.extend((checksum != Checksum::NOT_TAKEN).then_some((tick, checksum)));
        replay
    }

    /// Forgets all that came after `tick` ticks.
    pub(super) fn cut_at(&mut self, tick: u64) {
        while self.checksums.pop_if(|(at, _)| *at > tick).is_some() {}
        self.inputs.cut_at(tick);
        self.profile_arrivals.cut_at(tick);
        (self.end, self.faulted) = (tick, false);
    }

    /// It holds no path, since replays are shared and a path may hold the user's name.
    pub fn to_stored(&self) -> StoredReplay {
        let RunSetup { seed, mode, options, demo, run_inputs } = self.setup.clone();
        let option = |(index, (key, value)): (usize, (String, String))| match name_in_path(&value) {
            Some(name) => StoredOption { key, value: name.to_owned(), was_path: true },
            None => StoredOption { key, value, was_path: self.path_options.contains(&index) },
        };
        let content = |content: Content| StoredContent {
            name: content.name(),
            digest: content.digest,
            path: Vec::new(),
        };
        StoredReplay {
            id: self.id,
            game: self.game.clone(),
            game_version: self.game_version.clone(),
            seed,
            mode,
            options: options.into_iter().enumerate().map(option).collect(),
            demo,
            content: run_inputs.content.map(content),
            memory: run_inputs.memory,
            lacks_files: self.lacks_files,
            foreign: run_inputs.foreign,
            seat: run_inputs.seat,
            resources: self.resources.clone(),
            start: self.start.as_ref().map(Snapshot::to_stored),
            inputs: self.inputs.to_bytes(),
            packets: self.packets.0.clone(),
            checksums: self.checksums.iter().map(|(tick, checksum)| (*tick, checksum.0)).collect(),
            end: self.end,
            score: self.score,
            marks: self.marks,
            faulted: self.faulted,
            appendix: Appendix {
                has_no_score: self.has_no_score,
                first_profile: run_inputs.profile,
                at_start: self.start.as_ref().map(Snapshot::appendix).unwrap_or_default(),
                profile_arrivals: self.profile_arrivals.0.clone(),
                ..Appendix::default()
            },
        }
    }

    fn from_stored(stored: StoredReplay) -> Result<Self> {
        let StoredReplay { seed, mode, options, demo, memory, foreign, seat, appendix, .. } = stored;
        let content = stored.content.map(|StoredContent { name, digest, path }| {
            // A stranger's replay must not make this machine call another.
            let path = Some(path_from_bytes(&path)).filter(|it| !path.is_empty() && !is_remote(it));
            Content::wanted(&path.unwrap_or_else(|| plain_name(&name).as_ref().into()), digest)
        });
        let profile = appendix.first_profile;
        let run_inputs = RunInputs { content, memory, profile, foreign, seat, ..RunInputs::default() };
        let path_options = (0..options.len()).filter(|index| options[*index].was_path).collect();
        let options = options.into_iter().map(|option| (option.key, option.value)).collect();
        Ok(Self {
            id: stored.id,
            game: stored.game,
            game_version: stored.game_version,
            setup: RunSetup { seed, mode, options, demo, run_inputs },
            path_options,
            lacks_files: stored.lacks_files,
            folder: None,
            resources: stored.resources,
            start: stored.start.map(|start| Snapshot::from_stored(start, appendix.at_start)),
            inputs: InputLog::try_from(stored.inputs)
                .map_err(|fault| anyhow!("it is damaged: it has {fault}"))?,
            packets: PacketLog(stored.packets),
            profile_arrivals: ProfileLog(appendix.profile_arrivals),
            checksums: stored.checksums.into_iter().map(|(tick, sum)| (tick, Checksum(sum))).collect(),
            end: stored.end,
            score: stored.score,
            has_no_score: appendix.has_no_score,
            marks: stored.marks,
            faulted: stored.faulted,
        })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.to_stored().to_bytes()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        read_replay(bytes).and_then(Self::from_stored)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::from_bytes(&Envelope::REPLAY.read(&std::fs::File::open(path)?)?);
        let mut replay = read().with_context(|| format!("cannot read {}", path.display()))?;
        (replay.setup.run_inputs.foreign, replay.folder) = (true, path.parent().map(Path::to_owned));
        Ok(replay)
    }

    /// Fails if `path` holds anything but a sound replay, so that nothing else is ever written over.
    pub fn check_destination(path: &Path) -> Result<()> {
        let check = || {
            old_file(path)?.map_or(Ok(()), |old| Self::from_bytes(&Envelope::REPLAY.read(&old)?).map(drop))
        };
        check().with_context(|| format!("will not record over {}", path.display()))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        Self::check_destination(path)?;
        write_whole(path, &self.to_bytes()?).with_context(|| format!("cannot write {}", path.display()))
    }
}

impl Saved {
    pub fn to_stored(&self) -> StoredSave {
        let (mut replay, snapshot) = (self.replay.to_stored(), self.snapshot.to_stored());
        replay.appendix.at_snapshot = self.snapshot.appendix();
        StoredSave { replay, snapshot, memory: self.memory.clone(), is_unfinished: false }
    }

    pub fn from_stored(StoredSave { replay, snapshot, memory, .. }: StoredSave) -> Result<Self> {
        let snapshot = Snapshot::from_stored(snapshot, replay.appendix.at_snapshot.clone());
        Ok(Self { replay: Replay::from_stored(replay)?, snapshot, memory })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        read_save(bytes).and_then(Self::from_stored)
    }
}
