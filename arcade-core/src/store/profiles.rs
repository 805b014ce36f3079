//! The versions of a game's profile. A new one is the current one with some values changed, and goes beside it.

use super::format::Envelope;
use super::saves::{NEXT_SERIAL, NOW};
use super::{Database, Profile, ProfileChanges, Reason, SaveKind, ScoreKey, retention, save_entry};
use anyhow::{Context, Result};
use rusqlite::{Connection, OptionalExtension, Transaction, params};
use serde::{Deserialize, Serialize};

/// The values that play has changed. No others are stored, so no arcade takes another's back.
#[derive(Clone, Serialize, Deserialize)]
pub struct NewProfile {
    pub changes: ProfileChanges,
    /// This holds what the run had under the same names before.
    pub before: ProfileChanges,
    /// This says what has happened to the game since its last change.
    pub cause: Reason,
}

impl NewProfile {
    /// Adds the changes that have followed.
    pub fn extend(&mut self, later: &Self) {
        self.changes.0.extend(later.changes.0.clone());
        for (name, value) in &later.before.0 {
            self.before.0.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }

    /// Returns whether it replaces a value that the run has never seen.
    fn conflicts_with(&self, stored: &Profile) -> bool {
        let is_known = |name: &str, known: &ProfileChanges| {
            known.0.get(name).is_some_and(|value| value.as_slice() == stored.get(name))
        };
        self.changes.0.keys().any(|name| !is_known(name, &self.before) && !is_known(name, &self.changes))
    }
}

/// A profile as a row or an exported file holds it.
#[derive(Serialize, Deserialize)]
pub struct StoredProfile {
    pub game: String,
    pub profile: Profile,
}

impl StoredProfile {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Envelope::PROFILE.open(bytes)?.read()
    }
}

pub struct ProfileTable<'a>(pub &'a Database);

impl ProfileTable<'_> {
    /// Returns the current version, which is empty if there is none.
    pub fn current(&self, score_key: &ScoreKey) -> Result<Profile> {
        self.0.read("the profile", |database| {
            current(database, score_key)?.map_or_else(|| Ok(Profile::default()), |current| current.profile)
        })
    }

    /// Makes a profile that the user has chosen the current one as a whole, and returns its id.
    pub fn choose(&self, score_key: &ScoreKey, profile: Profile, cause: Reason) -> Result<i64> {
        self.0.write("the profile", |database| match current(database, score_key)? {
            Some(old) if old.profile.as_ref().is_ok_and(|old| *old == profile) => Ok(old.id),
            old => supersede(database, score_key, 0, profile, old.map(|old| (old.id, cause))),
        })
    }
}

/// The version that counts now.
struct Current {
    id: i64,
    session: u64,
    profile: Result<Profile>,
}

fn current(database: &Connection, score_key: &ScoreKey) -> Result<Option<Current>> {
    let query = "SELECT id, session FROM saves
        WHERE (game, content, kind, mode) = (?1, ?2, 'profile', '') ORDER BY serial DESC";
    let key = [&score_key.game, &score_key.of_memory().content];
    let row: Option<(i64, i64)> = database.query_row(query, key, |row| row.try_into()).optional()?;
    let Some((id, session)) = row else { return Ok(None) };
    let stored = StoredProfile::from_bytes(&save_entry::data(database, id)?);
    let profile = stored.map(|stored| stored.profile).with_context(|| format!("save {id}"));
    Ok(Some(Current { id, session: session.cast_unsigned(), profile }))
}

pub(super) fn put(
    database: &Transaction,
    score_key: &ScoreKey,
    session: u64,
    new: &NewProfile,
) -> Result<()> {
    let old = current(database, score_key)?;
    // A version that is damaged stays in its row, and must not hold up all that follows.
    let stored = old.as_ref().and_then(|old| old.profile.as_ref().ok()).cloned().unwrap_or_default();
    let mut profile = stored.clone();
    profile.apply(&new.changes);
    let reason = |old: &Current| match new.cause {
        Reason::Unreadable => Reason::Unreadable,
        _ if new.conflicts_with(&stored) => Reason::Conflict,
        Reason::Play if old.session != session => Reason::NewRun,
        cause => cause,
    };
    if profile != stored {
        supersede(database, score_key, session, profile, old.map(|old| (old.id, reason(&old))))?;
    }
    Ok(())
}

/// `old` is the id of the current version, and the reason why it is replaced. Returns the new one's id.
fn supersede(
    database: &Transaction,
    score_key: &ScoreKey,
    session: u64,
    profile: Profile,
    old: Option<(i64, Reason)>,
) -> Result<i64> {
    if let Some((id, reason)) = old {
        database.execute("UPDATE saves SET reason = ?2 WHERE id = ?1", params![id, reason.name()])?;
    }
    let score_key = score_key.of_memory();
    let ScoreKey { game, content, name, .. } = &score_key;
    let bytes = Envelope::PROFILE.close(&StoredProfile { game: game.clone(), profile })?;
    database.execute(
        &format!(
            "INSERT INTO saves (kind, game, mode, content, name, date, serial, session, data)
             VALUES ('profile', ?, '', ?, ?, {NOW}, {NEXT_SERIAL}, ?, ?)"
        ),
        params![game, content, name, session.cast_signed(), bytes],
    )?;
    let id = database.last_insert_rowid();
    retention::prune(database, &score_key, SaveKind::Profile).map(|()| id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;

    #[test]
    fn two_arcades_merge_by_name_and_a_value_that_one_never_saw_is_kept_as_a_conflict() {
        let folder = tempfile::tempdir().unwrap();
        let (database, key) = (Database::at(folder.path().join("db")), ScoreKey::default());
        let value =
            |name: &str, text: &str| ProfileChanges([(name.into(), Arc::new(Vec::from(text).into()))].into());
        for (session, name, before, after) in
            [(1, "a", "", "5"), (2, "b", "", "1"), (2, "a", "", "3"), (1, "a", "5", "3")]
        {
            let new =
                NewProfile { changes: value(name, after), before: value(name, before), cause: Reason::Play };
            database.write("it", |database| put(database, &key, session, &new)).unwrap();
        }
        let now = ProfileTable(&database).current(&key).unwrap();
        assert_eq!([now.get("a"), now.get("b")], [b"3", b"1"]);
        let versions = database.read("it", |database| save_entry::all(database, None)).unwrap();
        let reasons: Vec<_> = versions.iter().map(|version| version.reason).collect();
        assert_eq!(reasons, [None, Some(Reason::Conflict), Some(Reason::NewRun)]);
    }
}
