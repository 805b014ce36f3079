//! The backend for portable games. `arcade-wasm` runs the module, and this gives it the core's native tables.

mod game;
pub mod inspect;

pub use game::WasmGame;
