//! `Folders` knows where cores, their `.info` files and their system files are.

use crate::platform::{self, BATTERIES, CHOSEN_CORES, CORES, SYSTEM};
use arcade_api::{Result, Setup};
use std::path::{Path, PathBuf};

pub struct Folders<'a> {
    /// This game's own folder among the user's data.
    own: &'a Path,
    setup: &'a Setup<'a>,
}

impl<'a> Folders<'a> {
    pub fn of(setup: &'a Setup) -> Result<Self> {
        Ok(Self { own: setup.folder.ok_or("it plays files, which only the arcade can give it")?, setup })
    }

    pub fn own_cores(&self) -> PathBuf {
        self.own.join("cores")
    }

    /// Returns the folders of cores. The first that has a core for a file is used.
    pub fn cores(&self) -> Vec<PathBuf> {
        let granted = |name| self.setup.paths(name).map(Path::to_owned);
        if granted(CHOSEN_CORES).next().is_some() {
            return [self.own_cores()].into_iter().chain(granted(CHOSEN_CORES)).collect();
        }
        [self.own_cores()].into_iter().chain(granted(CORES)).chain(platform::core_folders()).collect()
    }

    /// Returns where the `.info` file of a core in `folder` may be.
    pub fn info_folders(folder: &Path) -> impl Iterator<Item = PathBuf> {
        let nearby = [folder.to_owned(), folder.with_file_name("info")];
        nearby.into_iter().chain(platform::INFO_FOLDERS.iter().map(PathBuf::from))
    }

    /// Returns our system folder, unless RetroArch's has more of `wanted`.
    pub fn system<'f>(&self, wanted: impl Iterator<Item = &'f str> + Clone) -> PathBuf {
        let folders =
            [self.own.join("system")].into_iter().chain(self.setup.paths(SYSTEM).map(Path::to_owned));
        let missing = |folder: &PathBuf| wanted.clone().filter(|file| !folder.join(file).exists()).count();
        folders.min_by_key(missing).unwrap_or_default()
    }

    /// This folder holds files that cores have written elsewhere, or in an arcade that gave them all this one
    /// folder.
    pub fn shared_saves(&self) -> PathBuf {
        self.own.join("saves")
    }

    /// Returns the files in RetroArch's save folders that are named after the content.
    pub fn retroarch_saves(&self) -> impl Iterator<Item = PathBuf> {
        self.setup.paths(BATTERIES).map(Path::to_owned)
    }

    /// This file lists the cores elsewhere that the user has named, and that a replay may therefore load.
    pub fn named_cores(&self) -> PathBuf {
        self.own.join("named-cores.txt")
    }
}
