//! What a game in WebAssembly has beside the rest of the contract, which it lays out as C does on wasm32.

use crate::base::Status;
use crate::game::Host;
use crate::platform::derive::StableAbi;

/// A module imports `fail`, `try`, `throw` and `script` from here. From ABI 1.1.
pub const WASM_IMPORTS: &str = "arcade.wasm/1";
/// A module exports `void *arcade_allocate(size_t size)` under this name. It returns memory that is aligned to
/// 8 bytes, or null. The core keeps that for good, and puts there all that it lends to the game.
pub const WASM_ALLOCATOR: &str = "arcade_allocate";
/// Custom sections of this name hold resources. Each file is the length of its path and that of its content, as
/// little-endian `uint32_t`s, and then both.
pub const WASM_FILES_SECTION: &str = "arcade.files";
/// Custom sections of this name hold an interpreter's scripts, in the same form. The import `script` reads them.
pub const WASM_SCRIPTS_SECTION: &str = "arcade.scripts";
/// A module's memory may grow to this many bytes: 256 MiB.
pub const MAX_WASM_MEMORY_BYTES: usize = 268_435_456;

/// Asks a game in WebAssembly for its [`InterpreterExtension`]. From ABI 1.1.
pub const INTERPRETER_EXTENSION: &str = "arcade.interpreter/1";

/// A module has this extension if it is an interpreter, and its scripts are the game.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct InterpreterExtension {
    /// The size of this struct.
    pub size: u32,
    /// Takes on the scripts as they are now, and keeps what it can of the run. May be null.
    ///
    /// - Order: under `--watch`, after the core has put back a memory that was saved with other scripts.
    /// - Failure: the game starts again, and the player is shown the message.
    pub reload: Option<unsafe extern "C" fn(game: *mut (), host: *const Host) -> Status>,
    /// Says that a call has taken too long, so that the interpreter can `fail` with the script's line. The call
    /// then goes on for a moment. If it has still not ended, this comes once more. May be null.
    ///
    /// - Order: in the middle of any other call, as a signal does.
    pub interrupt: Option<unsafe extern "C" fn()>,
}
