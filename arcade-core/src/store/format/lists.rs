//! The limits on the lists in a replay. The arcade writes none that is longer, so such a file is damaged.

use crate::bounded;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;

/// This is over a week at 60 ticks a second.
pub const MAX_TICKS: u64 = 50_000_000;
/// A replay has at most so many options, resources or loops, and a tick so many events or packets.
pub const MAX_ITEMS: usize = 1 << 18;

pub fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    bounded::list::<MAX_ITEMS, _, _>(from)
}

pub fn map<'de, D: Deserializer<'de>, K: Deserialize<'de> + Ord, V: Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<K, V>, D::Error> {
    bounded::map::<MAX_ITEMS, _, _, _>(from)
}

/// Reads items, each after its tick. The ticks must rise.
pub fn by_tick<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<(u64, T)>, D::Error> {
    bounded::list_while(from, |before, (tick, _)| {
        before.len() < MAX_ITEMS && before.last().is_none_or(|(last, _)| last < tick)
    })
}

/// Reads checksums, each after its tick. Since the ticks must rise, a long list takes many bytes too.
pub fn checksums<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(u64, u64)>, D::Error> {
    bounded::list_while(from, |before, (tick, _)| before.last().is_none_or(|(last, _)| last < tick))
}
