//! Reads what a plugin says of itself.

use super::game::NativeGame;
use super::gfx::NativeLib;
use super::library::{self, Table, Unloadable};
use super::text::read_text;
use crate::plugin::access::Access;
use crate::plugin::info::{GameInfo, Info, LibInfo, MAX_LIST_LENGTH, Mode};
use crate::plugin::protocol::Refusal;
use arcade_api::abi;
use std::path::Path;

pub fn describe(path: &Path) -> Result<Info, Refusal> {
    let describe = || match library::load(path)? {
        Table::Game(table) => {
            let access = library::extension(table.extension, abi::ACCESS_EXTENSION);
            let adapter: abi::AdapterExtension = library::extension(table.extension, abi::ADAPTER_EXTENSION);
            NativeGame::new(table)?;
            // SAFETY: all that a description points to is static.
            let info = unsafe { game_info(&library::info(table.info)?, access) };
            if adapter.offer.is_some() { Info::Adapter(info) } else { Info::Game(info) }.checked()
        }
        Table::Lib(table) => {
            let terminal = library::extension(table.extension, abi::TERMINAL_EXTENSION);
            let remote = library::extension(table.extension, abi::REMOTE_EXTENSION);
            NativeLib::new(table)?;
            // SAFETY: all that a description points to is static.
            Info::Lib(unsafe { lib_info(&library::info(table.info)?, terminal, remote) }).checked()
        }
    };
    describe().map_err(|error| Refusal { reason: format!("{error:#}"), lasting: !error.is::<Unloadable>() })
}

/// # Safety
/// Everything that `raw` points to, and that `access` returns, must be readable.
pub unsafe fn game_info(raw: &abi::GameInfo, access: abi::AccessExtension) -> GameInfo {
    // SAFETY: the caller promises that all of it is readable.
    let (text, modes, controls, paths) = unsafe {
        (
            |raw| read_text(raw),
            raw.modes.read(),
            raw.controls.read(),
            access.paths.map(|paths| paths().read()),
        )
    };
    let mode = |mode: abi::Mode| Mode { id: text(mode.id), name: text(mode.name), players: mode.players };
    let access = |raw: abi::Access| Access {
        name: text(raw.name),
        path: text(raw.path),
        key: text(raw.key),
        companions_only: raw.companions_only != 0,
    };
    GameInfo {
        replaces_another: false,
        replaces_a_built_in: false,
        adapted: None,
        id: text(raw.id),
        name: text(raw.name),
        description: text(raw.description),
        version: text(raw.version),
        modes: modes.take(MAX_LIST_LENGTH).map(mode).collect(),
        controls: controls
            .take(MAX_LIST_LENGTH)
            .map(|control| (control.buttons, text(control.action)))
            .collect(),
        access: paths.into_iter().flatten().take(MAX_LIST_LENGTH).map(access).collect(),
        width: raw.width as i32,
        height: raw.height as i32,
        tick_rate: raw.tick_rate,
        color: raw.color,
        flags: raw.flags,
    }
}

/// # Safety
/// Everything that `raw` points to must be readable.
unsafe fn lib_info(
    raw: &abi::LibInfo,
    terminal: abi::TerminalExtension,
    remote: abi::RemoteExtension,
) -> LibInfo {
    // SAFETY: the caller promises that all of it is readable.
    let [id, name, description, version] =
        [raw.id, raw.name, raw.description, raw.version].map(|raw| unsafe { read_text(raw) });
    let (may_use_terminal, roles, rank) = (terminal.no_terminal == 0, raw.roles, raw.rank);
    LibInfo {
        id,
        name,
        description,
        version,
        roles,
        rank,
        may_use_terminal,
        is_remote: remote.link.is_some(),
    }
}
