//! Stores what a game remembers, whenever play has changed it.

use super::Run;
use super::provisions::memory_key;
use crate::store::Database;
use anyhow::{Error, Result};
use arcade_api::abi::GameFlags;
use std::thread::JoinHandle;

pub struct Keeper {
    database: Database,
    /// As it was stored, or as play found it: loading an old state must not undo a newer save.
    known: Option<Vec<u8>>,
    writing: Option<JoinHandle<Result<()>>>,
    /// The last write failed, so it is tried again.
    is_owed: bool,
    trouble: Option<Error>,
}

impl Keeper {
    pub fn new(database: Database) -> Self {
        Self { database, known: None, writing: None, is_owed: false, trouble: None }
    }

    /// Call before each tick. It holds no tick up, and an error is the game's.
    pub fn follow(&mut self, run: &mut Run) -> Result<()> {
        if !run.info.flags.has(GameFlags::REMEMBERS) || run.setup.demo {
            return Ok(());
        }
        let is_due = run.ticks.is_multiple_of(run.info.tick_rate as u64);
        if self.known.is_none() {
            self.known = Some(run.memory()?);
        } else if is_due && self.writing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.begin_writing(run)?;
        }
        Ok(())
    }

    /// Why writing has begun to fail. It gives its answer once.
    pub fn take_trouble(&mut self) -> Option<Error> {
        self.trouble.take()
    }

    /// Returns once all is stored. Of a game that has failed, that is what it last gave.
    pub fn finish(&mut self, run: &mut Run) -> Result<()> {
        let asked = self.begin_writing(run);
        self.wait().and(asked)
    }

    fn begin_writing(&mut self, run: &mut Run) -> Result<()> {
        let was_owed = self.is_owed;
        self.trouble = self.wait().err().filter(|_| !was_owed);
        let Some(known) = &mut self.known else { return Ok(()) };
        let now = if run.has_failed() { known.clone() } else { run.memory()? };
        if now != *known || self.is_owed {
            known.clone_from(&now);
            let (game, content) = (run.info.id.clone(), memory_key(&run.setup.provisions));
            let database = self.database.clone();
            self.writing = Some(std::thread::spawn(move || database.put_memory(&game, &content, &now)));
        }
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        let Some(Ok(written)) = self.writing.take().map(JoinHandle::join) else { return Ok(()) };
        self.is_owed = written.is_err();
        written
    }
}
