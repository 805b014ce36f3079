//! Writing the rows of states and unfinished runs.

use super::format::StoredSave;
use super::{SaveKind, ScoreKey, retention, save_entry};
use anyhow::Result;
use rusqlite::{Connection, Transaction, params};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(super) const NOW: &str = "strftime('%Y-%m-%dT%H:%M:%SZ')";
pub(super) const NEXT_SERIAL: &str = "(SELECT coalesce(max(serial), 0) + 1 FROM saves)";

#[derive(Clone, Serialize, Deserialize)]
pub struct NewSave {
    pub save: Arc<StoredSave>,
    pub is_idle: bool,
    pub memory_base: Option<u64>,
}

/// Adds a state. An unfinished run goes on in the row that its session has, so that its id stays.
pub(super) fn put(
    database: &Transaction,
    score_key: &ScoreKey,
    session: u64,
    new: &NewSave,
    bytes: &[u8],
) -> Result<i64> {
    let kind = if new.save.is_unfinished { SaveKind::Unfinished } else { SaveKind::State };
    let own = own_run(database, score_key, session)?.filter(|_| kind == SaveKind::Unfinished);
    let (ScoreKey { game, mode, content, name }, replay) = (score_key, &new.save.replay);
    let (session, ticks, base) =
        (session.cast_signed(), replay.end.cast_signed(), new.memory_base.map(u64::cast_signed));
    let score = Some(replay.score).filter(|_| !replay.appendix.has_no_score);
    database.execute(
        &format!(
            "REPLACE INTO saves (id, kind, game, mode, content, name, date, serial, session, score, marks, ticks, idle, digest, data)
             VALUES (?, ?, ?, ?, ?, ?, {NOW}, {NEXT_SERIAL}, ?, ?, ?, ?, ?, ?, ?)"
        ),
        params![own, kind.name(), game, mode, content, name, session, score, replay.marks.0, ticks, new.is_idle, base, bytes],
    )?;
    let id = database.last_insert_rowid();
    retention::prune(database, score_key, kind)?;
    Ok(id)
}

/// Gives an unfinished run to `session`, unless another arcade has gone on with it since it was read.
pub(super) fn take_over(database: &Transaction, (id, serial): (i64, i64), session: u64) -> Result<()> {
    let take = "UPDATE saves SET session = ?1 WHERE (id, serial) = (?2, ?3)";
    Ok(database.execute(take, [session.cast_signed(), id, serial]).map(drop)?)
}

/// Removes the session's unfinished run, which has come to its end.
pub(super) fn finish(database: &Transaction, score_key: &ScoreKey, session: u64) -> Result<()> {
    Ok(database
        .execute("DELETE FROM saves WHERE id = ?", [own_run(database, score_key, session)?])
        .map(drop)?)
}

fn own_run(database: &Connection, score_key: &ScoreKey, session: u64) -> Result<Option<i64>> {
    let runs = save_entry::of_kind(database, score_key, SaveKind::Unfinished)?;
    Ok(runs.iter().find(|entry| entry.session == session).map(|entry| entry.id))
}
