//! Finding plugins, checking them, and calling them in worker processes.
//!
//! `game` drives a game through a backend, `native` makes the calls across the ABI, `wasm` those into a portable
//! game, and `worker` is what runs in a worker process. The rest is the core's side.

mod access;
mod adapted;
mod adapters;
mod archive;
mod built_in;
mod capture;
mod catalog;
mod channel;
mod companions;
mod content;
mod discovery;
mod display;
mod display_protocol;
mod file_types;
mod game;
mod gamepads;
mod harness;
mod heartbeat;
mod info;
mod library_copy;
mod library_removal;
#[cfg(test)]
mod linked_game;
mod lua_project;
mod native;
mod portable;
mod probe;
mod probe_cache;
mod process;
mod protocol;
mod rights;
mod run_inputs;
mod search;
mod sent_shaders;
mod sound;
mod trust;
mod wasm;
mod watcher;
mod worker;
mod worker_output;

pub use adapters::consult;
pub use arcade_wasm::is_snapshot as is_memory_snapshot;
pub use archive::{Archive, is_archive, split as split_archive_path};
pub use catalog::{Catalog, Plugin};
pub use companions::ending_of;
pub use content::Content;
pub use discovery::{Discovery, Wait};
pub use display::{DisplayEvent, DisplayLink};
pub use display_protocol::{ShareAddress, WindowOptions};
pub use file_types::FileTypes;
pub use game::link::GameLink;
pub use game::messages::{GameStatus, Loaded, NamedCue, Packet, ProfileReport, RunSetup, Ticked};
pub use game::requests;
pub use gamepads::GamepadLink;
pub use harness::protocol::{DECOY_GLYPH, Inspection, OpenResult, ShaderTrial};
pub use harness::{CheckHarness, Subject};
pub use info::{GameInfo, ID_RULE, Info, LibInfo, Mode, is_id, nearest_id, showable};
pub use library_removal::remove_library;
#[cfg(test)]
pub use linked_game::linked_game;
pub use lua_project::{LuaProject, MAIN_SCRIPT};
pub use native::record;
pub use portable::{WASM_ENDING, is_portable, read_module, rights_to_load};
pub use probe::probe;
pub use process::Launcher;
pub use protocol::SAVING_DEADLINE;
pub use rights::{confinement, granted_paths, unapproved};
pub use run_inputs::RunInputs;
pub use search::{LibraryFile, Search, file_name_for, is_path};
pub use sent_shaders::FailedShader;
pub use sound::SoundLink;
pub use trust::{Trust, needs_trust};
pub use wasm::inspect::SNAPSHOTS;
pub use watcher::PluginWatcher;
pub use worker::run_if_worker;
#[cfg(any(test, fuzzing))]
pub use {
    display_protocol::FromDisplay, game::driver::GameDriver, game::host::Host, protocol::Response,
    wasm::WasmGame,
};
