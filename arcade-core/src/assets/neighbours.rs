//! Records which glTF files and maps have asked for a file beside them, so that a change to it reloads them.

use super::folder::folded;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

/// Clones share the record.
#[derive(Clone, Default)]
pub struct Neighbours(Arc<Mutex<HashMap<String, BTreeSet<String>>>>);

impl Neighbours {
    /// The neighbour need not exist yet.
    pub fn note(&self, neighbour: &str, reader: &str) {
        let mut readers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        readers.entry(folded(neighbour)).or_default().insert(reader.to_owned());
    }

    pub fn readers_of(&self, neighbour: &str) -> BTreeSet<String> {
        let readers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        readers.get(&folded(neighbour)).cloned().unwrap_or_default()
    }
}
