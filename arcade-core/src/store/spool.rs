//! Changes that the database would not take before their arcade quit. They wait in files for the next one.

use super::format::Envelope;
use super::spool_file::SpoolFile;
use super::{Change, Folders};
use crate::output::write_whole;
use anyhow::Result;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

const EXTENSION: &str = "change";

pub fn put(folders: &Folders, change: &Change) -> Result<()> {
    // The names sort in the order in which the changes were made.
    let name = format!("{:020}-{:016x}.{EXTENSION}", jiff::Timestamp::now().as_nanosecond(), change.session);
    Ok(write_whole(&folders.spool().join(name), &change.to_bytes()?)?)
}

/// Returns the changes that no other arcade has taken, oldest first. A file that cannot be read is left alone.
pub fn take_all(folders: &Folders) -> Vec<Change> {
    let mut paths: Vec<_> =
        folders.spool().read_dir().into_iter().flatten().flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == EXTENSION));
    paths.sort();
    let take = |path: PathBuf| {
        // The arcade that held the lock may have removed the file meanwhile.
        let lock = File::open(&path).ok().filter(|file| file.try_lock().is_ok() && path.exists())?;
        let change = Envelope::CHANGE.read(&lock).and_then(|bytes| Change::from_bytes(&bytes)).ok()?;
        Some(Change { source: Some(Arc::new(SpoolFile { path, _lock: lock })), ..change })
    };
    paths.into_iter().filter_map(take).collect()
}
