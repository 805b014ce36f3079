//! A folder of one run's own, for a game that writes its saves as files.
//!
//! The files live in the database with the rest of the game's memory. They are laid out here for the run,
//! and read back from here, so no run can touch another's.

use super::memories::{self, NewMemory};
use super::reason::Reason;
use super::saves::NEXT_SERIAL;
use super::{Database, Files, Folders, Memory, ScoreKey, save_entry};
use crate::platform::{FileIdentity, file_identity};
use crate::read_limit::{open_ordinary, read_rest};
use anyhow::{Context, Result, bail, ensure};
use arcade_api::save_names::{name_on_disk, stored_name};
use serde::{Deserialize, Serialize};
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const MAX_FILES: usize = 4096;
/// A new arcade waits this long for the game of a killed one to finish writing.
const WRITER_TIMEOUT: Duration = Duration::from_secs(5);

/// The game is given this folder, and the files below lie beside it.
const FILES: &str = "files";
/// The arcade holds the first lock and the game's process the second, for as long as each lives. The game may
/// write to no other file here. It marks this one once it has closed, so that no file is half written.
const ARCADE_LOCK: &str = "arcade.lock";
const GAME_LOCK: &str = "game.lock";
/// It holds an [`Owner`] if the files are to be stored.
const OWNER: &str = "owner.json";

pub struct SaveFolder {
    root: PathBuf,
    /// This is `None` once the folder has been abandoned.
    lock: Option<File>,
}

#[derive(Serialize, Deserialize)]
struct Owner {
    #[serde(rename = "subject")]
    score_key: ScoreKey,
    session: u64,
    /// This is the digest of the memory that the session began from.
    base: u64,
}

impl SaveFolder {
    /// A home that cannot be written to is no reason not to play. With no files, the game even does without a folder.
    pub fn create(folders: &Folders, files: &Files) -> Result<Option<Self>> {
        match Self::create_in(&folders.running(), files)
            .or_else(|_| Self::create_in(&std::env::temp_dir(), files))
        {
            Err(_) if files.is_empty() => Ok(None),
            created => created.map(Some).context("cannot lay out its save files"),
        }
    }

    pub fn create_in(parent: &Path, files: &Files) -> Result<Self> {
        std::fs::create_dir_all(parent)?;
        let root = TempDir::with_prefix_in("arcade-", parent)?;
        // Another arcade must never find the lock free, so it gets its name once it is held.
        let lock = File::create(root.path().join("new.lock"))?;
        // Where there are no locks, nobody can take this one either.
        let _ = lock.lock();
        std::fs::rename(root.path().join("new.lock"), root.path().join(ARCADE_LOCK))?;
        let folder = Self { root: root.keep(), lock: Some(lock) };
        std::fs::create_dir(folder.path())?;
        File::create(SaveFolderLease::file(&folder.path()))?;
        files.iter().try_for_each(|(name, data)| folder.write(name, data))?;
        Ok(folder)
    }

    pub fn path(&self) -> PathBuf {
        self.root.join(FILES)
    }

    /// Makes sure that the files are stored even if this arcade is killed.
    pub fn claim(&self, score_key: &ScoreKey, session: u64, base: u64) -> Result<()> {
        let owner = serde_json::to_vec(&Owner { score_key: score_key.clone(), session, base })?;
        Ok(std::fs::write(self.root.join(OWNER), owner)?)
    }

    /// Returns a value that changes whenever a file is written, added or removed.
    pub fn stamp(&self) -> Result<Vec<(PathBuf, FileIdentity)>> {
        // The game may remove a file at any moment.
        let identify = |(path, _): (PathBuf, _)| file_identity(&path).ok().map(|identity| (path, identity));
        Ok(list(&self.path())?.into_iter().filter_map(identify).collect())
    }

    pub fn read(&self) -> Result<Files> {
        read(&self.path())
    }

    /// Returns whether the game has closed in good order.
    pub fn is_closed(&self) -> bool {
        is_closed(&self.root)
    }

    /// Leaves the files where they are for good, and returns that place.
    pub fn abandon(mut self) -> PathBuf {
        let _ = std::fs::remove_file(self.root.join(ARCADE_LOCK));
        self.lock = None;
        self.path()
    }

