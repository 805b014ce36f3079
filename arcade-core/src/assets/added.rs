//! The files that a game adds while it runs.

use super::budget::{Budget, Charge, ENTRY_BYTES};
use super::folder::folded;
use super::limits::max_bytes;
use crate::read_limit::over_the_limit;
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A handle to the files, by their folded paths. Its clones share them.
#[derive(Clone, Default)]
pub struct AddedFiles(Arc<Mutex<HashMap<String, AddedFile>>>);

struct AddedFile {
    path: String,
    data: Arc<Vec<u8>>,
    _charge: Charge,
}

impl AddedFiles {
    /// The first file of a path stays, since it may have been loaded already.
    pub(super) fn add(&self, path: String, data: Vec<u8>, budget: &Budget) -> Result<()> {
        ensure!(data.len() <= max_bytes(&path), over_the_limit(max_bytes(&path)));
        let _charge = budget.charge(2 * ENTRY_BYTES + 2 * path.len() + data.len())?;
        self.lock().entry(folded(&path)).or_insert(AddedFile { path, data: data.into(), _charge });
        Ok(())
    }

    /// Returns `path` as the game spelled it.
    pub(super) fn find(&self, path: &str) -> Option<String> {
        Some(self.lock().get(&folded(path))?.path.clone())
    }

    pub(super) fn read(&self, path: &str) -> Option<Vec<u8>> {
        // The copy is made without the lock, which each frame may need.
        let data = self.lock().get(&folded(path))?.data.clone();
        Some(data.to_vec())
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, AddedFile>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
