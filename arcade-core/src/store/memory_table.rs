//! Reading and choosing a game's memory.

use super::memories::{self, NewMemory};
use super::{Database, Memory, Reason, SaveEntry, SaveKind, ScoreKey, save_entry};
use anyhow::{Context, Result};
use rusqlite::OptionalExtension;

pub struct MemoryTable<'a>(pub &'a Database);

impl MemoryTable<'_> {
    /// Returns the current version, which is empty if there is none.
    pub fn current(&self, score_key: &ScoreKey) -> Result<Memory> {
        self.0.read("the in-game save", |database| match memories::current(database, score_key)? {
            Some(current) => Memory::from_bytes(&save_entry::data(database, current.id)?)
                .with_context(|| format!("save {}", current.id)),
            None => Ok(Memory::default()),
        })
    }

    /// Stores a memory that the user has chosen, and returns its id.
    pub fn choose(&self, score_key: &ScoreKey, memory: Memory, cause: Reason) -> Result<i64> {
        let (bytes, new) = (memory.to_bytes()?, NewMemory::whole(memory.into(), 0, cause));
        self.0.write("the in-game save", |database| {
            memories::put(database, score_key, 0, &new, &bytes)?;
            Ok(memories::current(database, score_key)?.context("it is gone")?.id)
        })
    }

    /// Returns the version that an older one has last taken the place of, if that was within a day.
    pub fn displaced(&self, score_key: &ScoreKey) -> Result<Option<i64>> {
        let query = "SELECT id FROM saves WHERE (game, content, kind) = (?1, ?2, 'memory')
            AND displaced > strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-1 day') ORDER BY serial DESC";
        self.0.read("the saves", |database| {
            let key = [&score_key.game, &score_key.of_memory().content];
            Ok(database.query_row(query, key, |row| row.get(0)).optional()?)
        })
    }

    /// For a file that has no memory yet, returns the current one of another file that had its name.
    pub fn of_same_name(&self, score_key: &ScoreKey) -> Result<Option<SaveEntry>> {
        let mut saves =
            self.0.read("the saves", |database| save_entry::all(database, Some(&score_key.game)))?;
        saves.retain(|entry| entry.kind == SaveKind::Memory && !score_key.name.is_empty());
        if saves.iter().any(|entry| entry.score_key.content == score_key.content) {
            return Ok(None);
        }
        Ok(saves.into_iter().find(|entry| entry.is_current && entry.score_key.name == score_key.name))
    }
}
