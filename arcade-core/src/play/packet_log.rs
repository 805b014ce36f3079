//! The packets that a run was given, which are as much its input as the pads.

use crate::plugin::Packet;
use crate::store::format::{Envelope, StoredPackets};
use serde_bytes::Bytes;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PacketLog(pub StoredPackets);

impl PacketLog {
    /// Once they are too many for a replay to be written, no more are kept.
    pub fn record(&mut self, tick: u64, arrived: &[Packet]) {
        for packet in arrived {
            if self.0.size() <= Envelope::MAX_BYTES {
                self.0.push((tick, packet.player, Bytes::new(&packet.data)));
            }
        }
    }

    pub fn at(&self, tick: u64) -> Vec<Packet> {
        self.0.at(tick).map(|(_, player, data)| Packet { player, data: data.to_vec().into() }).collect()
    }
}
