//! A file for a game to play, identified by its bytes and not by its path.

use super::archive::{self, Unpacked};
use super::companions::{SHEET_DEPTH, ending_of, is_sheet, listed_files};
use crate::platform::file_identity;
use crate::store::{Folders, PathCache};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use xxhash_rust::xxh3::Xxh3;

/// Replays and databases from before format 3 identify a file by its length and this many bytes.
const HEAD_BYTES: u64 = 64 << 20;
/// A larger file takes long enough to hash that its digest is cached.
const CACHED_FROM_BYTES: u64 = 8 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Content {
    /// This is no `PathBuf`, since serde refuses one that is not UTF-8. It may lead into an archive.
    path: OsString,
    pub digest: u64,
    /// This differs from `digest` only for a sheet or a very large file.
    pub head_digest: u64,
    /// A file in an archive lies here, once it has been unpacked.
    copy: Option<OsString>,
    /// Clones share the copy, and the last one removes it.
    #[serde(skip)]
    unpacked: Arc<OnceLock<Unpacked>>,
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, self.digest) == (&other.path, other.digest)
    }
}

impl Content {
    pub fn read(path: &Path, folders: &Folders) -> Result<Self> {
        Unpacked::clear_away(folders);
        let read = || {
            // Links are left as they are: the name that the user gave may be what tells the file's kind.
            let (mut content, cache) = (Self::wanted(&std::path::absolute(path)?, 0), folders.path_cache());
            [content.digest, content.head_digest] = match archive::split(path) {
                // The menu opens the last file at each launch, so nothing is unpacked only to be known again.
                Some((archive, name)) => {
                    let (identity, mut computed) = (file_identity(archive)?, None);
                    let mut part = |part: usize| {
                        cache.digest(&format!("digest {part} of {name} in {identity}"), || {
                            let both =
                                computed.map_or_else(|| digests(content.unpack(folders)?, None), Ok)?;
                            anyhow::Ok(computed.insert(both)[part])
                        })
                    };
                    [part(0)?, part(1)?]
                }
                None => digests(path, Some(&cache))?,
            };
            anyhow::Ok(content)
        };
        read().with_context(|| format!("cannot open {}", path.display()))
    }

    /// Stands for a file that a replay names, and that has yet to be found.
    pub fn wanted(path: &Path, digest: u64) -> Self {
        Self { path: path.into(), digest, head_digest: digest, copy: None, unpacked: Arc::default() }
    }

    /// Unpacks the file if it is in an archive, and returns where a game can read it.
    pub fn unpack(&mut self, folders: &Folders) -> Result<&Path> {
        if self.unpacked.get().is_none()
            && let Some((archive, name)) = archive::split(self.path())
        {
            let _ = self.unpacked.set(Unpacked::new(archive, &name, folders)?);
        }
        self.copy = self.unpacked.get().map(|unpacked| unpacked.game.clone().into());
        Ok(self.readable_path())
    }

    /// Call after [`Content::unpack`].
    pub fn readable_path(&self) -> &Path {
        Path::new(self.copy.as_ref().unwrap_or(&self.path))
    }

    /// Returns the folder in which the file or its archive lies.
    pub fn folder(&self) -> &Path {
        let file = archive::split(self.path()).map_or(self.path(), |(archive, _)| archive);
        file.parent().unwrap_or(file)
    }

    pub fn ending(&self) -> String {
        ending_of(self.path())
    }

    /// Returns whether `digest`, from a replay of any format, identifies this file.
    pub fn has_digest(&self, digest: u64) -> bool {
        [self.digest, self.head_digest].contains(&digest)
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.path)
    }

    pub fn name(&self) -> String {
        self.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Scores, saves and memory are stored under this key, so they follow the file if it is moved.
    pub fn key(&self) -> String {
        format!("{:016x}", self.digest)
    }
}

