//! The user's SQLite file. It is open only during a call, so several arcades can share it.

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, Transaction, TransactionBehavior};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

/// Each takes the file from the version before it to its own. Only ever append.
const MIGRATIONS: [&str; 2] = [
    "
    CREATE TABLE scores (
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
    ) STRICT;
",
    "
    ALTER TABLE scores ADD COLUMN content TEXT NOT NULL DEFAULT '';
    ALTER TABLE saves ADD COLUMN content TEXT NOT NULL DEFAULT '';
    CREATE TABLE memories (
        game TEXT NOT NULL,
        content TEXT NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (game, content)
    ) STRICT;
",
];

#[derive(Clone)]
pub struct Database {
    pub path: PathBuf,
    found_sound: Arc<OnceLock<()>>,
}

impl Database {
    pub fn at(path: PathBuf) -> Self {
        Self { path, found_sound: Arc::default() }
    }

    /// A file that is missing or empty holds nothing, and is not made. `what` is for the error.
    pub(super) fn read<T: Default>(
        &self,
        what: &str,
        query: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        let read = || {
            if !self.path.try_exists()? {
                return Ok(T::default());
            }
            let database = Connection::open(&self.path)?;
            match version(&database)? {
                0 => Ok(T::default()),
                older if older < MIGRATIONS.len() => self.transact(|database| query(database)),
                _ => query(&database),
            }
        };
        read().with_context(|| format!("cannot read {what} in {}", self.path.display()))
    }

    /// All of `change` happens, or none of it.
    pub(super) fn write<T>(&self, what: &str, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.transact(change).with_context(|| format!("cannot save {what} in {}", self.path.display()))
    }

    fn transact<T>(&self, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        std::fs::create_dir_all(self.path.parent().context("it has no folder")?)?;
        let mut database = Connection::open(&self.path)?;
        let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let version = version(&transaction)?;
        // Writing to a damaged file may destroy what could still be rescued from it.
        if self.found_sound.get().is_none() {
            let verdict: String = transaction.pragma_query_value(None, "quick_check", |row| row.get(0))?;
            ensure!(verdict == "ok", "it is damaged; move it away to start a new one");
            self.found_sound.get_or_init(|| ());
        }
        for (step, reached) in MIGRATIONS.iter().zip(1_u32..).skip(version) {
            transaction.execute_batch(step)?;
            transaction.pragma_update(None, "user_version", reached)?;
        }
        let result = change(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }
}

fn version(database: &Connection) -> Result<usize> {
    let both = "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version";
    let (version, tables): (u32, u32) = database.query_row(both, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
    ensure!(
        version as usize <= MIGRATIONS.len(),
        "it is from a newer arcade (format {version}); upgrade this one"
    );
    ensure!(version > 0 || tables == 0, "it is another program's database");
    Ok(version as usize)
}
