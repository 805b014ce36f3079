//! The versions of a game's memory. A new one goes beside the old, which is then kept for a reason.

use super::saves::{NEXT_SERIAL, NOW};
use super::{Memory, Reason, SaveKind, ScoreKey, retention, save_entry};
use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, Transaction, params};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
pub struct NewMemory {
    pub memory: Arc<Memory>,
    /// This is the digest of the version that it has grown from.
    pub base: u64,
    /// This says what has happened to the game since that version.
    pub cause: Reason,
    /// Where several games share a memory, as emulators with no file do, this is what the run had before. Only what
    /// differs from it is stored, so that no run takes another's save back.
    pub before: Option<Arc<Memory>>,
}

impl NewMemory {
    /// Returns a memory that replaces all of the one before it.
    pub fn whole(memory: Arc<Memory>, base: u64, cause: Reason) -> Self {
        Self { memory, base, cause, before: None }
    }
}

/// The version that counts now.
pub(super) struct Current {
    pub id: i64,
    pub digest: u64,
    pub session: u64,
    size: usize,
}

pub(super) fn current(database: &Connection, score_key: &ScoreKey) -> Result<Option<Current>> {
    let query = "SELECT id, digest, session, size FROM saves
        WHERE (game, content, kind, mode) = (?1, ?2, 'memory', '') ORDER BY serial DESC";
    let row: Option<(i64, i64, i64, u32)> = database
        .query_row(query, [&score_key.game, &score_key.of_memory().content], |row| row.try_into())
        .optional()?;
    Ok(row.map(|(id, digest, session, size)| Current {
        id,
        digest: digest.cast_unsigned(),
        session: session.cast_unsigned(),
        size: size as usize,
    }))
}

/// Makes `new` the current version. Returns the id of the one before, if `new` has not grown from that.
pub(super) fn put(
    database: &Transaction,
    score_key: &ScoreKey,
    session: u64,
    new: &NewMemory,
    bytes: &[u8],
) -> Result<Option<i64>> {
    if let Some((before, old)) = new.before.as_ref().zip(current(database, score_key)?)
        && old.digest != new.base
        && let Ok(stored) = Memory::from_bytes(&save_entry::data(database, old.id)?)
    {
        let (merged, is_clean) = stored.merged(before, &new.memory);
        let merged = NewMemory::whole(merged.into(), if is_clean { old.digest } else { new.base }, new.cause);
        return put(database, score_key, session, &merged, &merged.memory.to_bytes()?);
    }
    let (score_key, digest, size) = (score_key.of_memory(), new.memory.digest(), new.memory.size());
    let mut displaced = None;
    if let Some(old) = current(database, &score_key)? {
        if old.digest == digest {
            return Ok(None);
        }
        let is_chosen = matches!(new.cause, Reason::Import | Reason::Restore | Reason::Copy);
        displaced = (old.digest != new.base && !is_chosen).then_some(old.id);
        let reason = match new.cause {
            Reason::Play if displaced.is_some() => Reason::Conflict,
            Reason::Play if old.size != size => Reason::Size,
            Reason::Play if old.session != session => Reason::NewRun,
            cause => cause,
        };
        let supersede =
            format!("UPDATE saves SET reason = ?2, displaced = iif(?3, {NOW}, NULL) WHERE id = ?1");
        database.execute(&supersede, params![old.id, reason.name(), displaced.is_some()])?;
        if is_chosen {
            // The player has said which version they want, so no other is offered back.
            let settle =
                "UPDATE saves SET displaced = '' WHERE (game, content) = (?1, ?2) AND displaced NOT NULL";
            database.execute(settle, [&score_key.game, &score_key.content])?;
        }
    }
    let ScoreKey { game, content, name, .. } = &score_key;
    database.execute(
        &format!(
            "INSERT INTO saves (kind, game, mode, content, name, date, serial, session, digest, size, data)
             VALUES ('memory', ?, '', ?, ?, {NOW}, {NEXT_SERIAL}, ?, ?, ?, ?)"
        ),
        params![game, content, name, session.cast_signed(), digest.cast_signed(), size as i64, bytes],
    )?;
    retention::prune(database, &score_key, SaveKind::Memory)?;
    Ok(displaced)
}
