//! The arcade keeps the run's save folder with the battery.
//!
//! A core writes into `CORE/NAME`, where NAME is the game file's without its extension. So no core meets
//! another's files, and those that are named after the game can follow it when it is renamed.

use crate::core_search::name_of;
use arcade_api::Setup;
use arcade_api::save_names::{name_on_disk, stored_name};
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Older builds of these cores show no battery, and keep it in a file with this extension.
const BATTERY_FILES: [(&str, &str); 2] = [("desmume", "dsv"), ("mednafen_wswan", "sav")];

pub struct SaveFiles {
    root: PathBuf,
    pub core: String,
    /// The game file's name without its extension.
    pub stem: OsString,
}

impl SaveFiles {
    pub fn of(setup: &Setup, core: &Path) -> Self {
        let stem = setup.content.and_then(Path::file_stem).unwrap_or("no file".as_ref());
        // There is no folder where nothing can be written, and a core must be given some path all the same.
        // Nothing can be made below its own file.
        let root = setup.saves.unwrap_or(core);
        Self { root: root.to_owned(), core: name_of(core), stem: stem.to_owned() }
    }

    /// Returns the folder that the core is given.
    pub fn folder(&self) -> PathBuf {
        self.root.join(&self.core).join(name_on_disk(&stored_name(&self.stem)))
    }

    /// Returns whether this core has written anything for this game, under any name.
    pub fn has_any(&self) -> bool {
        self.root.join(&self.core).exists()
    }

    /// Makes the core's folder, with the files that it wrote under the game's former name.
    pub fn prepare(&self) -> io::Result<()> {
        let folders = self.root.join(&self.core).read_dir().into_iter().flatten().flatten();
        let names: Vec<_> = folders.map(|folder| folder.file_name()).collect();
        // The names are compared here, since some systems take another case for the same name.
        let is_there = names.iter().any(|name| self.folder().file_name() == Some(name))
            || [".", ".."].iter().any(|dots| self.stem == *dots);
        let Some(former) = names.iter().min().filter(|_| !is_there) else {
            // Most cores never use the folder, so a disk that is full is no reason to stop.
            let _ = std::fs::create_dir_all(self.folder());
            return Ok(());
        };
        std::fs::rename(self.folder().with_file_name(former), self.folder())?;
        let entries: Vec<_> =
            WalkDir::new(self.folder()).min_depth(1).contents_first(true).into_iter().flatten().collect();
        for entry in entries {
            if let Some(rest) = after_stem(entry.file_name(), former) {
                let name = name_on_disk(&[stored_name(&self.stem), rest].concat());
                std::fs::rename(entry.path(), entry.path().with_file_name(name))?;
            }
        }
        Ok(())
    }

    pub fn battery_extension(&self) -> Option<&'static str> {
        BATTERY_FILES.iter().find(|(core, _)| *core == self.core).map(|(_, extension)| *extension)
    }

    /// Returns where the core may look for the battery, if it is one that keeps that in a file.
    pub fn battery_file(&self) -> Option<PathBuf> {
        Some(self.folder().join(&self.stem).with_added_extension(self.battery_extension()?))
    }

    /// Returns a path beside the cores' folders, for memory that the core exposes and that is no cartridge's
    /// battery.
    pub fn extra_file(&self, name: &str) -> PathBuf {
        self.root.join(name_on_disk(name.replace('/', "_").as_bytes()))
    }
}

/// Returns the rest of a file's name, if that is `stem` alone or with something such as `.sav` or `_1.mcd`.
pub fn after_stem(name: &OsStr, stem: &OsStr) -> Option<Vec<u8>> {
    let name = stored_name(name);
    let rest = name.strip_prefix(&*stored_name(stem))?;
    rest.first().is_none_or(|next| b"._".contains(next)).then(|| rest.to_vec())
}
