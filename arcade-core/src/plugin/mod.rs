//! Finding plugins, checking them, and calling them in worker processes.
//!
//! `native` makes the calls across the ABI, `worker` is what runs in a worker process, and the rest is
//! the core's side.

mod built_in;
mod catalog;
mod channel;
mod content;
mod display;
mod game;
mod gamepads;
mod info;
mod lookout;
mod native;
mod output;
mod probe;
mod process;
mod protocol;
mod provisions;
mod rig;
mod search;
mod sound;
mod worker;

pub use catalog::{Catalog, Found};
pub use content::Content;
pub use display::{Display, DisplayNews};
pub use game::GameLink;
pub use gamepads::GamepadLink;
pub use info::{GameInfo, ID_RULE, Info, LibInfo, Mode, is_id};
pub use lookout::Lookout;
pub use process::Launcher;
#[cfg(any(test, fuzzing))]
pub use protocol::{FromDisplay, FromGame};
pub use protocol::{GameCall, GameReply, NamedCue, Packet, RunSetup, SAVING_DEADLINE, WindowWishes};
pub use provisions::Provisions;
pub use rig::{Inspection, Opening, Rig};
pub use search::Files;
pub use sound::SoundLink;
pub use worker::run_if_worker;
