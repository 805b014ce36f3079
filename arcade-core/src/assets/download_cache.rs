//! The copies on disk of a server's files. Each is a line that gives its version, and then its content.

use super::server::Validators;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use xxhash_rust::xxh3::xxh3_128;

/// The version is an HTTP header, which is far shorter.
const MAX_VERSION_BYTES: u64 = 1 << 20;

pub struct DownloadCache(pub PathBuf);

impl DownloadCache {
    pub fn version(&self, url: &str) -> Option<Validators> {
        self.open(url).ok().map(|(version, _)| version)
    }

    pub fn read(&self, url: &str, limit: usize) -> io::Result<Vec<u8>> {
        let mut content = Vec::new();
        self.open(url)?.1.take(limit as u64 + 1).read_to_end(&mut content)?;
        if content.len() <= limit { Ok(content) } else { Err(io::ErrorKind::FileTooLarge.into()) }
    }

    /// Writes the copy atomically, since another arcade may be reading it.
    pub fn write(&self, url: &str, version: &Validators, content: &[u8]) -> io::Result<()> {
        std::fs::create_dir_all(&self.0)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
        file.write_all((serde_json::to_string(version)? + "\n").as_bytes())?;
        file.write_all(content)?;
        file.persist(self.path(url))?;
        Ok(())
    }

    pub fn remove(&self, url: &str) {
        let _ = std::fs::remove_file(self.path(url));
    }

    /// Removes the copies that were fetched longest ago, until at most so many bytes are left.
    pub fn trim(&self, most: u64) {
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        let mut copies: Vec<_> =
            entries.filter_map(|entry| Some((entry.metadata().ok()?, entry.path()))).collect();
        copies.sort_by_key(|(metadata, _)| std::cmp::Reverse(metadata.modified().ok()));
        let mut total = 0;
        for (metadata, path) in copies {
            total += metadata.len();
            if total > most {
                let _ = std::fs::remove_file(path);
            }
        }
    }

    fn open(&self, url: &str) -> io::Result<(Validators, BufReader<File>)> {
        let (mut file, mut line) = (BufReader::new(File::open(self.path(url))?), String::new());
        file.by_ref().take(MAX_VERSION_BYTES).read_line(&mut line)?;
        Ok((serde_json::from_str(&line)?, file))
    }

    fn path(&self, url: &str) -> PathBuf {
        self.0.join(format!("{:032x}", xxh3_128(url.as_bytes())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::{Duration, SystemTime};

    #[test]
    fn the_oldest_copies_give_way() {
        let folder = tempfile::tempdir().unwrap();
        let cache = DownloadCache(folder.path().into());
        for (age, url) in [(2, "middle"), (3, "old"), (1, "new")] {
            cache.write(url, &Validators::default(), &[7; 1000]).unwrap();
            let then = SystemTime::now() - Duration::from_secs(age);
            File::open(cache.path(url)).unwrap().set_modified(then).unwrap();
        }
        cache.trim(2500);
        assert_eq!(["old", "middle", "new"].map(|url| cache.read(url, 1000).is_ok()), [false, true, true]);
    }
}
