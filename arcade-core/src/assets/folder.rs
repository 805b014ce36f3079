//! A folder of resources. Nothing outside it is read, whatever links it holds.

use crate::platform::RealPath;
use crate::read_limit::{open_ordinary, read_up_to};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use unicode_normalization::UnicodeNormalization;

/// A listing stops after this many files, in case the wrong folder was named.
const MAX_FILES: usize = 100_000;

/// The names in a folder, in the order of their folded forms. They are kept for a whole run, so they are kept small.
type Names = [Box<str>];

pub struct Folder {
    root: PathBuf,
    /// Each folder is read once, so that looking for a file costs no system call.
    listings: Mutex<HashMap<PathBuf, Option<Arc<Names>>>>,
}

/// Returns one form for all the names that Windows or macOS would take for the same.
pub(super) fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

impl Folder {
    pub fn new(root: PathBuf) -> Self {
        Self { root, listings: Mutex::default() }
    }

    /// Returns the same folder with its listings forgotten.
    pub fn rescanned(&self) -> Self {
        Self::new(self.root.clone())
    }

    /// Returns `path` as it is spelled on disk, if it is there.
    ///
    /// Behind a link that leads out, any path is found and then refused, so nothing is told of what is there.
    pub fn find(&self, path: &str) -> Option<String> {
        let mut real = String::new();
        for (depth, step) in path.split('/').filter(|step| !step.is_empty()).enumerate() {
            let Some(names) = self.names_in(&real) else {
                let rest = path.split('/').filter(|step| !step.is_empty()).skip(depth);
                return Some(rest.fold(real, |folder, step| joined(&folder, step)));
            };
            let key = folded(step);
            let first = names.partition_point(|name| folded(name) < key);
            let alike = || names[first..].iter().take_while(|name| folded(name) == key);
            real += if real.is_empty() { "" } else { "/" };
            real += alike().find(|name| name.as_ref() == step).or_else(|| alike().min())?;
        }
        Some(real)
    }

    /// Returns the paths beside the one that `path` would have.
    pub fn siblings(&self, path: &str) -> Vec<String> {
        let folder = self.find(path.rsplit_once('/').map_or("", |(folder, _)| folder));
        let Some(folder) = folder.filter(|folder| !self.is_behind_a_link_out(folder)) else {
            return Vec::new();
        };
        self.names_in(&folder).unwrap_or_default().iter().map(|name| joined(&folder, name)).collect()
    }

    /// Returns the paths of the files in `folder` and below. Hidden ones and links to folders are passed over.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let mut files = Vec::new();
        let mut folders =
            Vec::from_iter(self.find(folder).filter(|folder| !self.is_behind_a_link_out(folder)));
        while let Some(folder) = folders.pop().filter(|_| files.len() < MAX_FILES) {
            for name in
                self.names_in(&folder).unwrap_or_default().iter().filter(|name| !name.starts_with('.'))
            {
                let path = joined(&folder, name);
                let is_a_folder =
                    self.root.join(&path).symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
                if is_a_folder { &mut folders } else { &mut files }.push(path);
            }
        }
        files
    }

    /// `path` must be from [`Folder::find`].
    pub fn read(&self, path: &str, limit: usize) -> Result<Vec<u8>> {
        let file = if self.is_behind_a_link_out(path) { None } else { self.inside(path)? };
        let file =
            file.with_context(|| format!("it is behind a link that leads out of {}", self.root.display()))?;
        read_up_to(&open_ordinary(&file)?, limit)
    }

    fn is_behind_a_link_out(&self, path: &str) -> bool {
        path.match_indices('/').any(|(end, _)| self.names_in(&path[..end]).is_none())
    }

    /// Follows the links in `path`. Returns `None` if they lead out.
    fn inside(&self, path: &str) -> Result<Option<PathBuf>> {
        let (file, root) =
            (self.root.join(path).real_path().context("cannot open it")?, self.root.real_path()?);
        Ok(file.starts_with(root).then_some(file))
    }

    /// Returns `None` if the folder is a link that leads out.
    fn names_in(&self, folder: &str) -> Option<Arc<Names>> {
        let listings = || self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let known = listings().get(Path::new(folder)).cloned();
        known.unwrap_or_else(|| {
            let names =
                self.inside(folder).map_or(Some(Arc::default()), |real| real.as_deref().map(sorted_names));
            listings().entry(folder.into()).or_insert(names).clone()
        })
    }
}

fn sorted_names(folder: &Path) -> Arc<Names> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<Box<str>> =
        entries.filter_map(|entry| entry.file_name().to_str().map(Box::from)).collect();
    names.sort_by_cached_key(|name| folded(name));
    names.into()
}

fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}
