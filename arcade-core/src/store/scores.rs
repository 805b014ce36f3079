//! The score table, in the user's SQLite file.

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, TransactionBehavior, params};
use serde::Serialize;
use std::path::PathBuf;

/// Each takes the file from the version before it to its own. Only ever append.
const MIGRATIONS: [&str; 1] = ["
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        mode TEXT NOT NULL,
        player TEXT NOT NULL,
        score INTEGER NOT NULL,
        date TEXT NOT NULL
    ) STRICT;
    CREATE INDEX best_first ON scores (game, mode, score DESC);
"];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    pub game: String,
    pub mode: String,
    pub player: String,
    pub score: i64,
    /// RFC 3339, in UTC.
    pub date: String,
}

impl Score {
    /// The day in the user's time zone.
    pub fn day(&self) -> String {
        let local = |moment: jiff::Timestamp| {
            moment.to_zoned_datetime(jiff::tz::TimeZone::system()).date().to_string()
        };
        self.date.parse().map_or_else(|_| self.date.clone(), local)
    }
}

/// The file is open only during a call, so several arcades can share it.
pub struct Scores {
    pub path: PathBuf,
}

impl Scores {
    /// Records a score and returns its rank in its mode, from 1. Among equals the earlier is better.
    pub fn add(&self, game: &str, mode: &str, player: &str, score: i64) -> Result<usize> {
        let add = || {
            std::fs::create_dir_all(self.path.parent().context("it has no folder")?)?;
            let database = self.open()?;
            database.execute(
                "INSERT INTO scores (game, mode, player, score, date)
                 VALUES (?1, ?2, ?3, ?4, strftime('%Y-%m-%dT%H:%M:%SZ'))",
                params![game, mode, player, score],
            )?;
            let as_good = "SELECT count(*) FROM scores WHERE game = ?1 AND mode = ?2 AND score >= ?3";
            anyhow::Ok(
                database.query_row(as_good, params![game, mode, score], |row| row.get::<_, u32>(0))? as usize
            )
        };
        add().with_context(|| format!("cannot save the score in {}", self.path.display()))
    }

    /// The best `limit` of one mode.
    pub fn best(&self, game: &str, mode: &str, limit: u32) -> Result<Vec<Score>> {
        self.select(
            "WHERE game = ?1 AND mode = ?2 ORDER BY score DESC, id LIMIT ?3",
            params![game, mode, limit],
        )
    }

    /// Every score of one game or of all, best first.
    pub fn all(&self, game: Option<&str>) -> Result<Vec<Score>> {
        self.select("WHERE ?1 IS NULL OR game = ?1 ORDER BY score DESC, id", params![game])
    }

    fn select(&self, clauses: &'static str, values: &[&dyn rusqlite::ToSql]) -> Result<Vec<Score>> {
        let select = || {
            if !self.path.try_exists()? {
                return Ok(Vec::new());
            }
            let database = self.open()?;
            let mut query =
                database.prepare(&format!("SELECT game, mode, player, score, date FROM scores {clauses}"))?;
            let rows = query.query_map(values, |row| {
                Ok(Score {
                    game: row.get(0)?,
                    mode: row.get(1)?,
                    player: row.get(2)?,
                    score: row.get(3)?,
                    date: row.get(4)?,
                })
            })?;
            anyhow::Ok(rows.collect::<Result<_, _>>()?)
        };
        select().with_context(|| format!("cannot read the scores in {}", self.path.display()))
    }

    fn open(&self) -> Result<Connection> {
        let mut database = Connection::open(&self.path)?;
        if version(&database)? < MIGRATIONS.len() {
            let migration = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // Asked again under the lock, as another arcade may have been quicker.
            for step in &MIGRATIONS[version(&migration)?..] {
                migration.execute_batch(step)?;
            }
            migration.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
            migration.commit()?;
        }
        Ok(database)
    }
}

fn version(database: &Connection) -> Result<usize> {
    let version = database.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
    ensure!(version <= MIGRATIONS.len(), "it is from a newer arcade (format {version}); upgrade this one");
    Ok(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_rank_within_their_mode_and_names_stay_text() {
        let dir = tempfile::tempdir().unwrap();
        let scores = Scores { path: dir.path().join("new/arcade.db") };
        assert_eq!(scores.all(None).unwrap(), []);
        let sly = "'); DROP TABLE scores; --";
        let runs =
            [("wrap", "Ada", 90), ("classic", "Ada", 50), ("classic", sly, 70), ("classic", "Zoé", 50)];
        assert_eq!(
            runs.map(|(mode, player, score)| scores.add("snake", mode, player, score).unwrap()),
            [1, 1, 1, 3]
        );
        let players: Vec<_> =
            scores.best("snake", "classic", 5).unwrap().into_iter().map(|row| row.player).collect();
        assert_eq!(players, [sly, "Ada", "Zoé"]);
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_left_alone() {
        let dir = tempfile::tempdir().unwrap();
        let (damaged, newer) = (dir.path().join("damaged.db"), dir.path().join("newer.db"));
        std::fs::write(&damaged, "this is not a database, whatever its name says").unwrap();
        Connection::open(&newer).unwrap().pragma_update(None, "user_version", 99).unwrap();
        for (path, cause) in [(damaged, "not a database"), (newer, "newer arcade")] {
            let before = std::fs::read(&path).unwrap();
            let fault =
                format!("{:#}", Scores { path: path.clone() }.add("snake", "classic", "Ada", 1).unwrap_err());
            assert!(fault.contains(cause) && fault.contains(path.to_str().unwrap()), "{fault}");
            assert_eq!(std::fs::read(&path).unwrap(), before);
        }
    }
}