    /// Stores the files that games have written after their arcade was killed, and clears those folders away.
    pub fn recover_all(folders: &Folders, database: &Database) -> Result<()> {
        for root in folders.running().read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            let take = |name| File::open(root.join(name)).ok().filter(|lock| lock.try_lock().is_ok());
            let Some(lock) = take(ARCADE_LOCK) else { continue };
            let owner =
                std::fs::read(root.join(OWNER)).ok().and_then(|json| serde_json::from_slice(&json).ok());
            let (start, is_writing) =
                (Instant::now(), || root.join(GAME_LOCK).exists() && take(GAME_LOCK).is_none());
            while owner.is_some() && is_writing() && start.elapsed() < WRITER_TIMEOUT {
                std::thread::sleep(Duration::from_millis(20));
            }
            if is_writing() {
                continue;
            }
            if let Some(owner) = owner.filter(|_| is_closed(&root)) {
                // Files that cannot be read stay for the user, and are named only once.
                let files =
                    read(&root.join(FILES)).inspect_err(|_| _ = std::fs::remove_file(root.join(ARCADE_LOCK)));
                let files = files
                    .with_context(|| format!("cannot store what a game has left in {}", root.display()))?;
                store_late(database, &owner, files)?;
            }
            clear_away(&root, lock);
        }
        Ok(())
    }

    fn write(&self, name: &[u8], data: &[u8]) -> Result<()> {
        let (mut path, shown) = (self.path(), String::from_utf8_lossy(name));
        for part in name.split(|byte| *byte == b'/') {
            // The names may be from somebody else's replay.
            ensure!(!matches!(part, b"" | b"." | b".."), "{shown} leads out of the folder");
            path.push(name_on_disk(part));
        }
        path.parent().map(std::fs::create_dir_all).transpose()?;
        match File::create_new(path) {
            // Writing over the other would lose it with the next save.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("this disk cannot tell {shown} from another of them, which is spelled almost alike")
            }
            file => Ok(file?.write_all(data)?),
        }
    }
}

impl Drop for SaveFolder {
    fn drop(&mut self) {
        self.lock.take().into_iter().for_each(|lock| clear_away(&self.root, lock));
    }
}

/// Windows may refuse to remove a file that some program has open. So the lock goes last, and whatever stays is
/// found again by it.
fn clear_away(root: &Path, lock: File) {
    // With no owner, the rest of the files is never taken for a save.
    let _ = std::fs::remove_file(root.join(OWNER));
    let _ = std::fs::remove_dir_all(root.join(FILES));
    drop(lock);
    if !root.join(FILES).exists() {
        let _ = std::fs::remove_dir_all(root);
    }
}

/// The game's side of a [`SaveFolder`]. Drop it after the game, to say that the files are whole.
pub struct SaveFolderLease(File);

impl SaveFolderLease {
    pub fn take(folder: &Path) -> io::Result<Self> {
        // A game that is started again after a fault finds the mark of the one before, and this clears it.
        let lock = File::create(Self::file(folder))?;
        let _ = lock.try_lock_shared();
        Ok(Self(lock))
    }

    /// Returns the one file beside `folder` that the game's process writes.
    pub fn file(folder: &Path) -> PathBuf {
        folder.with_file_name(GAME_LOCK)
    }
}

impl Drop for SaveFolderLease {
    fn drop(&mut self) {
        // Without the mark, the files that were stored before stay the current ones. The mark is a length, since
        // on Windows a shared lock keeps even its holder from writing.
        let _ = self.0.set_len(1);
    }
}

fn is_closed(root: &Path) -> bool {
    root.join(GAME_LOCK).metadata().is_ok_and(|lock| lock.len() > 0)
}

/// The files become current unless another session has stored something since.
fn store_late(database: &Database, owner: &Owner, files: Files) -> Result<()> {
    database.write("the in-game save", |database| {
        let current = memories::current(database, &owner.score_key)?;
        let old =
            current.as_ref().map(|current| Memory::from_bytes(&save_entry::data(database, current.id)?));
        let old = old.transpose()?.unwrap_or_default();
        if old.files == files {
            return Ok(());
        }
        let newer =
            current.filter(|current| current.session != owner.session && current.digest != owner.base);
        let (base, memory) = (old.digest(), Memory { files, ..old });
        let (bytes, new) = (memory.to_bytes()?, NewMemory::whole(memory.into(), base, Reason::NewRun));
        memories::put(database, &owner.score_key, owner.session, &new, &bytes)?;
        if let Some((newer, late)) = newer.zip(memories::current(database, &owner.score_key)?) {
            database
                .execute("UPDATE saves SET reason = ?2 WHERE id = ?1", (late.id, Reason::Conflict.name()))?;
            database.execute(&format!("UPDATE saves SET serial = {NEXT_SERIAL} WHERE id = ?"), [newer.id])?;
        }
        Ok(())
    })
}

fn read(folder: &Path) -> Result<Files> {
    let listed = list(folder)?;
    let size: u64 = listed.iter().map(|(_, about)| about.len()).sum();
    let too_large = || format!("its save files are over the limit of {} MiB", Memory::MAX_FILE_BYTES >> 20);
    ensure!(size <= Memory::MAX_FILE_BYTES, too_large());
    let mut room = Memory::MAX_FILE_BYTES as usize;
    let file = |(path, _): (PathBuf, _)| {
        let parts: Vec<_> = path.strip_prefix(folder)?.iter().map(stored_name).collect();
        // A game that still runs may have made the file longer since it was listed.
        let data = read_rest(&open_ordinary(&path)?, Vec::new(), room)?.with_context(too_large)?;
        room -= data.len();
        Ok((parts.join(&b'/').into(), data.into()))
    };
    listed.into_iter().map(file).collect()
}

/// Returns the plain files in `folder` and below, sorted. Links are not followed.
fn list(folder: &Path) -> Result<Vec<(PathBuf, Metadata)>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push((entry.path().to_owned(), entry.metadata()?));
            ensure!(files.len() <= MAX_FILES, "it has more than {MAX_FILES} save files");
        }
    }
    Ok(files)
}
