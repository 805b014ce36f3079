//! Loads a portable game, and finds out what it is. `arcade check` takes the steps one at a time.

use crate::plugin::info::{GameInfo, Info};
use crate::plugin::native::game_info;
use crate::plugin::portable::read_module;
use crate::plugin::protocol::Refusal;
use anyhow::{Result, ensure};
use arcade_api::abi::{self, GameFlags, Growable};
use arcade_wasm::{Guest, Program};
use std::path::Path;

/// These are the extensions that a module can have, with the entries that each requires.
const EXTENSIONS: [(&str, &[&str]); 8] = [
    (abi::STATE_EXTENSION, &["save", "load"]),
    (abi::FILES_EXTENSION, &["files"]),
    (abi::WATCH_EXTENSION, &["files_changed"]),
    (abi::PACKETS_EXTENSION, &["receive", "send"]),
    (abi::SCREEN_EXTENSION, &["screen"]),
    (abi::STREAM_EXTENSION, &["stream"]),
    (abi::MEMORY_EXTENSION, &["memory"]),
    (abi::INTERPRETER_EXTENSION, &[]),
];
/// `extensions` names this in place of the state extension, for a game whose memory is saved.
pub const SNAPSHOTS: &str = "snapshots of its memory";

pub fn program(path: &Path) -> Result<Program> {
    Program::new(&read_module(path)?)
}

pub fn guest(path: &Path) -> Result<Guest> {
    Guest::new(program(path)?)
}

pub fn describe(path: &Path) -> Result<Info, Refusal> {
    let refusal = |lasting| move |error| Refusal { reason: format!("{error:#}"), lasting };
    // The interpreter that a script lacks may come later.
    let module = read_module(path).map_err(refusal(false))?;
    let describe = || Info::Game(info(&mut Guest::new(Program::new(&module)?)?)?).checked();
    // A time-out may be a busy machine's fault.
    describe().map_err(|error| refusal(!error.to_string().contains("endless loop"))(error))
}

fn info(guest: &mut Guest) -> Result<GameInfo> {
    // SAFETY: the guest has checked all that the description points to.
    let info = guest.info(|raw| unsafe { game_info(raw, Growable::ZERO) })?;
    ensure!(!info.opens_content(), "it declares OPENS_CONTENT, and only a native game can open files");
    // Two builds that play alike, or two machines, need not have the same bytes in memory.
    Ok(GameInfo { flags: info.flags | GameFlags::LOOSE_STATE.when(guest.saves_its_memory()), ..info })
}

/// Returns the names of the extensions that the game has.
pub fn extensions(path: &Path) -> Result<Vec<String>> {
    let (mut guest, mut found) = (guest(path)?, Vec::new());
    for (name, required) in EXTENSIONS {
        let Some(entries) = guest.extension_entries(name)? else { continue };
        for (entry, is_there) in required.iter().zip(entries) {
            ensure!(is_there, "its table for {name} has no `{entry}`");
        }
        let later = format!("{name}000");
        ensure!(
            guest.extension_entries(&later)?.is_none(),
            "it gives a table for {later}, which does not exist"
        );
        found.push(name.to_owned());
    }
    let flags = info(&mut guest)?.flags;
    for (flag, word, name) in [
        (GameFlags::USES_NETWORK, "USES_NETWORK", abi::PACKETS_EXTENSION),
        (GameFlags::REMEMBERS, "REMEMBERS", abi::MEMORY_EXTENSION),
    ] {
        ensure!(
            !flags.has(flag) || found.iter().any(|it| it == name),
            "it declares {word} and has no {name}"
        );
    }
    found.extend(guest.saves_its_memory().then(|| SNAPSHOTS.to_owned()));
    Ok(found)
}
