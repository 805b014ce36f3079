//! Loads a game's library on Linux, and puts a clock of its own in place of the system's.

mod clock;
mod loader;
mod stand_ins;
mod system;

pub use clock::{CLOCK, in_game};
pub use loader::LoadedLibrary;
pub use system::{MACHINE, path_from_bytes};
