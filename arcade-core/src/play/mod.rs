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
mod keeper;
mod loops;
mod packet_log;
mod plan;
mod provisions;
mod replay;
mod run;
mod timeline;

pub use guesses::{Guessed, Guesses};
pub use headless::{Headless, Summary, verify};
pub use keeper::Keeper;
pub use plan::{Plan, new_seed};
pub use replay::{Replay, Saved};
pub use run::{Checksum, Run};
pub use timeline::Timeline;
