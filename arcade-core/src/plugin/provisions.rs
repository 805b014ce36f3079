//! What a run takes from the user's machine: a file to play, a folder, and what the game remembers.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::ffi::OsString;
use std::io::Read;
use std::path::Path;
use xxhash_rust::xxh3::Xxh3;

/// With the length, so much of a file tells it from any other; a whole disc would take seconds.
const HASHED_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provisions {
    pub content: Option<Content>,
    /// None until it has been looked up, and for a game that remembers nothing.
    pub memory: Option<ByteBuf>,
    /// Empty for a game that opens no content.
    pub folder: OsString,
    /// The setup is from a replay file, which anyone may have written.
    pub foreign: bool,
    /// For a game that uses the network, in a match: which player this run is for.
    pub seat: Option<u32>,
}

/// A file for a game to play. Replays and saves hold this too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Content {
    /// Absolute. Not a `PathBuf`, which serde takes only if it is UTF-8.
    path: OsString,
    pub digest: u64,
}

impl Content {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let about = path.metadata()?;
            ensure!(!about.is_dir(), "it is a folder");
            ensure!(about.is_file(), "it is no ordinary file");
            let (mut file, mut hash) = (std::fs::File::open(path)?.take(HASHED_BYTES), Xxh3::new());
            let mut part = vec![0; 64 << 10];
            hash.update(&about.len().to_le_bytes());
            while let count @ 1.. = file.read(&mut part)? {
                hash.update(&part[..count]);
            }
            // Links are left as they are: the name that the user gave may be what tells the file's kind.
            Ok(Self { path: std::path::absolute(path)?.into(), digest: hash.digest() })
        };
        read().with_context(|| format!("cannot open {}", path.display()))
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.path)
    }

    pub fn name(&self) -> String {
        self.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What its scores, saves and memory are kept under. They follow it from folder to folder.
    pub fn key(&self) -> String {
        format!("{}/{:016x}", self.name(), self.digest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_keeps_its_key_when_moved_and_has_another_with_another_name_or_content() {
        let dir = tempfile::tempdir().unwrap();
        std::fs::create_dir(dir.path().join("moved")).unwrap();
        let key = |name: &str, bytes: &str| {
            std::fs::write(dir.path().join(name), bytes).unwrap();
            Content::read(&dir.path().join(name)).unwrap().key()
        };
        let first = key("a.gb", "one");
        assert_eq!(key("moved/a.gb", "one"), first);
        assert_ne!(key("b.gb", "one"), first);
        assert_ne!(key("a.gb", "two"), first);
    }
}
