//! Where the user's files live.

use super::{Grants, OpenerChoices, PathCache};
use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Folders {
    data: PathBuf,
    config: PathBuf,
    cache: PathBuf,
}

impl Folders {
    pub fn find() -> Result<Self> {
        let base = etcetera::base_strategy::choose_native_strategy()
            .context("cannot find your home folder; set HOME")?;
        let [data, config, cache] =
            [base.data_dir(), base.config_dir(), base.cache_dir()].map(|dir| dir.join("arcade"));
        Ok(Self { data, config, cache })
    }

    #[cfg(test)]
    pub fn under(root: &std::path::Path) -> Self {
        Self { data: root.join("data"), config: root.join("config"), cache: root.join("cache") }
    }

    /// Returns the folders that hold what the user has stored and allowed.
    pub fn private(&self) -> [PathBuf; 2] {
        [self.data.clone(), self.config.clone()]
    }

    pub fn database(&self) -> PathBuf {
        self.data.join("arcade.db")
    }

    pub fn plugins(&self) -> PathBuf {
        self.data.join("plugins")
    }

    pub fn grants(&self) -> Grants {
        Grants(self.data.join("trusted"))
    }

    pub fn all_mods(&self) -> PathBuf {
        self.data.join("mods")
    }

    pub fn mods(&self, game: &str) -> PathBuf {
        self.all_mods().join(game)
    }

    /// Returns the folder for the system files and the like of a game that opens content.
    pub fn of_game(&self, game: &str) -> PathBuf {
        self.data.join("games").join(game)
    }

    pub fn new_screenshot(&self, stem: &str) -> Result<PathBuf> {
        self.new_file("screenshots", stem, "png")
    }

    pub fn new_fault_replay(&self, game: &str) -> Result<PathBuf> {
        self.new_file("faults", game, "replay")
    }

    pub fn new_desync_replay(&self, stem: &str) -> Result<PathBuf> {
        self.new_file("desyncs", stem, "replay")
    }

    /// Returns the folder for what the database would not take.
    pub fn spool(&self) -> PathBuf {
        self.data.join("unsaved")
    }

    /// Returns the folder for the locks and the save folders of the runs that are going on.
    pub fn running(&self) -> PathBuf {
        self.data.join("running")
    }

    /// Returns a name that no file has yet, in a folder that exists.
    fn new_file(&self, folder: &str, stem: &str, extension: &str) -> Result<PathBuf> {
        let folder = self.data.join(folder);
        std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        let mut paths = (1..).map(|number| folder.join(format!("{stem}-{number:03}.{extension}")));
        paths.find(|path| !path.exists()).context("the folder is full")
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.json")
    }

    /// This is not the system's temporary folder, from which code may not be allowed to run.
    pub fn library_copies(&self) -> PathBuf {
        self.cache.join("copies")
    }

    /// Returns the folder for the copies of what came from an asset server.
    pub fn served_files(&self) -> PathBuf {
        self.cache.join("assets")
    }

    /// Returns the folder for the games that are being played from archives.
    pub fn unpacked(&self) -> PathBuf {
        self.cache.join("archives")
    }

    pub fn opener_choices(&self) -> OpenerChoices {
        OpenerChoices(self.data.join("openers.json"))
    }

    pub fn path_cache(&self) -> PathCache {
        PathCache(self.cache.join("paths"))
    }

    /// Returns the file that exists from when the player is told that there is no sound until there is some.
    pub fn no_sound_marker(&self) -> PathBuf {
        self.cache.join("no-sound")
    }

    pub fn probe_cache(&self) -> PathBuf {
        self.cache.join("plugins.json")
    }
}
