//! What a game keeps from one run to the next, such as a cartridge's battery.

use super::format::Envelope;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::{BTreeMap, BTreeSet};
use xxhash_rust::xxh3::Xxh3;

/// Each file's content by its path, which is relative and has forward slashes.
pub type Files = BTreeMap<ByteBuf, ByteBuf>;

/// Replays and saves hold this as it is, so a change here is a new format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// This holds what the game hands over through the memory extension.
    pub bytes: ByteBuf,
    /// This holds what the game has written into its save folder.
    #[serde(deserialize_with = "super::format::lists::map")]
    pub files: Files,
}

impl Memory {
    pub const MAX_BYTES: usize = 16 << 20;
    pub const MAX_FILE_BYTES: u64 = 64 << 20;

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty() && self.files.is_empty()
    }

    pub fn size(&self) -> usize {
        self.bytes.len() + self.files.values().map(|file| file.len()).sum::<usize>()
    }

    pub fn digest(&self) -> u64 {
        let mut hash = Xxh3::new();
        for part in self.files.iter().flat_map(|(path, data)| [path, data]).chain([&self.bytes]) {
            hash.update(&(part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        hash.digest()
    }

    /// Returns this memory with the changes from `before` to `after`, and whether none of them undoes one of its own.
    ///
    /// The files in one folder belong together, so they change as one.
    pub(super) fn merged(&self, before: &Self, after: &Self) -> (Self, bool) {
        fn entry(path: &[u8]) -> &[u8] {
            path.split(|byte| *byte == b'/').next().unwrap_or_default()
        }
        let differing = |one: &'_ Self, other: &'_ Self| -> BTreeSet<Vec<u8>> {
            let paths = one.files.keys().chain(other.files.keys());
            paths
                .filter(|path| one.files.get(*path) != other.files.get(*path))
                .map(|path| entry(path).to_vec())
                .collect()
        };
        let (changed, has_new_bytes) = (differing(before, after), before.bytes != after.bytes);
        let kept = self.files.iter().filter(|(path, _)| !changed.contains(entry(path)));
        let taken = after.files.iter().filter(|(path, _)| changed.contains(entry(path)));
        let files = kept.chain(taken).map(|(path, data)| (path.clone(), data.clone())).collect();
        let bytes = if has_new_bytes { &after.bytes } else { &self.bytes }.clone();
        let is_clean =
            changed.is_disjoint(&differing(before, self)) && (!has_new_bytes || self.bytes == before.bytes);
        (Self { bytes, files }, is_clean)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Envelope::MEMORY.close(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Envelope::MEMORY.open(bytes)?.read()
    }

    /// Returns the form that other programs read: the bytes, or the only file. Several files have no such form.
    pub fn export(&self) -> Result<Vec<u8>> {
        match (self.bytes.is_empty(), self.files.values().collect::<Vec<_>>().as_slice()) {
            (false, _) => Ok(self.bytes.to_vec()),
            (true, [only]) => Ok(only.to_vec()),
            (true, _) => self.to_bytes(),
        }
    }

    /// Returns this memory with an exported one in the place of what [`Memory::export`] gives.
    pub fn with_import(mut self, exported: Vec<u8>) -> Result<Self> {
        match (self.bytes.is_empty(), self.files.values_mut().collect::<Vec<_>>().as_mut_slice()) {
            _ if Envelope::MEMORY.begins(&exported) => self = Self::from_bytes(&exported)?,
            (true, [only]) => **only = exported.into(),
            _ => self.bytes = exported.into(),
        }
        anyhow::ensure!(
            self.bytes.len() <= Self::MAX_BYTES
                && self.size() - self.bytes.len() <= Self::MAX_FILE_BYTES as usize,
            "it is over the limit of {} MiB for a game's memory",
            Self::MAX_BYTES >> 20
        );
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn memory(files: &str) -> Memory {
        let file =
            |word: &str| word.split_once('=').map(|(path, data)| (ByteBuf::from(path), ByteBuf::from(data)));
        Memory { files: files.split(' ').filter_map(file).collect(), ..Memory::default() }
    }

    #[test]
    fn a_merge_takes_only_what_has_changed_and_a_folder_as_one() {
        for (stored, before, after, expected, is_clean) in [
            ("a=1 b=4", "a=1", "a=2", "a=2 b=4", true),
            ("a=1 b=4", "a=1 b=1", "a=2 b=1", "a=2 b=4", true),
            ("a=5 b=4", "a=1 b=1", "a=2 b=1", "a=2 b=4", false),
            ("a/x=1 a/y=5 b=4", "a/x=1 a/y=1", "a/x=2 a/y=1", "a/x=2 a/y=1 b=4", false),
            ("a=1 b=4", "a=1", "", "b=4", true),
        ] {
            assert_eq!(memory(stored).merged(&memory(before), &memory(after)), (memory(expected), is_clean));
        }
    }
}
