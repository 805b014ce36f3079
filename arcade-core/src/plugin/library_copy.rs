//! A private copy of a library, which leaves the original free to be rebuilt.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

/// A copy that is older than this has been loaded, if it ever will be.
const LOADING_TIME: Duration = Duration::from_secs(60);

/// Dropping it removes the copy. Windows allows that only once nothing has it loaded.
pub(super) struct LibraryCopy {
    pub path: PathBuf,
    _folder: TempDir,
}

impl LibraryCopy {
    pub fn of(library: &Path, parent: &Path) -> Result<Self> {
        let copy = || {
            std::fs::create_dir_all(parent)?;
            clear_away(parent);
            let _folder = TempDir::new_in(parent)?;
            let path = _folder.path().join(library.file_name().unwrap_or_default());
            std::fs::copy(library, &path).map(|_| Self { path, _folder })
        };
        copy().with_context(|| format!("cannot copy {} into {}", library.display(), parent.display()))
    }
}

/// Removes what a killed arcade has left. A copy that is in use either stays or is not missed.
fn clear_away(parent: &Path) {
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        let age =
            entry.metadata().and_then(|about| about.modified()).ok().and_then(|time| time.elapsed().ok());
        if age > Some(LOADING_TIME) {
            let _ = std::fs::remove_dir_all(entry.path());
        }
    }
}