/// Returns the file's digest, and that of its head.
fn digests(path: &Path, cache: Option<&PathCache>) -> Result<[u64; 2]> {
    let metadata = path.metadata()?;
    ensure!(!metadata.is_dir(), "it is a folder");
    ensure!(metadata.is_file(), "it is no ordinary file");
    let head_digest = hash(path, HEAD_BYTES, cache)?;
    let head_is_all = metadata.len() <= HEAD_BYTES && !is_sheet(path);
    Ok([if head_is_all { head_digest } else { digest(path, cache, SHEET_DEPTH)? }, head_digest])
}

fn digest(path: &Path, cache: Option<&PathCache>, depth: u32) -> io::Result<u64> {
    let listed = if depth > 0 { listed_files(path)? } else { Vec::new() };
    if listed.is_empty() {
        return hash(path, u64::MAX, cache);
    }
    let mut all = Xxh3::new();
    for file in listed {
        all.update(&digest(&file, cache, depth - 1)?.to_le_bytes());
    }
    Ok(all.digest())
}

/// Hashes the file's length and up to `limit` bytes of it.
fn hash(path: &Path, limit: u64, cache: Option<&PathCache>) -> io::Result<u64> {
    let metadata = path.metadata()?;
    let compute = || {
        let (mut file, mut hash, mut part) = (File::open(path)?.take(limit), Xxh3::new(), vec![0; 64 << 10]);
        hash.update(&metadata.len().to_le_bytes());
        while let count @ 1.. = file.read(&mut part)? {
            hash.update(&part[..count]);
        }
        Ok(hash.digest())
    };
    match (metadata.len().min(limit), cache) {
        (length @ CACHED_FROM_BYTES.., Some(cache)) => {
            cache.digest(&format!("{length} of {}", file_identity(path)?), compute)
        }
        _ => compute(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{Seek, Write};

    fn read(dir: &Path, name: &str, bytes: &str) -> Content {
        std::fs::create_dir_all(dir.join(name).parent().unwrap()).unwrap();
        std::fs::write(dir.join(name), bytes).unwrap();
        Content::read(&dir.join(name), &Folders::under(dir)).unwrap()
    }

    #[test]
    fn a_file_keeps_its_key_when_moved_or_renamed_and_has_another_with_other_content() {
        let dir = tempfile::tempdir().unwrap();
        let key = |name, bytes| read(dir.path(), name, bytes).key();
        let first = key("a.gb", "one");
        assert_eq!([key("moved/a.gb", "one"), key("b.gb", "one")], [first.clone(), first.clone()]);
        assert_ne!(key("a.gb", "two"), first);
    }

    #[test]
    fn a_sheet_is_known_by_its_tracks_however_it_names_them() {
        let dir = tempfile::tempdir().unwrap();
        let key = |name, bytes| read(dir.path(), name, bytes).key();
        for (track, bytes) in [("a/track.bin", "one"), ("a/new name.bin", "one"), ("b/track.bin", "two")] {
            key(track, bytes);
        }
        let first = key("a/game.gdi", "1\n1 0 4 2352 track.bin 0\n");
        assert_ne!(key("b/game.gdi", "1\n1 0 4 2352 track.bin 0\n"), first);
        assert_eq!(key("a/x.CUE", "FILE \"new name.bin\" BINARY\r\n  TRACK 01 MODE2/2352\r\n"), first);
        assert_ne!(key("a/all.m3u", "\u{feff}game.gdi\r\n"), key("b/all.m3u", "\u{feff}game.gdi\r\n"));
    }

    #[test]
    fn the_last_byte_of_a_large_file_counts() {
        let dir = tempfile::tempdir().unwrap();
        let with_end = |name: &str, end: &[u8]| {
            let mut file = File::create(dir.path().join(name)).unwrap();
            file.seek(io::SeekFrom::Start(HEAD_BYTES)).unwrap();
            file.write_all(end).unwrap();
            Content::read(&dir.path().join(name), &Folders::under(dir.path())).unwrap()
        };
        let (one, other) = (with_end("a.nds", b"a"), with_end("b.nds", b"b"));
        assert!(one.digest != other.digest && one.head_digest == other.head_digest);
    }
}
