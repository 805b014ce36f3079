//! Lists the library files that are in the places where plugins are looked for.

use super::lua_project::MAIN_SCRIPT;
use super::portable::{is_portable, plugin_identity};
use super::trust::Trust;
use crate::platform::{FileIdentity, LIBRARY_ENDINGS, RealPath};
use crate::store::{Folders, Grants};
use anyhow::{Context, Result};
use std::env::consts::DLL_EXTENSION;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq)]
pub struct LibraryFile {
    pub path: PathBuf,
    /// This changes whenever the file is written, and is `None` while it is missing.
    pub identity: Option<FileIdentity>,
    pub trust: Trust,
}

impl LibraryFile {
    /// Returns a value that changes whenever a probe might have another result.
    pub fn fingerprint(&self) -> Option<String> {
        Some(format!("{} {}", self.identity.as_ref()?, self.trust.is_confined()))
    }
}

pub struct Search {
    /// This folder holds the plugins that came with the program.
    built_in: PathBuf,
    folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
    pub cache: PathBuf,
    pub grants: Grants,
}

impl Search {
    pub fn new(folders: &Folders, extra_folders: &[PathBuf], named: &[&str]) -> Result<Self> {
        let program = std::env::current_exe().context("cannot tell where the program is")?;
        for folder in extra_folders {
            folder.read_dir().with_context(|| format!("cannot read the folder {}", folder.display()))?;
        }
        let file = |name: &&str| Path::new(name).real_path().with_context(|| format!("cannot open {name}"));
        Ok(Self {
            built_in: super::built_in::folder(&program),
            folders: [folders.plugins()].into_iter().chain(extra_folders.iter().cloned()).collect(),
            files: named.iter().filter(|name| is_path(name)).map(file).collect::<Result<_>>()?,
            cache: folders.probe_cache(),
            grants: folders.grants(),
        })
    }

    /// Lists all the files. Of two plugins with one id, the later one wins.
    pub fn scan(&self) -> Vec<LibraryFile> {
        let (built_in, has_grants) = (libraries_in(&self.built_in), self.grants.any());
        let others = self.folders.iter().flat_map(|folder| libraries_in(folder)).chain(self.files.clone());
        let describe = |path: PathBuf| {
            let grant = if has_grants { self.grants.of(&path) } else { Default::default() };
            let trust =
                Trust { is_built_in: built_in.contains(&path), is_portable: is_portable(&path), grant };
            LibraryFile { identity: plugin_identity(&path), path, trust }
        };
        built_in.iter().cloned().chain(others).map(describe).collect()
    }

    /// Goes by the names of the files, which for built-in plugins are their ids.
    pub fn has_built_in(&self, id: &str) -> bool {
        self.built_in.join(file_name_for(id)).exists()
    }

    /// Returns the trust in a file, wherever it lies. Its path is canonical.
    pub fn trust_in(&self, library: &Path) -> Trust {
        let is_built_in = libraries_in(&self.built_in).iter().any(|known| known == library);
        Trust { is_built_in, is_portable: is_portable(library), grant: self.grants.of(library) }
    }
}

/// An id has neither a separator nor a dot.
pub fn is_path(name: &str) -> bool {
    name.contains(|letter| letter == '.' || std::path::is_separator(letter))
}

pub fn file_name_for(id: &str) -> String {
    format!("arcade_{id}.{DLL_EXTENSION}")
}

/// Returns `snake` for `arcade_snake.so`, which is all that is known of a library that has not been loaded.
pub fn id_in_file_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().trim_start_matches("arcade_").to_owned()
}

/// A plugin for another system is listed so that its user learns why it does not load, unless one for this system
/// lies beside it.
fn is_listed(file: &Path) -> bool {
    let has_ending = |ending: &str| file.extension().is_some_and(|its| its.eq_ignore_ascii_case(ending));
    let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    has_ending(DLL_EXTENSION)
        || !is_hidden && is_portable(file) && (!file.is_dir() || file.join(MAIN_SCRIPT).is_file())
        || LIBRARY_ENDINGS.into_iter().any(has_ending)
            && file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"arcade_"))
            && !file.with_extension(DLL_EXTENSION).exists()
}

/// Returns canonical paths, in the order of the names in the folder.
fn libraries_in(folder: &Path) -> Vec<PathBuf> {
    // Resolving a path takes a system call for each part, so it is done once for the folder and again
    // only for links.
    let entries = folder.real_path().and_then(std::fs::read_dir).into_iter().flatten().flatten();
    let mut libraries: Vec<DirEntry> = entries.filter(|entry| is_listed(&entry.path())).collect();
    libraries.sort_by_cached_key(DirEntry::file_name);
    let resolve = |entry: DirEntry| match entry.file_type() {
        Ok(kind) if !kind.is_symlink() => entry.path(),
        _ => entry.path().real_path().unwrap_or_else(|_| entry.path()),
    };
    libraries.into_iter().map(resolve).collect()
}
