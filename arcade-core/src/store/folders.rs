//! Where the user's files live.

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Folders {
    data: PathBuf,
    config: PathBuf,
    cache: PathBuf,
}

impl Folders {
    pub fn find() -> Result<Self> {
        let base = etcetera::choose_base_strategy().context("cannot find your home folder; set HOME")?;
        let [data, config, cache] =
            [base.data_dir(), base.config_dir(), base.cache_dir()].map(|dir| dir.join("arcade"));
        Ok(Self { data, config, cache })
    }

    pub fn database(&self) -> PathBuf {
        self.data.join("arcade.db")
    }

    pub fn plugins(&self) -> PathBuf {
        self.data.join("plugins")
    }

    pub fn mods(&self, game: &str) -> PathBuf {
        self.data.join("mods").join(game)
    }

    /// For the system files and the like of a game that opens content.
    pub fn of_game(&self, game: &str) -> PathBuf {
        self.data.join("games").join(game)
    }

    pub fn new_screenshot(&self, subject: &str) -> Result<PathBuf> {
        self.new_file("screenshots", subject, "png")
    }

    pub fn new_fault_replay(&self, game: &str) -> Result<PathBuf> {
        self.new_file("faults", game, "replay")
    }

    pub fn new_desync_replay(&self, subject: &str) -> Result<PathBuf> {
        self.new_file("desyncs", subject, "replay")
    }

    /// A name that no file has yet, in a folder that exists.
    fn new_file(&self, folder: &str, subject: &str, extension: &str) -> Result<PathBuf> {
        let folder = self.data.join(folder);
        std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        let mut paths = (1..).map(|number| folder.join(format!("{subject}-{number:03}.{extension}")));
        paths.find(|path| !path.exists()).context("the folder is full")
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.json")
    }

    /// Not the system's temporary folder, from which code may not be allowed to run.
    pub fn library_copies(&self) -> PathBuf {
        self.cache.join("copies")
    }

    /// The copies of what came from an asset server.
    pub fn served_files(&self) -> PathBuf {
        self.cache.join("assets")
    }

    pub fn probe_cache(&self) -> PathBuf {
        self.cache.join("plugins.json")
    }
}

/// Replaces a file so that a reader, or a crash, finds the old content or the new and never a part.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // People link their settings into a repository; the link must survive.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    if path.metadata().is_ok_and(|about| !about.is_file()) {
        // A pipe or a device is written to, never replaced.
        return std::fs::write(path, bytes);
    }
    // Not private, as a temporary file would be: as the old file was, or as any new one is.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::fs::PermissionsExt;

    #[test]
    fn a_new_file_has_the_usual_permissions_and_a_replaced_one_keeps_its_own() {
        let dir = tempfile::tempdir().unwrap();
        let (usual, ours) = (dir.path().join("usual"), dir.path().join("ours"));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        std::fs::write(&usual, "").unwrap();
        write_whole(&ours, b"one").unwrap();
        assert_eq!(mode(&ours), mode(&usual));
        std::fs::set_permissions(&ours, PermissionsExt::from_mode(0o640)).unwrap();
        write_whole(&ours, b"two").unwrap();
        assert_eq!((mode(&ours), std::fs::read(&ours).unwrap()), (0o640, b"two".to_vec()));
    }
}
