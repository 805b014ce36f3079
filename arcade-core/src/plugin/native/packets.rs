//! The calls into a game's packets extension.

use super::{library, outcome};
use crate::plugin::Packet;
use anyhow::{Result, ensure};
use arcade_api::abi::{self, Array, Bytes, MAX_PACKET_BYTES, MAX_PACKETS};

/// Each call takes an instance that must be alive.
pub(super) struct Packets(abi::PacketsExtension);

impl Packets {
    pub fn of(table: &abi::GameTable) -> Self {
        Self(library::extension(table.extension, abi::PACKETS_EXTENSION))
    }

    pub unsafe fn receive(&self, game: *mut (), packets: &[Packet]) -> Result<()> {
        let Some(receive) = self.0.receive.filter(|_| !packets.is_empty()) else { return Ok(()) };
        let raw = |packet: &Packet| abi::Packet { player: packet.player, data: Bytes::new(&packet.data) };
        let raw: Vec<_> = packets.iter().map(raw).collect();
        // SAFETY: the caller's promise, and the packets outlive the call.
        unsafe { outcome(receive(game, Array::new(&raw))) }
    }

    pub unsafe fn send(&self, game: *mut ()) -> Result<Vec<Packet>> {
        let mut raw = Array::new(&[]);
        // SAFETY: the caller's promise.
        self.0.send.map(|entry| unsafe { outcome(entry(game, &mut raw)) }).transpose()?;
        ensure!(raw.len <= MAX_PACKETS, "it sent {} packets in a tick; the limit is {MAX_PACKETS}", raw.len);
        let copy = |abi::Packet { player, data }| {
            let (size, limit) = (data.len, MAX_PACKET_BYTES >> 10);
            ensure!(size <= MAX_PACKET_BYTES, "it sent a packet of {size} bytes; the limit is {limit} KiB");
            // SAFETY: the game keeps the bytes until its next call.
            Ok(Packet { player, data: unsafe { data.read() }.to_vec().into() })
        };
        // SAFETY: and the packets.
        unsafe { raw.read() }.map(copy).collect()
    }
}
