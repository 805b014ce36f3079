//! The database's tables, as the steps that have led to them.

use super::format::{StoredSave, read_replay, read_save, v1};
use super::memories::{self, NewMemory};
use super::reason::Reason;
use super::scores::{self, NewScore, Progress};
use super::{Marks, SaveKind, ScoreKey};
use anyhow::Result;
use rusqlite::{Transaction, params};
use std::sync::Arc;

/// Each takes the file from the version before it to its own. Only ever append.
pub const MIGRATIONS: [fn(&Transaction) -> Result<()>; 3] = [create_schema_1, migrate_to_2, migrate_to_3];

fn create_schema_1(database: &Transaction) -> Result<()> {
    Ok(database.execute_batch(
        "CREATE TABLE scores (
            id INTEGER PRIMARY KEY,
            run INTEGER NOT NULL UNIQUE,
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            player TEXT NOT NULL,
            score INTEGER NOT NULL,
            date TEXT NOT NULL,
            assisted INTEGER NOT NULL,
            replay BLOB
        ) STRICT;
        CREATE INDEX best_first ON scores (game, mode, score DESC);
        CREATE TABLE saves (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            slot TEXT NOT NULL,
            run INTEGER NOT NULL,
            player TEXT NOT NULL,
            data BLOB NOT NULL
        ) STRICT;",
    )?)
}

fn migrate_to_2(database: &Transaction) -> Result<()> {
    Ok(database.execute_batch(
        "ALTER TABLE scores ADD COLUMN content TEXT NOT NULL DEFAULT '';
        ALTER TABLE saves ADD COLUMN content TEXT NOT NULL DEFAULT '';
        CREATE TABLE memories (
            game TEXT NOT NULL,
            content TEXT NOT NULL,
            data BLOB NOT NULL,
            PRIMARY KEY (game, content)
        ) STRICT;",
    )?)
}

/// `content` was a file's name, a slash and its digest, and becomes two columns. With AUTOINCREMENT no
/// id is used twice, so one that a user has noted never comes to mean another row.
fn migrate_to_3(database: &Transaction) -> Result<()> {
    database.execute_batch(
        "ALTER TABLE scores RENAME TO old_scores;
        ALTER TABLE saves RENAME TO old_saves;
        DROP INDEX best_first;
        CREATE TABLE scores (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            content TEXT NOT NULL,
            name TEXT NOT NULL,
            player TEXT NOT NULL,
            score INTEGER NOT NULL,
            date TEXT NOT NULL,
            marks INTEGER NOT NULL,
            run INTEGER NOT NULL,
            finished INTEGER NOT NULL,
            session INTEGER, -- While the score is a draft, the session that may still withdraw it.
            replay BLOB
        ) STRICT;
        CREATE INDEX best_first ON scores (game, mode, content, score DESC);
        CREATE INDEX scores_by_run ON scores (run);
        CREATE TABLE saves (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            content TEXT NOT NULL,
            name TEXT NOT NULL,
            date TEXT NOT NULL,
            serial INTEGER NOT NULL, -- It rises with each write, whatever the clock says.
            session INTEGER, -- The session that wrote it.
            score INTEGER,
            marks INTEGER NOT NULL DEFAULT 0,
            ticks INTEGER NOT NULL DEFAULT 0,
            idle INTEGER NOT NULL DEFAULT 0, -- The player has pressed nothing in this run.
            digest INTEGER, -- Of a memory; for a state, of the stored memory that it goes on from.
            size INTEGER, -- Of a memory, unpacked.
            reason TEXT, -- Why a memory is no longer the current one.
            displaced TEXT, -- When a memory that was older took this one's place; empty once the player has chosen.
            data BLOB NOT NULL
        ) STRICT;
        CREATE INDEX latest_first ON saves (game, content, kind, mode, serial DESC);
        CREATE INDEX saves_by_serial ON saves (serial);

        INSERT INTO scores (id, game, mode, content, name, player, score, date, marks, run, finished, replay)
        SELECT id, game, mode, substr(content, instr(content, '/') + 1), rtrim(substr(content, 1, instr(content, '/')), '/'),
            player, score, date, assisted, run, run NOT IN (SELECT run FROM old_saves WHERE slot = 'unfinished'), replay
        FROM old_scores;
        INSERT INTO saves (id, kind, game, mode, content, name, date, serial, data)
        SELECT id, iif(slot = 'quick', 'state', slot), game, mode, substr(content, instr(content, '/') + 1),
            rtrim(substr(content, 1, instr(content, '/')), '/'), strftime('%Y-%m-%dT%H:%M:%SZ'), id, data
        FROM old_saves;",
    )?;
    mark_scores_with_options(database)?;
    describe_saves(database)?;
    move_memories(database)?;
    Ok(database.execute_batch("DROP TABLE old_scores; DROP TABLE old_saves; DROP TABLE memories;")?)
}

