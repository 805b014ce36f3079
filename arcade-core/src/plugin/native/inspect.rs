//! The steps of loading a plugin, one at a time, so that `arcade check` can name the one that fails.

use super::game::NativeGame;
use super::gfx::NativeLib;
use super::library::{self, Exported, Table};
use super::status::required;
use anyhow::{Result, ensure};
use arcade_api::Roles;
use arcade_api::abi::{self, Growable, Str};
use std::path::Path;

type Lookup = Option<unsafe extern "C" fn(Str) -> *const ()>;

pub fn library(path: &Path) -> Result<()> {
    library::open(path).map(drop)
}

/// Returns whether the plugin is a game, and whether it exports `Play`.
pub fn entry_points(path: &Path) -> Result<(bool, bool)> {
    let library = library::open(path)?;
    // SAFETY: the symbol is neither read nor called.
    let has_play = unsafe { library.get::<unsafe extern "C" fn()>("Play") }.is_ok();
    Ok((Exported::find(library)?.is_game, has_play))
}

pub fn version(path: &Path) -> Result<(u16, u16)> {
    let exported = Exported::find(library::open(path)?)?;
    exported.read()?;
    Ok((exported.header().major, exported.header().minor))
}

/// Returns false if the plugin exports no layout.
pub fn layout(path: &Path) -> Result<bool> {
    library::compare_layout(library::open(path)?)
}

pub fn entries(path: &Path) -> Result<()> {
    match library::load(path)? {
        Table::Game(table) => NativeGame::new(table).and(required(table.info, "info")).map(drop),
        Table::Lib(table) => NativeLib::new(table).and(required(table.info, "info")).map(drop),
    }
}

/// Returns the names of the extensions that the plugin has.
pub fn extensions(path: &Path) -> Result<Vec<String>> {
    let (lookup, found) = match library::load(path)? {
        Table::Game(table) => {
            let state =
                check_extension(table.extension, abi::STATE_EXTENSION, |state: abi::StateExtension| {
                    vec![("save", state.save.is_some()), ("load", state.load.is_some())]
                })?;
            let files =
                check_extension(table.extension, abi::FILES_EXTENSION, |files: abi::FilesExtension| {
                    vec![("files", files.files.is_some())]
                })?;
            let packets = check_extension(
                table.extension,
                abi::PACKETS_EXTENSION,
                |packets: abi::PacketsExtension| {
                    vec![("receive", packets.receive.is_some()), ("send", packets.send.is_some())]
                },
            )?;
            ensure!(
                packets.is_some() || !library::info(table.info)?.flags.has(abi::GameFlags::USES_NETWORK),
                "it declares USES_NETWORK and has no {}",
                abi::PACKETS_EXTENSION
            );
            let adapter =
                check_extension(table.extension, abi::ADAPTER_EXTENSION, |table: abi::AdapterExtension| {
                    vec![("offer", table.offer.is_some())]
                })?;
            (table.extension, [vec![state, files, packets, adapter], machine_extensions(&table)?].concat())
        }
        Table::Lib(table) => {
            let sound =
                check_extension(table.extension, abi::SOUND_EXTENSION, |sound: abi::SoundExtension| {
                    vec![("queue", sound.queue.is_some())]
                })?;
            let wake = check_extension(table.extension, abi::WAKE_EXTENSION, |wake: abi::WakeExtension| {
                vec![("wake", wake.wake.is_some())]
            })?;
            let gamepads =
                check_extension(table.extension, abi::GAMEPADS_EXTENSION, |pads: abi::GamepadsExtension| {
                    vec![("read", pads.read.is_some())]
                })?;
            let shaders =
                check_extension(table.extension, abi::SHADERS_EXTENSION, |table: abi::ShadersExtension| {
                    vec![("compile", table.compile.is_some()), ("release", table.release.is_some())]
                })?;
            // It is checked but not listed, since every lib in Rust has the table.
            check_extension(table.extension, abi::PREPARE_EXTENSION, |table: abi::PrepareExtension| {
                let (open, discard) = (table.open.is_some(), table.discard.is_some());
                // A lib that stores no result needs neither of the two.
                vec![
                    ("prepare", table.prepare.is_some()),
                    ("open", open || !discard),
                    ("discard", discard || !open),
                ]
            })?;
            let roles = library::info(table.info)?.roles;
            let remote =
                check_extension(table.extension, abi::REMOTE_EXTENSION, |remote: abi::RemoteExtension| {
                    let has_no_guests = !roles.has(Roles::GUESTS);
                    vec![
                        ("link", remote.link.is_some()),
                        ("guest_name", remote.guest_name.is_some() || has_no_guests),
                        ("tell_guest", remote.tell_guest.is_some() || has_no_guests),
                    ]
                })?;
            for (role, name, extension, found) in [
                (Roles::SOUND, "SOUND", abi::SOUND_EXTENSION, &sound),
                (Roles::GAMEPADS, "GAMEPADS", abi::GAMEPADS_EXTENSION, &gamepads),
                (Roles::GUESTS, "GUESTS", abi::REMOTE_EXTENSION, &remote),
            ] {
                ensure!(found.is_some() || !roles.has(role), "it has the {name} role and no {extension}");
            }
            (table.extension, vec![sound, wake, gamepads, shaders, remote])
        }
    };
    // A later version of a known extension is another name, even where it starts with the known one.
    let later = found.iter().flatten().map(|name| format!("{name}000"));
    for unknown in later.chain(["arcade.unheard-of/1".to_owned()]) {
        ensure!(!offers(lookup, &unknown), "it gives a table for {unknown}, which does not exist");
    }
    Ok(found.into_iter().flatten().collect())
}

