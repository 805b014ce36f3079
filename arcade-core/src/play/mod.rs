//! One running game, and its past.
//!
//! A game is a pure function of its setup and inputs. So a [`Replay`] of those is the whole of a run,
//! and a snapshot is only a short cut to some tick of it.

mod gif;
mod headless;
mod history;
mod input_log;
mod loops;
mod memory_tracker;
mod opening;
mod packet_log;
mod prediction;
mod profile_log;
mod profile_tracker;
mod recorder;
mod replay;
mod run;
mod run_config;
mod run_inputs;
mod run_profile;
mod scaling;
mod snapshot;
mod timeline;

pub use headless::{Headless, Summary, verify};
pub use opening::{Found, Opening};
pub use prediction::{Predicted, Prediction};
pub use recorder::{BEFORE_FAULT_SECONDS, Origin, Recorder, WriteRights, player_or_default};
pub use replay::{Replay, Saved};
pub use run::Run;
pub use run_config::{RunConfig, new_seed};
pub use run_inputs::{find_options, find_played, open_content, open_matching};
pub use scaling::add_scaled;
pub use snapshot::Checksum;
pub use timeline::Timeline;
