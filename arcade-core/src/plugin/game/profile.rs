//! A game's profile on the game's own side, where reading it costs no round trip.

use super::messages::ProfileReport;
use crate::plugin::info::showable;
use crate::store::{Profile, ProfileChanges, ProfileValue};
use anyhow::{Error, Result, anyhow, ensure};
use std::collections::BTreeMap;
use std::sync::Arc;

const UNDECLARED: &str = "it uses a profile, and does not declare one with `with_profile` or HAS_PROFILE";

#[derive(Default)]
pub struct ProfileClient {
    /// This is `None` for a game that declares no profile.
    profile: Option<Profile>,
    is_ticking: bool,
    /// This is the profile from before the first change in this call.
    before: Option<Profile>,
    unreadable: Vec<(String, String)>,
    /// These values have been reported as unreadable, so that a game may read them in every tick.
    reported: BTreeMap<String, ProfileValue>,
    /// The entries cannot fail, so the first mistake waits here until the game returns.
    fault: Option<Error>,
}

impl ProfileClient {
    pub fn new(profile: Option<Profile>) -> Self {
        Self { profile, ..Self::default() }
    }

    pub fn go_back_to(&mut self, earlier: Profile) {
        self.profile = self.profile.as_ref().map(|_| earlier);
    }

    pub fn begin_tick(&mut self, arrived: &ProfileChanges) {
        self.profile.iter_mut().for_each(|profile| profile.apply(arrived));
        self.is_ticking = true;
    }

    /// Returns what the game has done in this call. Fails if that was against the contract.
    pub fn end_call(&mut self) -> Result<ProfileReport> {
        self.is_ticking = false;
        let written =
            self.before.take().zip(self.profile.as_ref()).map(|(before, now)| before.changes_to(now));
        let report = ProfileReport {
            written: written.unwrap_or_default(),
            unreadable: std::mem::take(&mut self.unreadable),
        };
        self.fault.take().map_or(Ok(report), Err)
    }

    pub fn get(&mut self, name: &str) -> &[u8] {
        if self.profile.is_none() {
            self.fault.get_or_insert_with(|| anyhow!(UNDECLARED));
        }
        self.profile.as_ref().map_or(&[], |profile| profile.get(name))
    }

    /// `read` gives the value, and is called only once its `size` is known to be sane.
    pub fn set<'a>(&mut self, name: &str, size: usize, read: impl FnOnce() -> &'a [u8]) {
        if self.fault.is_none() {
            self.fault = Profile::check_value(name, size).and_then(|()| self.write(name, read())).err();
        }
    }

    fn write(&mut self, name: &str, value: &[u8]) -> Result<()> {
        let profile = self.profile.as_mut().ok_or_else(|| anyhow!(UNDECLARED))?;
        ensure!(self.is_ticking, "it sets a value of its profile as it starts; only a tick may");
        if profile.get(name) == value {
            return Ok(());
        }
        self.before.get_or_insert_with(|| profile.clone());
        profile.apply_written(&ProfileChanges([(name.to_owned(), Arc::new(value.to_vec().into()))].into()))
    }

    pub fn note_unreadable(&mut self, name: &str, reason: &str) {
        let Some(profile) = self.profile.as_ref().filter(|profile| !profile.get(name).is_empty()) else {
            return;
        };
        let value = profile.value(name);
        if self.reported.get(name) != Some(&value) && self.unreadable.len() < ProfileReport::MAX_UNREADABLE {
            self.reported.insert(name.to_owned(), value);
            self.unreadable.push((name.to_owned(), showable(reason)));
        }
    }
}
