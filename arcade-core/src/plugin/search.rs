//! Where plugins are looked for, and which files are there now.

use crate::platform::file_identity;
use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};

/// Each with an identity that changes whenever it is written, or none while it is missing.
pub type Files = Vec<(PathBuf, Option<String>)>;

#[derive(Clone, Default)]
pub struct Search {
    pub folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
    pub cache: PathBuf,
}

impl Search {
    pub fn look(&self) -> Files {
        let paths = self.folders.iter().flat_map(|folder| libraries_in(folder)).chain(self.files.clone());
        let with_identity = |path: PathBuf| {
            let identity = path.metadata().ok().map(|file| file_identity(&file));
            (path, identity)
        };
        paths.map(with_identity).collect()
    }
}

fn libraries_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut libraries: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|end| end == DLL_EXTENSION)).collect();
    libraries.sort();
    libraries.into_iter().map(|path| path.canonicalize().unwrap_or(path)).collect()
}
