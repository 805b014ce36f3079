//! Reads foreign files no further than their limit.

use anyhow::{Result, ensure};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Fails for a pipe or a device, which may never end, and which even opening may wait for.
pub fn open_ordinary(path: &Path) -> Result<File> {
    ensure!(path.metadata()?.is_file(), "it is no ordinary file");
    Ok(File::open(path)?)
}

/// Reads a file or a stream whole. A file that is over the limit is not read at all.
pub fn read_up_to(file: &File, limit: usize) -> Result<Vec<u8>> {
    let bytes = read_rest(file, Vec::new(), limit)?;
    bytes.ok_or_else(|| over_the_limit(limit))
}

/// Appends the rest of `file` to its `start`. Returns `None` if the whole is over the limit.
pub fn read_rest(file: &File, mut start: Vec<u8>, limit: usize) -> std::io::Result<Option<Vec<u8>>> {
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    if size > limit {
        return Ok(None);
    }
    start.try_reserve_exact(size.saturating_sub(start.len()))?;
    // A stream has no size, and a file may grow meanwhile.
    file.take((limit + 1).saturating_sub(start.len()) as u64).read_to_end(&mut start)?;
    Ok((start.len() <= limit).then_some(start))
}

pub fn over_the_limit(limit: usize) -> anyhow::Error {
    anyhow::anyhow!("it is over the limit of {} MiB", limit >> 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_exact_and_holds_for_a_stream() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "four").unwrap();
        let read = |path: &Path, limit| read_up_to(&File::open(path).unwrap(), limit).ok();
        assert_eq!([read(file.path(), 4), read(file.path(), 3)], [Some(b"four".to_vec()), None]);
        assert!(read_up_to(&crate::platform::testing::endless_stream(), 4).is_err());
    }
}
