//! The profile as a run sees it. It goes back in time with the run, unlike the one that is stored.

use crate::plugin::{ProfileReport, showable};
use crate::store::{Profile, ProfileChanges, ProfileValue};
use anyhow::Result;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct RunProfile {
    pub now: Profile,
    /// These changes from outside the run take effect before the next tick. They are a part of its input.
    pub arrived: ProfileChanges,
    /// The game has made these changes in the last tick.
    pub written: ProfileChanges,
    /// This holds each value that the game could not read, and its reason.
    pub unreadable: BTreeMap<String, (ProfileValue, String)>,
    /// The player has yet to be told these.
    pub warnings: Vec<String>,
}

impl RunProfile {
    pub fn new(first: Option<Profile>) -> Self {
        Self { now: first.unwrap_or_default(), ..Self::default() }
    }

    /// Returns the changes that the game is to be given.
    pub fn begin_tick(&mut self) -> Result<ProfileChanges> {
        self.written = ProfileChanges::default();
        self.now.apply_arrived(&self.arrived)?;
        Ok(std::mem::take(&mut self.arrived))
    }

    /// Fails if the game has broken a limit, which its worker may not have minded.
    pub fn follow(&mut self, ProfileReport { written, unreadable }: ProfileReport) -> Result<()> {
        for (name, reason) in unreadable {
            let value = self.now.value(&name);
            if !value.is_empty() && self.unreadable.len() < ProfileReport::MAX_UNREADABLE {
                self.unreadable.insert(name, (value, showable(&reason)));
            }
        }
        self.now.apply_written(&written).map(|()| self.written = written)
    }
}
