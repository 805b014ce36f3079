//! What games keep from one run to the next, such as a cartridge's battery save.

use super::Database;
use anyhow::Result;
use rusqlite::{OptionalExtension, params};

impl Database {
    /// Empty if nothing is kept.
    pub fn memory(&self, game: &str, content: &str) -> Result<Vec<u8>> {
        self.read("the game's own save", |database| {
            let query = "SELECT data FROM memories WHERE (game, content) = (?1, ?2)";
            Ok(database.query_row(query, [game, content], |row| row.get(0)).optional()?.unwrap_or_default())
        })
    }

    pub fn put_memory(&self, game: &str, content: &str, data: &[u8]) -> Result<()> {
        self.write("the game's own save", |database| {
            let replace = "REPLACE INTO memories (game, content, data) VALUES (?1, ?2, ?3)";
            Ok(database.execute(replace, params![game, content, data]).map(drop)?)
        })
    }
}
