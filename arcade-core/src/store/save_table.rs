//! Listing, importing, restoring and removing what a player can go back to.

use super::format::{StoredSave, read_save};
use super::save_entry::{self, no_such_save};
use super::saves::{self, NEXT_SERIAL, NOW};
use super::{Database, Memory, MemoryTable, NewSave, Reason, SaveEntry, SaveKind, ScoreKey, new_id};
use super::{ProfileTable, StoredProfile};
use anyhow::{Context, Result, ensure};
use rusqlite::params;

pub struct SaveTable<'a>(pub &'a Database);

impl SaveTable<'_> {
    /// Returns all that is kept for one game or for all, newest first.
    pub fn all(&self, game: Option<&str>) -> Result<Vec<SaveEntry>> {
        self.0.read("the saves", |database| save_entry::all(database, game))
    }

    pub fn of_kind(&self, score_key: &ScoreKey, kind: SaveKind) -> Result<Vec<SaveEntry>> {
        self.0.read("the saves", |database| save_entry::of_kind(database, score_key, kind))
    }

    /// Returns a row with its data, both from the same moment.
    pub fn get(&self, id: i64) -> Result<(SaveEntry, Vec<u8>)> {
        let found = self.0.read("the saves", |database| {
            let entry = save_entry::select(database, "id = ?", params![id])?.pop();
            entry.map(|entry| Ok((entry, save_entry::data(database, id)?))).transpose()
        })?;
        found.with_context(|| no_such_save(id))
    }

    /// Stores a state or an unfinished run from a file, and returns its id.
    pub fn import(&self, score_key: &ScoreKey, save: StoredSave) -> Result<i64> {
        let (bytes, new) =
            (save.to_bytes()?, NewSave { save: save.into(), is_idle: false, memory_base: None });
        self.0.write("the game", |database| saves::put(database, score_key, new_id(), &new, &bytes))
    }

    /// Makes a version the current one. What was current until now is kept.
    pub fn restore(&self, id: i64) -> Result<SaveEntry> {
        let (entry, bytes) = self.get(id)?;
        let unreadable = || format!("cannot restore save {id} in {}", self.0.path.display());
        if entry.kind == SaveKind::Memory {
            let memory = Memory::from_bytes(&bytes).with_context(unreadable)?;
            return MemoryTable(self.0).choose(&entry.score_key, memory, Reason::Restore).map(|_| entry);
        }
        if entry.kind == SaveKind::Profile {
            let profile = StoredProfile::from_bytes(&bytes).with_context(unreadable)?.profile;
            return ProfileTable(self.0).choose(&entry.score_key, profile, Reason::Restore).map(|_| entry);
        }
        read_save(&bytes).with_context(unreadable)?;
        let renew = format!("UPDATE saves SET serial = {NEXT_SERIAL}, date = {NOW}, idle = 0 WHERE id = ?");
        self.0.write("the game", |database| Ok(database.execute(&renew, [id])?)).map(|_| entry)
    }

    pub fn remove(&self, id: i64) -> Result<()> {
        let removed = self
            .0
            .write("the saves", |database| Ok(database.execute("DELETE FROM saves WHERE id = ?", [id])?))?;
        ensure!(removed > 0, no_such_save(id));
        Ok(())
    }

    /// Moves what is stored for a file of this name from the digest `old` to the digest `new`.
    pub fn change_digest(&self, name: &str, old: &str, new: &str) -> Result<()> {
        let count =
            "SELECT count(*) FROM (SELECT name, content FROM saves UNION SELECT name, content FROM scores)
            WHERE (name, content) = (?, ?)";
        if !self
            .0
            .read("the saves", |database| Ok(database.query_row(count, [name, old], |row| row.get(0))?))?
        {
            return Ok(());
        }
        self.0.write("the saves", |database| {
            for table in ["saves", "scores"] {
                let change = format!("UPDATE {table} SET content = ?3 WHERE (name, content) = (?1, ?2)");
                database.execute(&change, [name, old, new])?;
            }
            Ok(())
        })
    }
}
