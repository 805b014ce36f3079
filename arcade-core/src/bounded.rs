//! Lists and maps for `deserialize_with`, which fail at the first item too many.
//!
//! An item may take fifty times more memory than bytes, so a limit on the bytes is not enough.

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

/// Reads a list of at most `MAX` items.
pub fn list<'de, const MAX: usize, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    list_while(from, |before, _| before.len() < MAX)
}

/// Reads a list in which each item `fits` after those before it.
pub fn list_while<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
    fits: fn(&[T], &T) -> bool,
) -> Result<Vec<T>, D::Error> {
    from.deserialize_seq(ListVisitor(fits))
}

/// Reads a map of at most `MAX` entries.
pub fn map<'de, const MAX: usize, D: Deserializer<'de>, K: Deserialize<'de> + Ord, V: Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<K, V>, D::Error> {
    from.deserialize_map(MapVisitor(MAX, PhantomData))
}

struct ListVisitor<T>(fn(&[T], &T) -> bool);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if !self.0(&list, &item) {
                return Err(A::Error::custom("a list is over its limit"));
            }
            list.push(item);
        }
        Ok(list)
    }
}

struct MapVisitor<K, V>(usize, PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de> + Ord, V: Deserialize<'de>> Visitor<'de> for MapVisitor<K, V> {
    type Value = BTreeMap<K, V>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut map = BTreeMap::new();
        for _ in 0..=self.0 {
            let Some((key, value)) = entries.next_entry()? else { return Ok(map) };
            map.insert(key, value);
        }
        Err(A::Error::custom("a map is over its limit"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limits_are_exact() {
        let from = postcard::Deserializer::from_bytes;
        assert_eq!(list::<2, _, u8>(&mut from(&[2, 7, 8])), Ok(vec![7, 8]));
        assert!(list::<2, _, u8>(&mut from(&[3, 7, 8, 9])).is_err());
        assert_eq!(map::<1, _, u8, u8>(&mut from(&[1, 7, 8])), Ok([(7, 8)].into()));
        assert!(map::<1, _, u8, u8>(&mut from(&[2, 7, 8, 7, 9])).is_err());
    }
}
