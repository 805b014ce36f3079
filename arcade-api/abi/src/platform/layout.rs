//! The layout that Rust plugins export, so that the core can compare it with its own.

use crate::access::AccessExtension;
use crate::adapter::AdapterExtension;
use crate::extension::{FilesExtension, SoundExtension, StateExtension, WakeExtension};
use crate::game::GameTable;
use crate::gamepad::GamepadsExtension;
use crate::gfx::LibTable;
use crate::lib_host::{NoticesExtension, OptionsExtension};
use crate::machine::{ContentExtension, MemoryExtension, ScreenExtension, StreamExtension};
use crate::packet::PacketsExtension;
use crate::prepare::PrepareExtension;
use crate::profile::ProfileExtension;
use crate::remote::RemoteExtension;
use crate::shader::ShadersExtension;
use crate::terminal::TerminalExtension;
use crate::tile_map::TileMapsExtension;
use crate::wasm::InterpreterExtension;
use crate::watch::WatchExtension;
use crate::window::PlaceExtension;
use abi_stable::StableAbi;

#[doc(hidden)]
pub use abi_stable::type_layout::TypeLayout;

/// The symbol of an `extern "C" fn() -> &'static TypeLayout`. It names the version of `abi_stable`,
/// whose own structs the two sides must agree on.
pub const LAYOUT_SYMBOL: &str = "arcade_layout_0_11";

/// This reaches every type of the contract. Like them, it only grows at the end.
#[repr(C)]
#[derive(StableAbi)]
struct Contract {
    game: *const GameTable,
    lib: *const LibTable,
    state: *const StateExtension,
    files: *const FilesExtension,
    sound: *const SoundExtension,
    wake: *const WakeExtension,
    content: *const ContentExtension,
    screen: *const ScreenExtension,
    stream: *const StreamExtension,
    memory: *const MemoryExtension,
    packets: *const PacketsExtension,
    gamepads: *const GamepadsExtension,
    options: *const OptionsExtension,
    notices: *const NoticesExtension,
    prepare: *const PrepareExtension,
    terminal: *const TerminalExtension,
    access: *const AccessExtension,
    place: *const PlaceExtension,
    profile: *const ProfileExtension,
    watch: *const WatchExtension,
    shaders: *const ShadersExtension,
    tile_maps: *const TileMapsExtension,
    adapter: *const AdapterExtension,
    interpreter: *const InterpreterExtension,
    remote: *const RemoteExtension,
}

/// Returns the layout of the whole contract as this build knows it.
pub const fn layout() -> &'static TypeLayout {
    Contract::LAYOUT
}
