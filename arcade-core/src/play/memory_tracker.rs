//! Notices when play has changed what a game remembers, and knows which stored version that has grown from.

use super::Run;
use crate::platform::FileIdentity;
use crate::store::{Files, Memory, NewMemory, Reason};
use anyhow::Result;
use serde_bytes::ByteBuf;
use std::path::PathBuf;
use std::sync::Arc;

/// A memory of up to this size is copied often, so that a crash just after an in-game save does not cost it.
const COPIED_UP_TO_BYTES: usize = 256 << 10;
const COPIES_A_SECOND: f32 = 10.0;

pub struct MemoryTracker {
    /// This is the memory as it was last seen. Only a change from this is stored, so a load or a rewind alone
    /// never undoes a newer save.
    pub seen: Arc<Memory>,
    /// This is the digest of the stored version that `seen` goes on from.
    pub base: u64,
    /// Other games keep their saves in the same memory, since the run plays no file.
    pub is_shared: bool,
    /// This says what has happened since that version.
    cause: Reason,
    /// The game has gone to another time since `seen`.
    has_jumped: bool,
    /// This holds the game's bytes, if they have been copied since `seen`.
    copy: Option<ByteBuf>,
    /// This is the save folder's stamp when its files were last read.
    stamp: Option<Vec<(PathBuf, FileIdentity)>>,
}

impl MemoryTracker {
    /// Tracks a run from its start. Also returns what the game has adopted from elsewhere, if anything.
    pub fn begin(run: &mut Run) -> Result<(Self, Option<NewMemory>)> {
        let start = run.setup.run_inputs.memory.clone().unwrap_or_default();
        // A game need not give back the very bytes that it was given.
        let (seen, base) =
            (Memory { bytes: run.memory()?, files: start.files.clone() }.into(), start.digest());
        let adopted = run.has_adopted.then_some(NewMemory::whole(start, base, Reason::Import));
        Ok((Self::new(run, seen, base, Reason::Play), adopted))
    }

    /// Tracks a run that was saved with the memory `saved`, which went on from `base`.
    pub fn resume(run: &mut Run, saved: Option<Arc<Memory>>, base: Option<u64>) -> Result<Self> {
        let mut tracker = Self::new(run, saved.unwrap_or_default(), 0, Reason::Load);
        let now = tracker.observe(run)?;
        tracker.base = base.filter(|_| now.bytes == tracker.seen.bytes).unwrap_or_else(|| now.digest());
        tracker.seen = now.into();
        Ok(tracker)
    }

    /// Call once the game has gone to another time.
    pub fn note_jump(&mut self, cause: Reason) {
        (self.has_jumped, self.cause, self.copy) = (true, cause, None);
    }

    /// Call before each tick. Fails only if the game faults.
    pub fn follow(&mut self, run: &mut Run) -> Result<()> {
        self.catch_up(run)?;
        let is_due = run.ticks.is_multiple_of((run.info.tick_rate / COPIES_A_SECOND).ceil() as u64);
        if is_due && self.seen.bytes.len() <= COPIED_UP_TO_BYTES {
            self.copy = Some(run.memory()?);
        }
        Ok(())
    }

    /// What a jump has done to the memory is no change that the player has made.
    pub fn catch_up(&mut self, run: &mut Run) -> Result<()> {
        if std::mem::take(&mut self.has_jumped) {
            let now = self.observe(run)?;
            if now != *self.seen {
                (self.base, self.seen) = (now.digest(), now.into());
            }
        }
        Ok(())
    }

    /// Returns the new version, if play has made one. Fails only if the game faults.
    pub fn poll(&mut self, run: &mut Run) -> Result<Option<NewMemory>> {
        let now = match self.copy.take() {
            _ if self.has_jumped => return Ok(None),
            _ if !run.has_failed() => self.observe(run)?,
            Some(bytes) => Memory { bytes, files: self.seen.files.clone() },
            None => return Ok(None),
        };
        Ok(self.change_to(now))
    }

    /// Returns the new version, if the game has changed its files as it closed.
    pub fn closed_with(&mut self, files: Files) -> Option<NewMemory> {
        self.change_to(Memory { bytes: self.seen.bytes.clone(), files })
    }

    fn new(run: &Run, seen: Arc<Memory>, base: u64, cause: Reason) -> Self {
        let is_shared = run.info.opens_content() && run.setup.run_inputs.content.is_none();
        Self { seen, base, is_shared, cause, has_jumped: false, copy: None, stamp: None }
    }

    fn change_to(&mut self, now: Memory) -> Option<NewMemory> {
        if now == *self.seen {
            return None;
        }
        let base = std::mem::replace(&mut self.base, now.digest());
        let before = std::mem::replace(&mut self.seen, now.into());
        // An emulator may show a battery at its true size only later, and that is no new save.
        (self.base != base).then(|| NewMemory {
            memory: self.seen.clone(),
            base,
            cause: std::mem::replace(&mut self.cause, Reason::Play),
            before: self.is_shared.then_some(before),
        })
    }

    fn observe(&mut self, run: &mut Run) -> Result<Memory> {
        let (bytes, folder) = (run.memory()?, run.save_folder.as_ref());
        let stamp = folder.and_then(|folder| folder.stamp().ok());
        // Files that cannot be read now are tried again, and told of, when the game closes.
        let fresh = folder.filter(|_| stamp != self.stamp).and_then(|folder| folder.read().ok());
        let Some(mut files) = fresh else { return Ok(Memory { bytes, files: self.seen.files.clone() }) };
        self.stamp = stamp;
        // A game may open a file for writing long before it writes.
        for (name, data) in files.iter_mut().filter(|(_, data)| data.is_empty()) {
            *data = self.seen.files.get(name).cloned().unwrap_or_default();
        }
        Ok(Memory { bytes, files })
    }
}
