//! Reading the rows of all that a player can go back to: states, unfinished runs, memories and profiles.

use super::format::Envelope;
use super::{Marks, Reason, ScoreKey};
use anyhow::{Context, Result};
use rusqlite::{Connection, OptionalExtension, Row, params};
use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SaveKind {
    /// The player has asked for it.
    State,
    /// This is a run that was left before its end.
    Unfinished,
    Memory,
    Profile,
}

impl SaveKind {
    pub fn name(self) -> &'static str {
        ["state", "unfinished", "memory", "profile"][self as usize]
    }

    /// Returns the wrapping of such a row's data.
    pub fn envelope(self) -> Envelope {
        [Envelope::SAVE, Envelope::SAVE, Envelope::MEMORY, Envelope::PROFILE][self as usize]
    }
}

/// All of a row but its data.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveEntry {
    pub id: i64,
    pub kind: SaveKind,
    pub score_key: ScoreKey,
    /// The date is in RFC 3339 and UTC.
    pub date: String,
    pub score: Option<i64>,
    pub marks: Marks,
    pub ticks: u64,
    /// The player has pressed nothing in this run.
    pub is_idle: bool,
    /// It is the latest of its kind for its subject.
    pub is_current: bool,
    /// This says why a memory or a profile is no longer the current one.
    pub reason: Option<Reason>,
    /// An older memory has taken this one's place.
    pub(super) is_displaced: bool,
    pub session: u64,
    /// A state has the digest of the stored memory that it goes on from.
    pub memory_base: Option<u64>,
    pub serial: i64,
    pub(super) stored_bytes: u64,
}

impl SaveEntry {
    /// Returns the date in the user's time zone, as `strftime` would write it.
    pub fn local_date(&self, format: &str) -> String {
        crate::text::local_date(&self.date, format)
    }

    /// Returns whether it is the version that counts, or else why it is kept. A run is no version of another.
    pub fn note(&self) -> &'static str {
        match self.kind {
            SaveKind::Unfinished => "",
            _ if self.is_current => "current",
            _ => self.reason.unwrap_or(Reason::Play).description(),
        }
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let kinds = [SaveKind::State, SaveKind::Unfinished, SaveKind::Profile];
        let (kind, unsigned) = (row.get::<_, String>("kind")?, |name| row.get(name).map(i64::cast_unsigned));
        Ok(Self {
            id: row.get("id")?,
            kind: kinds.into_iter().find(|known| known.name() == kind).unwrap_or(SaveKind::Memory),
            score_key: ScoreKey {
                game: row.get("game")?,
                mode: row.get("mode")?,
                content: row.get("content")?,
                name: row.get("name")?,
            },
            date: row.get("date")?,
            score: row.get("score")?,
            marks: Marks(row.get("marks")?),
            ticks: unsigned("ticks")?,
            is_idle: row.get("idle")?,
            is_current: false,
            reason: row.get::<_, Option<String>>("reason")?.as_deref().and_then(Reason::named),
            is_displaced: row.get("is_displaced")?,
            session: unsigned("writer")?,
            memory_base: row.get::<_, Option<i64>>("digest")?.map(i64::cast_unsigned),
            serial: row.get("serial")?,
            stored_bytes: unsigned("stored_bytes")?,
        })
    }
}

/// Returns the rows that `filter` chooses, newest first.
pub(super) fn select(
    database: &Connection,
    filter: &'static str,
    values: &[&dyn rusqlite::ToSql],
) -> Result<Vec<SaveEntry>> {
    let mut query = database.prepare(&format!(
        "SELECT id, kind, game, mode, content, name, date, serial, score, marks, ticks, idle, digest, reason,
            displaced NOT NULL AS is_displaced, coalesce(session, 0) AS writer, length(data) AS stored_bytes
         FROM saves WHERE {filter} ORDER BY serial DESC"
    ))?;
    let mut entries = query.query_map(values, SaveEntry::from_row)?.collect::<Result<Vec<_>, _>>()?;
    let mut seen = HashSet::new();
    for entry in &mut entries {
        let ScoreKey { game, mode, content, .. } = entry.score_key.clone();
        entry.is_current = seen.insert((entry.kind, game, mode, content));
    }
    Ok(entries)
}

pub(super) fn of_kind(database: &Connection, score_key: &ScoreKey, kind: SaveKind) -> Result<Vec<SaveEntry>> {
    let values = params![score_key.game, score_key.content, kind.name(), score_key.mode];
    select(database, "(game, content, kind, mode) = (?, ?, ?, ?)", values)
}

pub(super) fn all(database: &Connection, game: Option<&str>) -> Result<Vec<SaveEntry>> {
    select(database, "?1 IS NULL OR game = ?1", params![game])
}

pub(super) fn data(database: &Connection, id: i64) -> Result<Vec<u8>> {
    let data = database.query_row("SELECT data FROM saves WHERE id = ?", [id], |row| row.get(0));
    data.optional()?.with_context(|| no_such_save(id))
}

pub(super) fn no_such_save(id: i64) -> String {
    format!("there is no save {id}; `arcade saves list` shows them")
}
