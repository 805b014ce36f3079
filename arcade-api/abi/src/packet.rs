//! The extension of a game that plays over the network by a protocol of its own.

use crate::base::{Array, Bytes, Status};
use crate::platform::derive::StableAbi;

/// Asks a game for its [`PacketsExtension`].
pub const PACKETS_EXTENSION: &str = "arcade.packets/1";

/// The `player` of a packet that is for all the others.
pub const ALL_OTHERS: u32 = 255;
/// One packet holds at most this many bytes.
pub const MAX_PACKET_BYTES: usize = 65_536;
/// The most packets that are sent, and the most that arrive, in one tick.
pub const MAX_PACKETS: usize = 256;

/// A message between two players' instances of a game.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Packet {
    /// This is the sender of a packet that has arrived, and otherwise the recipient or `ALL_OTHERS`. The host
    /// is 0.
    pub player: u32,
    /// Any bytes, or none.
    pub data: Bytes,
}

/// A game that declares `USES_NETWORK` has this extension. The core owns the sockets, and delivers each
/// packet whole, once, and after those that its sender sent before it. What arrives counts as input: the game
/// must be a pure function of it too, and must not trust it.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct PacketsExtension {
    /// The size of this struct.
    pub size: u32,
    /// Takes the packets that have arrived, the earliest first. Required.
    ///
    /// - Order: just before a `tick`, if there are any.
    /// - Lifetime: `packets` and their bytes expire on return.
    /// - Failure: ends the match; every player is shown the message.
    pub receive: Option<unsafe extern "C" fn(game: *mut (), packets: Array<Packet>) -> Status>,
    /// Points `packets`, which starts empty, at those to send, and forgets them. If the run is not
    /// `CONNECTED`, they are dropped. Required.
    ///
    /// - Order: after each `tick`, the last included.
    /// - Ownership: the game owns the packets and their bytes, and keeps them until its next call.
    /// - Failure: ends the match, as does a packet past a limit or for no other player of the mode.
    pub send: Option<unsafe extern "C" fn(game: *mut (), packets: *mut Array<Packet>) -> Status>,
}
