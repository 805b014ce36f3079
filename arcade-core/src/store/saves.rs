//! Saved runs. One that is damaged, or from a newer arcade, is never replaced: the next goes beside it.

use super::{Database, Seal, Subject};
use anyhow::Result;
use rusqlite::{OptionalExtension, Transaction, params};

/// Each subject has these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// By the player's own wish.
    Quick,
    /// The run that was going on when the arcade ended.
    Unfinished,
}

impl Slot {
    fn name(self) -> &'static str {
        ["quick", "unfinished"][self as usize]
    }
}

impl Database {
    pub fn put_save(&self, subject: &Subject, slot: Slot, run: u64, player: &str, data: &[u8]) -> Result<()> {
        let Subject { game, mode, content } = subject;
        self.write("the game", |database| {
            remove_sound_ones(database, subject, slot, None)?;
            let insert =
                "INSERT INTO saves (game, mode, content, slot, run, player, data) VALUES (?, ?, ?, ?, ?, ?, ?)";
            database.execute(insert, params![game, mode, content, slot.name(), run.cast_signed(), player, data])?;
            Ok(())
        })
    }

    /// The player's name and the data.
    pub fn save(&self, subject: &Subject, slot: Slot) -> Result<Option<(String, Vec<u8>)>> {
        let Subject { game, mode, content } = subject;
        let latest = "SELECT player, data FROM saves WHERE (game, mode, content, slot) = (?, ?, ?, ?) ORDER BY id DESC";
        self.read("the saves", |database| {
            Ok(database
                .query_row(latest, params![game, mode, content, slot.name()], |row| row.try_into())
                .optional()?)
        })
    }

    /// Empties the slot if it holds this run.
    pub fn remove_save(&self, subject: &Subject, slot: Slot, run: u64) -> Result<()> {
        self.write("the game", |database| remove_sound_ones(database, subject, slot, Some(run)))
    }
}

fn remove_sound_ones(
    database: &Transaction,
    Subject { game, mode, content }: &Subject,
    slot: Slot,
    run: Option<u64>,
) -> Result<()> {
    let mut query = database.prepare(
        "SELECT id, data FROM saves WHERE (game, mode, content, slot) = (?1, ?2, ?3, ?4)
         AND (?5 IS NULL OR run = ?5)",
    )?;
    let rows = query
        .query_map(params![game, mode, content, slot.name(), run.map(u64::cast_signed)], |row| {
            row.try_into()
        })?;
    for (id, data) in rows.collect::<Result<Vec<(i64, Vec<u8>)>, _>>()? {
        if Seal::SAVE.check(&data).is_ok() {
            database.execute("DELETE FROM saves WHERE id = ?1", [id])?;
        }
    }
    Ok(())
}
