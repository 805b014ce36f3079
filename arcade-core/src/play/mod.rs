//! One running game, and its past.
//!
//! A game is a pure function of its setup and inputs. So a [`Replay`] of those is the whole of a run,
//! and a snapshot is only a short cut to some tick of it.

mod fitting;
mod gif;
mod guesses;
mod headless;
mod history;
mod input_log;
mod loops;
mod memory_tracker;
mod packet_log;
mod plan;
mod provisions;
mod recorder;
mod replay;
mod run;
mod snapshot;
mod timeline;

pub use guesses::{Guessed, Guesses};
pub use headless::{Headless, Summary, verify};
pub use plan::{Plan, new_seed};
pub use provisions::{find_options, open_content};
pub use recorder::{BEFORE_A_FAULT_SECONDS, Origin, Recorder, Rights, player_or_default};
pub use replay::{Replay, Saved};
pub use run::Run;
pub use snapshot::Checksum;
pub use timeline::Timeline;
