//! Playing together over the network. docs/network.md describes the protocol.
//!
//! A [`Lobby`] is the players who have found each other, and it plays one [`Match`] after another.
//! Beneath it, `transport` owns the sockets and carries messages between seats. In a `rollback_match` all play
//! the same game, and in a `packet_match` the game has a protocol of its own.

mod address;
mod code;
mod desync;
mod facts;
#[cfg(any(test, fuzzing))]
mod fuzzing;
mod ggrs_check;
mod guest_content;
mod headless;
mod invitation;
mod lobby;
mod match_config;
mod memory_transfer;
mod message;
mod net_match;
mod pace;
mod packet_match;
mod rollback;
mod rollback_match;
mod seat;
pub mod sharing;
mod transport;

pub use address::Address;
pub use code::Code;
#[cfg(any(test, fuzzing))]
pub use fuzzing::{network_message, network_seeds};
pub use guest_content::MissingContent;
pub use headless::{play_headless, scripted_pad};
pub use invitation::Invitation;
pub use lobby::{Lobby, LocalPlayer};
pub use match_config::multiplayer_mode;
pub use net_match::{End, Match};
pub use pace::Pace;
pub use seat::Seat;

use seat::HOST;
