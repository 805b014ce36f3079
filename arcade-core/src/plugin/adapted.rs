//! What the core knows of a library that an adapter runs, and which folder it may read.

use super::trust::Trust;
use crate::platform::RealPath;
use crate::store::Folders;
use arcade_api::abi::{ADAPTED_LIBRARY, ADAPTED_PROJECT};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// A project puts its libraries in a folder of such a name, right below its own.
const LIBRARY_FOLDERS: [&str; 2] = ["games", "lib"];

#[derive(Clone, Debug)]
pub struct Adapted {
    /// The worker loads this plugin in place of the game's file.
    pub adapter: PathBuf,
    pub adapter_id: String,
    pub project: PathBuf,
    /// The project's folder holds the home folder or the arcade's own files, so it takes the user's word.
    is_private: bool,
}

impl Adapted {
    /// The core chooses the folder, since an adapter could otherwise name any.
    pub(super) fn new(library: &Path, adapter: &Path, adapter_id: &str, folders: &Folders) -> Self {
        let project = project_of(library).to_owned();
        let private = std::env::home_dir().into_iter().chain(folders.private());
        let is_private = private.into_iter().any(|folder| resolved(&folder).starts_with(&project));
        Self { adapter: adapter.to_owned(), adapter_id: adapter_id.to_owned(), project, is_private }
    }

    /// Returns the project's folder as the user is asked about it, unless it may be read.
    pub(super) fn unapproved(&self, trust: &Trust) -> Option<String> {
        let shown = self.project.to_string_lossy().into_owned();
        (self.is_private && trust.is_confined() && !trust.grant.paths.contains(&shown)).then_some(shown)
    }

    pub(super) fn readable_project(&self, trust: &Trust) -> Option<&Path> {
        self.unapproved(trust).is_none().then_some(&self.project)
    }

    /// Returns what the adapter finds among the paths of its setup.
    pub(super) fn paths(&self, library: &Path) -> Vec<(String, OsString)> {
        vec![(ADAPTED_LIBRARY.into(), library.into()), (ADAPTED_PROJECT.into(), self.project.clone().into())]
    }
}

fn project_of(library: &Path) -> &Path {
    let folder = library.parent().unwrap_or(library);
    let is_below =
        LIBRARY_FOLDERS.iter().any(|name| folder.ends_with(name)) && !folder.join("assets").is_dir();
    folder.parent().filter(|_| is_below).unwrap_or(folder)
}

/// The arcade's folders may not exist yet, so links are followed as far as the path goes.
fn resolved(path: &Path) -> PathBuf {
    let from = |start: &Path| Some(start.real_path().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(from).unwrap_or_else(|| path.to_owned())
}
