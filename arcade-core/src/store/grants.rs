//! What the user has allowed each plugin, by its path.
//!
//! Each grant is a file of its own, so two arcades never write over each other's.

use crate::output::write_whole;
use crate::platform::comparable;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_128;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Grant {
    /// The plugin may run with all the user's rights.
    pub unconfined: bool,
    /// The game may read these further paths, as it has declared them.
    pub paths: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    plugin: String,
    #[serde(flatten)]
    grant: Grant,
}

/// The paths of plugins are canonical.
#[derive(Clone, Default)]
pub struct Grants(pub(super) PathBuf);

impl Grants {
    pub fn any(&self) -> bool {
        self.0.exists()
    }

    /// What cannot be read allows nothing.
    pub fn of(&self, plugin: &Path) -> Grant {
        let is_its = |record: &Record| {
            comparable(record.plugin.as_ref()) == comparable((*plugin.to_string_lossy()).as_ref())
        };
        let record = read(&self.file(plugin)).filter(is_its);
        record.map(|record| record.grant).unwrap_or_default()
    }

    /// Returns each plugin's path with its grant, sorted.
    pub fn all(&self) -> Vec<(String, Grant)> {
        let files = self.0.read_dir().into_iter().flatten().flatten();
        let mut all: Vec<_> =
            files.filter_map(|file| read(&file.path())).map(|it| (it.plugin, it.grant)).collect();
        all.sort_by(|one, other| one.0.cmp(&other.0));
        all
    }

    /// Adds to what the plugin has.
    pub fn add(&self, plugin: &Path, more: Grant) -> Result<()> {
        let Grant { unconfined, paths } = self.of(plugin);
        let grant = Grant { unconfined: unconfined || more.unconfined, paths: &paths | &more.paths };
        let json = serde_json::to_vec_pretty(&Record { plugin: plugin.to_string_lossy().into(), grant })?;
        write_whole(&self.file(plugin), &json)
            .with_context(|| format!("cannot remember that in {}", self.0.display()))
    }

    /// Returns whether the plugin had a grant.
    pub fn revoke(&self, plugin: &Path) -> Result<bool> {
        let file = self.file(plugin);
        match std::fs::remove_file(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            removed => removed.map(|()| true).with_context(|| format!("cannot remove {}", file.display())),
        }
    }

    fn file(&self, plugin: &Path) -> PathBuf {
        self.0.join(format!("{:032x}.json", xxh3_128(comparable(plugin).as_os_str().as_encoded_bytes())))
    }
}

fn read(file: &Path) -> Option<Record> {
    serde_json::from_slice(&std::fs::read(file).ok()?).ok()
}