fn machine_extensions(table: &abi::GameTable) -> Result<Vec<Option<String>>> {
    let content =
        check_extension(table.extension, abi::CONTENT_EXTENSION, |content: abi::ContentExtension| {
            vec![("endings", content.endings.is_some())]
        })?;
    let screen = check_extension(table.extension, abi::SCREEN_EXTENSION, |screen: abi::ScreenExtension| {
        vec![("screen", screen.screen.is_some())]
    })?;
    let stream = check_extension(table.extension, abi::STREAM_EXTENSION, |stream: abi::StreamExtension| {
        vec![("stream", stream.stream.is_some())]
    })?;
    let memory = check_extension(table.extension, abi::MEMORY_EXTENSION, |memory: abi::MemoryExtension| {
        vec![("memory", memory.memory.is_some())]
    })?;
    ensure!(
        memory.is_some() || !library::info(table.info)?.flags.has(abi::GameFlags::REMEMBERS),
        "it declares REMEMBERS and has no {}",
        abi::MEMORY_EXTENSION
    );
    let access = check_extension(table.extension, abi::ACCESS_EXTENSION, |access: abi::AccessExtension| {
        vec![("paths", access.paths.is_some())]
    })?;
    // It is checked but not listed, since every game in Rust has the table.
    check_extension(table.extension, abi::WATCH_EXTENSION, |watch: abi::WatchExtension| {
        vec![("files_changed", watch.files_changed.is_some())]
    })?;
    Ok(vec![content, screen, stream, memory, access])
}

/// Returns `name` if the plugin has that extension. Fails if any of its `entries` is null.
fn check_extension<T: Growable>(
    lookup: Lookup,
    name: &str,
    entries: impl FnOnce(T) -> Vec<(&'static str, bool)>,
) -> Result<Option<String>> {
    if !offers(lookup, name) {
        return Ok(None);
    }
    for (entry, is_there) in entries(library::extension(lookup, name)) {
        ensure!(is_there, "its table for {name} has no `{entry}`");
    }
    Ok(Some(name.to_owned()))
}

fn offers(lookup: Lookup, name: &str) -> bool {
    // SAFETY: the lookup may be called at any time, and the name outlives the call.
    lookup.is_some_and(|lookup| !unsafe { lookup(Str::new(name)) }.is_null())
}
