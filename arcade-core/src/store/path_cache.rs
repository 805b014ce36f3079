//! Where this user's files were last seen. Replays and saves hold no paths, so they are found through this.

use crate::platform::path_from_bytes;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

/// Each entry is a file of its own, so arcades need no lock. It is a cache, and failures are passed over.
pub struct PathCache(pub(super) PathBuf);

impl PathCache {
    pub fn path(&self, key: &str) -> Option<PathBuf> {
        self.get(key).map(|bytes| path_from_bytes(&bytes))
    }

    pub fn note_path(&self, key: &str, path: &Path) {
        self.put(key, path.as_os_str().as_encoded_bytes());
    }

    /// Returns the digest of a large file that is still as `identity` says, and else what `compute` gives.
    pub fn digest<E>(&self, identity: &str, compute: impl FnOnce() -> Result<u64, E>) -> Result<u64, E> {
        let known = self.get(identity).and_then(|bytes| bytes.try_into().ok()).map(u64::from_le_bytes);
        known.map_or_else(|| compute().inspect(|digest| self.put(identity, &digest.to_le_bytes())), Ok)
    }

    fn get(&self, key: &str) -> Option<Vec<u8>> {
        std::fs::read(self.file(key)).ok()
    }

    fn put(&self, key: &str, value: &[u8]) {
        if self.get(key).as_deref() != Some(value) {
            let _ = crate::output::write_whole(&self.file(key), value);
        }
    }

    fn file(&self, key: &str) -> PathBuf {
        self.0.join(format!("{:016x}", xxh3_64(key.as_bytes())))
    }
}
