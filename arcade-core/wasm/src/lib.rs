//! Runs a game that is a WebAssembly module.
//!
//! The guest has the C contract of `arcade-abi`, as C lays it out on wasm32. A [`Guest`] takes the native structs,
//! copies them into the module's memory, and checks all that comes back.

mod arena;
mod calls;
mod contract;
mod guest;
mod imports;
mod instance;
mod instrument;
mod layout;
mod machine;
mod names;
mod program;
mod sections;
mod services;
mod snapshot;
mod stop;
mod time_limit;
mod transfer;
mod wasi;

pub use guest::Guest;
pub use program::{MAX_MODULE_BYTES, Program};
pub use sections::{File, append_files};
pub use snapshot::{is_snapshot, refuse_snapshot};
