//! Decodes a list only up to a limit, since an item can be far larger in memory than in a message.

use super::pool::{HasPool, Pooled};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;

pub fn at_most<'de, const MAX: usize, D, T>(from: D) -> Result<Pooled<Vec<T>>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
    Vec<T>: HasPool,
{
    let mut items = Pooled::<Vec<T>>::new();
    from.deserialize_seq(Bounded { items: &mut items, max: MAX })?;
    Ok(items)
}

struct Bounded<'a, T> {
    items: &'a mut Vec<T>,
    max: usize,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<'_, T> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "at most {} items", self.max)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<(), A::Error> {
        while let Some(item) = sequence.next_element()? {
            if self.items.len() == self.max {
                return Err(A::Error::invalid_length(self.max + 1, &self));
            }
            self.items.push(item);
        }
        Ok(())
    }
}
