//! A game from an archive, in a folder that lasts for as long as it is in use.

use super::contents::{games_among, needed_for};
use super::reader::Archive;
use crate::platform::RealPath;
use crate::plugin::companions::ending_of;
use crate::store::Folders;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const PREFIX: &str = "arcade-unpacked-";
/// The arcade that uses the folder holds this lock.
const LOCK: &str = "lock";
/// The saves and patches with these endings count also if they lie beside the archive.
const OUTER_ENDINGS: [&str; 8] = ["bps", "cht", "ips", "rtc", "sav", "sbi", "srm", "ups"];
const MAX_OUTER_BYTES: u64 = 64 << 20;

#[derive(Debug)]
pub struct Unpacked {
    pub game: PathBuf,
    /// The lock is closed first, since Windows may keep a folder for as long as a file in it is open.
    _lock: File,
    _root: TempDir,
}

impl Unpacked {
    pub fn new(path: &Path, game: &str, folders: &Folders) -> Result<Self> {
        let mut archive = Archive::open(path)?;
        let names = archive.names();
        ensure!(names.contains(&game), "the archive has no such file");
        let is_alone = games_among(&names, |_| true).len() <= 1;
        let needed = needed_for(game, &names);
        // A home that cannot be written to is no reason not to play.
        let in_temp = |_| create_in(&std::env::temp_dir());
        let (root, lock) =
            create_in(&folders.unpacked()).or_else(in_temp).context("there is nowhere to unpack it")?;
        let files = root.path().join("files");
        archive.unpack(&needed, &files)?;
        let game = files.join(game);
        let mut namesakes = vec![path.with_file_name(game.file_name().unwrap_or_default())];
        namesakes.extend(is_alone.then(|| path.to_owned()));
        for ending in OUTER_ENDINGS.into_iter().filter(|ending| *ending != ending_of(&game)) {
            if let Some(outer) =
                namesakes.iter().map(|name| name.with_extension(ending)).find(|file| is_outer(file))
            {
                copy(&outer, &game.with_extension(ending))
                    .with_context(|| format!("cannot read {}", outer.display()))?;
            }
        }
        Ok(Self { game, _root: root, _lock: lock })
    }

    /// Removes the folders that killed arcades have left behind.
    pub fn clear_away(folders: &Folders) {
        clear_away_in(&folders.unpacked());
    }
}

fn create_in(parent: &Path) -> io::Result<(TempDir, File)> {
    std::fs::create_dir_all(parent)?;
    clear_away_in(parent);
    let root = TempDir::with_prefix_in(PREFIX, parent)?;
    // Another arcade must never find the lock free, so it gets its name once it is held.
    let lock = File::create(root.path().join("new"))?;
    // Where there are no locks, nobody can take this one either.
    let _ = lock.lock();
    std::fs::rename(root.path().join("new"), root.path().join(LOCK))?;
    Ok((root, lock))
}

fn clear_away_in(parent: &Path) {
    let entries = parent.read_dir().into_iter().flatten().flatten();
    for root in entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())) {
        let lock =
            Some(root.path().join(LOCK)).filter(|lock| lock.is_file()).and_then(|lock| File::open(lock).ok());
        if lock.is_some_and(|lock| lock.try_lock().is_ok()) {
            let _ = std::fs::remove_dir_all(root.path());
        }
    }
}

/// A link may lead to any file, so it is the target's name that counts.
fn is_outer(file: &Path) -> bool {
    file.metadata().is_ok_and(|about| about.is_file() && about.len() <= MAX_OUTER_BYTES)
        && file.real_path().is_ok_and(|target| OUTER_ENDINGS.contains(&&*ending_of(&target)))
}

/// The copy keeps the date, by which a game picks the latest of several saves.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let (mut from, mut to) = (File::open(from)?, File::create(to)?);
    io::copy(&mut from, &mut to)?;
    to.set_modified(from.metadata()?.modified()?)
}