fn mark_scores_with_options(database: &Transaction) -> Result<()> {
    let mut query = database.prepare("SELECT id, replay FROM old_scores WHERE replay NOT NULL")?;
    for row in query.query_map([], |row| row.try_into())? {
        let (id, bytes): (i64, Vec<u8>) = row?;
        if read_replay(&bytes).is_ok_and(|replay| !replay.options.is_empty()) {
            database.execute(
                "UPDATE scores SET marks = marks | ?2 WHERE id = ?1",
                params![id, Marks::OPTIONS.0],
            )?;
        }
    }
    Ok(())
}

/// A save that is damaged stays as it is.
fn describe_saves(database: &Transaction) -> Result<()> {
    let mut query = database.prepare("SELECT id, mode, content, slot, player, data FROM old_saves")?;
    for row in query.query_map([], |row| row.try_into())? {
        let (id, mode, content, slot, player, bytes): (i64, String, String, String, String, Vec<u8>) = row?;
        let Ok(StoredSave { replay, .. }) = read_save(&bytes) else { continue };
        let describe = "UPDATE saves SET score = ?2, ticks = ?3, marks = ?4 WHERE id = ?1";
        database.execute(describe, params![id, replay.score, replay.end.cast_signed(), replay.marks.0])?;
        // After a kill, the unfinished run was the only trace of its score.
        let is_there = "SELECT count(*) FROM old_scores WHERE run = ?1 AND score >= ?2";
        let is_there: bool =
            database.query_row(is_there, [replay.id.cast_signed(), replay.score], |row| row.get(0))?;
        if slot == SaveKind::Unfinished.name() && !is_there {
            let score_key = ScoreKey { mode, ..score_key_of(replay.game.clone(), &content) };
            let bytes = replay.options.is_empty().then(|| replay.to_bytes()).transpose()?;
            let score = NewScore { replay, player, progress: Progress::Left };
            scores::put(database, &score_key, 0, &score, bytes.as_deref())?;
        }
    }
    Ok(())
}

/// Copies of one file had a memory each. The last that was written becomes the current one.
fn move_memories(database: &Transaction) -> Result<()> {
    let mut query = database.prepare("SELECT game, content, data FROM memories ORDER BY rowid")?;
    for row in query.query_map([], |row| row.try_into())? {
        let (game, content, bytes): (String, String, Vec<u8>) = row?;
        let memory = Arc::new(v1::memory(&game, bytes.into()));
        let (bytes, new) = (memory.to_bytes()?, NewMemory::whole(memory, 0, Reason::Copy));
        memories::put(database, &score_key_of(game, &content), 0, &new, &bytes)?;
    }
    Ok(())
}

fn score_key_of(game: String, content: &str) -> ScoreKey {
    let (name, digest) = content.split_once('/').unwrap_or_default();
    ScoreKey { game, mode: String::new(), content: digest.into(), name: name.into() }
}
