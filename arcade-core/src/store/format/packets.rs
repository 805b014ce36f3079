//! A replay's packets. They stay encoded, since a small packet would take many times its size as a struct.

use super::lists::MAX_ITEMS;
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeSeq, Serializer};
use serde_bytes::Bytes;
use std::fmt;

/// One packet in so many is in the index.
const INDEX_STEP: usize = 64;

/// A packet has its tick, its sender and its data.
pub type StoredPacket<'a> = (u64, u32, &'a Bytes);

/// It is stored as a list of [`StoredPacket`], in the order of their ticks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredPackets {
    bytes: Vec<u8>,
    count: usize,
    /// This holds the tick of each indexed packet, and where it starts.
    index: Vec<(u64, usize)>,
}

impl StoredPackets {
    pub fn push(&mut self, packet: StoredPacket) {
        if self.count.is_multiple_of(INDEX_STEP) {
            self.index.push((packet.0, self.bytes.len()));
        }
        self.count += 1;
        // Writing into memory cannot fail.
        let _ = postcard::to_io(&packet, &mut self.bytes);
    }

    /// Returns the bytes that the packets take in a replay.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn at(&self, tick: u64) -> impl Iterator<Item = StoredPacket<'_>> {
        let before = self.index[..self.index.partition_point(|(at, _)| *at < tick)].last();
        let from_then =
            self.from(before.map_or(0, |(_, start)| *start)).skip_while(move |(at, ..)| *at < tick);
        from_then.take_while(move |(at, ..)| *at == tick)
    }

    fn from(&self, start: usize) -> impl Iterator<Item = StoredPacket<'_>> {
        let mut rest = &self.bytes[start..];
        std::iter::from_fn(move || {
            let packet;
            (packet, rest) = postcard::take_from_bytes(rest).ok()?;
            Some(packet)
        })
    }
}

impl Serialize for StoredPackets {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut list = to.serialize_seq(Some(self.count))?;
        self.from(0).try_for_each(|packet| list.serialize_element(&packet))?;
        list.end()
    }
}

impl<'de> Deserialize<'de> for StoredPackets {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(PacketsVisitor)
    }
}

struct PacketsVisitor;

impl<'de> Visitor<'de> for PacketsVisitor {
    type Value = StoredPackets;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of packets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<StoredPackets, A::Error> {
        let (mut packets, mut tick, mut in_this_tick) = (StoredPackets::default(), 0, 0);
        while let Some(packet) = list.next_element::<StoredPacket>()? {
            in_this_tick = if packet.0 == tick { in_this_tick + 1 } else { 1 };
            if in_this_tick > MAX_ITEMS {
                return Err(serde::de::Error::custom("a tick has too many packets"));
            }
            tick = packet.0;
            packets.push(packet);
        }
        Ok(packets)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_stored_as_a_plain_list_and_found_by_their_tick() {
        let list: Vec<_> = (0..1000).map(|n| (u64::from(n / 100 * 2), n, Bytes::new(b"data"))).collect();
        let bytes = postcard::to_stdvec(&list).unwrap();
        let packets: StoredPackets = postcard::from_bytes(&bytes).unwrap();
        assert_eq!(postcard::to_stdvec(&packets).unwrap(), bytes);
        for tick in 0..21 {
            assert!(packets.at(tick).eq(list.iter().copied().filter(|(at, ..)| *at == tick)), "{tick}");
        }
    }
}
