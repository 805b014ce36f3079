//! Buffers that are used again, so that a frame allocates nothing once the first few have been made.
//!
//! Scenes and frames are made, sent, read back and dropped in many places and on several threads. So a
//! buffer that is dropped goes on a shelf for its type, and the next one is taken from there.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

const MAX_SPARES: usize = 8;
/// One outsize frame must not hold its memory for ever.
const MAX_SPARE_BYTES: usize = 16 << 20;

pub trait Shelved: Sized + 'static {
    fn shelf() -> &'static Mutex<Vec<Self>>;
}

/// Gives each of these buffer types a shelf.
macro_rules! shelved {
    ($($buffer:ty),+ $(,)?) => {$(
        impl $crate::compose::reused::Shelved for $buffer {
            fn shelf() -> &'static std::sync::Mutex<Vec<Self>> {
                static SHELF: std::sync::Mutex<Vec<$buffer>> = std::sync::Mutex::new(Vec::new());
                &SHELF
            }
        }
    )+};
}
pub(super) use shelved;

shelved!(String, Vec<u8>, Vec<u16>, Vec<u64>, Vec<(u16, u16)>);

pub trait Buffer: Default {
    /// Returns how many bytes of room it keeps.
    fn empty(&mut self) -> usize;
}

impl<T> Buffer for Vec<T> {
    fn empty(&mut self) -> usize {
        self.clear();
        self.capacity() * size_of::<T>()
    }
}

impl Buffer for String {
    fn empty(&mut self) -> usize {
        self.clear();
        self.capacity()
    }
}

impl<K: Eq + Hash, V, S: BuildHasher + Default> Buffer for HashMap<K, V, S> {
    fn empty(&mut self) -> usize {
        self.clear();
        self.capacity() * size_of::<(K, V)>()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Reused<B: Buffer + Shelved>(B);

fn shelf<B: Shelved>() -> MutexGuard<'static, Vec<B>> {
    B::shelf().lock().unwrap_or_else(PoisonError::into_inner)
}

impl<B: Buffer + Shelved> Reused<B> {
    pub fn new() -> Self {
        Self(shelf().pop().unwrap_or_default())
    }
}

impl<B: Buffer + Shelved> Default for Reused<B> {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: Buffer + Shelved> Drop for Reused<B> {
    fn drop(&mut self) {
        if (1..=MAX_SPARE_BYTES).contains(&self.0.empty()) {
            let mut spares = shelf();
            if spares.len() < MAX_SPARES {
                spares.push(std::mem::take(&mut self.0));
            }
        }
    }
}

impl<B: Buffer + Shelved> Deref for Reused<B> {
    type Target = B;

    fn deref(&self) -> &B {
        &self.0
    }
}

impl<B: Buffer + Shelved> DerefMut for Reused<B> {
    fn deref_mut(&mut self) -> &mut B {
        &mut self.0
    }
}

impl<'de, B: Buffer + Shelved + Deserialize<'de>> Deserialize<'de> for Reused<B> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut buffer = Self::new();
        B::deserialize_in_place(from, &mut buffer.0).map(|()| buffer)
    }
}

/// For `#[serde(with)]`: bytes in one piece, where serde would take them one by one.
pub(super) mod bytes {
    use super::*;

    pub fn serialize<S: Serializer>(bytes: &Reused<Vec<u8>>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(bytes)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Reused<Vec<u8>>, D::Error> {
        let mut bytes = Reused::<Vec<u8>>::new();
        bytes.extend_from_slice(Deserialize::deserialize(from)?);
        Ok(bytes)
    }
}
