//! Remembers what each file was found to be, so that a launch need not load every plugin.

use super::info::Info;
use super::protocol::ProbeResult;
use super::search::LibraryFile;
use crate::platform::file_identity;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

#[derive(Default, Serialize, Deserialize)]
pub struct ProbeCache {
    /// This identifies the program's file, since another build may judge differently or store other fields.
    program: String,
    /// Each path has the stamp of its result, and the result.
    files: BTreeMap<String, (String, ProbeResult)>,
    #[serde(skip)]
    has_changed: bool,
}

/// Returns a value that changes whenever a probe might have another result than this one. `adapters` has the
/// fingerprints of the adapters, which matter only for a file that the core refuses.
pub fn stamp(file: &LibraryFile, result: &ProbeResult, adapters: &str) -> Option<String> {
    let is_refused = matches!(result, Err(_) | Ok(Info::Adapted { .. }));
    Some(file.fingerprint()? + if is_refused { adapters } else { "" })
}

impl ProbeCache {
    pub fn load(file: &Path) -> Self {
        let program = std::env::current_exe().and_then(|program| file_identity(&program));
        let program = program.map(|identity| identity.to_string()).unwrap_or_default();
        let saved = std::fs::read(file).ok().and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        saved.filter(|cache| cache.program == program).unwrap_or(Self { program, ..Self::default() })
    }

    pub fn get(&self, file: &LibraryFile, adapters: &str) -> Option<ProbeResult> {
        let (known, result) = self.files.get(&file.path.display().to_string())?;
        (Some(known) == stamp(file, result, adapters).as_ref()).then(|| result.clone())
    }

    /// Returns whether the file has a result as it is now, whichever adapters that was with.
    pub fn has(&self, file: &LibraryFile) -> bool {
        let known = self.files.get(&file.path.display().to_string()).zip(file.fingerprint());
        known.is_some_and(|((stamp, _), fingerprint)| stamp.starts_with(&fingerprint))
    }

    /// Leaves out a refusal that may not hold another time.
    pub fn insert(&mut self, file: &LibraryFile, result: &ProbeResult, adapters: &str) {
        if let Some(stamp) = stamp(file, result, adapters)
            && result.as_ref().err().is_none_or(|refusal| refusal.lasting)
        {
            self.files.insert(file.path.display().to_string(), (stamp, result.clone()));
            self.has_changed = true;
        }
    }

    /// Does not wait for the disk, since a cache that a power cut damages is only built again.
    pub fn save(&mut self, file: &Path) -> io::Result<()> {
        if !std::mem::take(&mut self.has_changed) {
            return Ok(());
        }
        self.files.retain(|path, _| Path::new(path).exists());
        let folder = file.parent().ok_or(io::ErrorKind::InvalidInput)?;
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&serde_json::to_vec(&self)?)?;
        Ok(draft.persist(file).map(drop)?)
    }
}
