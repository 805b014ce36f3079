//! Where a game's files come from.

use super::Server;
use super::added::AddedFiles;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

static SHARED: [Dir; 2] =
    [include_dir!("$CARGO_MANIFEST_DIR/../sprites"), include_dir!("$CARGO_MANIFEST_DIR/../sounds")];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EmbeddedFile {
    pub path: String,
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
}

/// One game's files. The folders override the embedded files, and earlier folders later ones.
#[derive(Clone, Default)]
pub struct Source {
    pub folders: Vec<PathBuf>,
    pub embedded: Vec<EmbeddedFile>,
    /// These come last, and every tree that is made from this source has them.
    pub added: AddedFiles,
}

/// The user puts these before a game's own files: the folders in their order, then the server.
#[derive(Clone, Default)]
pub struct Overrides {
    pub folders: Vec<PathBuf>,
    pub server: Option<Server>,
    /// The server's files are kept here.
    pub cache: PathBuf,
    /// If this is set, the folders are watched for changes.
    pub watched: bool,
    /// A replay that is to be played has these digests.
    pub recorded: BTreeMap<String, u64>,
}

/// Returns the name and the content of each file of the shared set.
pub(super) fn shared_files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    SHARED.iter().flat_map(Dir::files).filter_map(|file| Some((file.path().to_str()?, file.contents())))
}

pub(super) fn shared(name: &str) -> Option<(&'static str, &'static [u8])> {
    shared_files().find(|(known, _)| known.eq_ignore_ascii_case(name))
}
