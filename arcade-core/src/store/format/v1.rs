//! Replays and saves of format 1, read into today's structs.

use super::current::{StoredContent, StoredOption, StoredReplay, StoredSave, StoredSnapshot};
use super::envelope::Opened;
use super::lists;
use super::packets::StoredPackets;
use crate::store::{Marks, Memory};
use anyhow::Result;
use serde::Deserialize;
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct Replay {
    id: u64,
    game: String,
    game_version: String,
    seed: u64,
    mode: String,
    #[serde(deserialize_with = "lists::list")]
    options: Vec<(String, String)>,
    demo: bool,
    #[serde(deserialize_with = "lists::map")]
    resources: BTreeMap<String, u64>,
    start: Option<StoredSnapshot>,
    inputs: ByteBuf,
    #[serde(deserialize_with = "lists::checksums")]
    checksums: Vec<(u64, u64)>,
    end: u64,
    score: i64,
    assisted: bool,
    fault: Option<String>,
}

/// This follows the replay or the save, except in the earliest files.
#[derive(Default, Deserialize)]
struct RunInputs {
    /// This is the file's path and digest.
    content: Option<(UnixPath, u64)>,
    memory: Option<ByteBuf>,
    _folder: UnixPath,
    foreign: bool,
    seat: Option<u32>,
}

/// An `OsString` as serde writes it on Unix: a variant's number, and the bytes.
#[derive(Default, Deserialize)]
struct UnixPath {
    _variant: u32,
    bytes: Vec<u8>,
}

/// The packets, and a count of their bytes.
type Packets = (StoredPackets, u64);

pub fn replay(opened: &Opened) -> Result<StoredReplay> {
    let (replay, (run_inputs, (packets, _))): (_, (_, Packets)) = opened.read_with_rest()?;
    Ok(StoredReplay { packets, ..upgraded(replay, run_inputs) })
}

pub fn save(opened: &Opened) -> Result<StoredSave> {
    let ((replay, snapshot), run_inputs) = opened.read_with_rest()?;
    Ok(StoredSave { replay: upgraded(replay, run_inputs), snapshot, ..StoredSave::default() })
}

fn upgraded(old: Replay, run_inputs: RunInputs) -> StoredReplay {
    let content = run_inputs.content.map(|(UnixPath { bytes: path, .. }, digest)| {
        let name = path.rsplit(|byte| *byte == b'/').next().unwrap_or_default();
        StoredContent { name: String::from_utf8_lossy(name).into(), digest, path }
    });
    let marks = Marks::default().with_if(old.assisted, Marks::ASSISTED);
    let option = |(key, value)| StoredOption { key, value, was_path: false };
    StoredReplay {
        memory: run_inputs.memory.map(|bytes| memory(&old.game, bytes).into()),
        marks: marks.with_if(!old.options.is_empty(), Marks::OPTIONS),
        id: old.id,
        game: old.game,
        game_version: old.game_version,
        seed: old.seed,
        mode: old.mode,
        options: old.options.into_iter().map(option).collect(),
        demo: old.demo,
        content,
        lacks_files: true,
        foreign: run_inputs.foreign,
        seat: run_inputs.seat,
        resources: old.resources,
        start: old.start,
        inputs: old.inputs,
        packets: StoredPackets::default(),
        checksums: old.checksums,
        end: old.end,
        score: old.score,
        faulted: old.fault.is_some(),
        appendix: Default::default(),
    }
}

/// Retro kept a map of named parts. Now its bytes are the plain battery, and the other parts are files.
pub fn memory(game: &str, bytes: ByteBuf) -> Memory {
    let parts = (game == "retro").then(|| lists::map(&mut postcard::Deserializer::from_bytes(&bytes)));
    let Some(Ok::<BTreeMap<String, ByteBuf>, _>(parts)) = parts else {
        return Memory { bytes, ..Memory::default() };
    };
    let mut memory = Memory::default();
    for (slot, part) in parts {
        match slot.split_once(" of ") {
            Some((kind, core)) => {
                memory.files.insert(format!("{}.{kind}", core.replace('/', "_")).into_bytes().into(), part);
            }
            None => memory.bytes = part,
        }
    }
    memory
}
