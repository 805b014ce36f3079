//! A game's lasting progress: named values, which no load or rewind takes back.

use crate::bounded;
use anyhow::{Result, ensure};
use arcade_api::abi::{MAX_PROFILE_BYTES, MAX_PROFILE_NAME_BYTES, MAX_PROFILE_VALUES};
use serde::{Deserialize, Deserializer, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The writes of several arcades may add up to more than one game is allowed, but never to this many values.
const MAX_MERGED_VALUES: usize = 16 * MAX_PROFILE_VALUES;

pub type ProfileValue = Arc<ByteBuf>;
type Values = BTreeMap<String, ProfileValue>;

/// No value is empty. Copies share their values, so each snapshot can have one.
///
/// Replays and saves hold this as it is, so a change here is a new format.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Profile(Arc<Values>);

/// New values by their names. An empty one stands for none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProfileChanges(
    #[serde(deserialize_with = "bounded::map::<MAX_MERGED_VALUES, _, _, _>")] pub Values,
);

impl ProfileChanges {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let ProfileChanges(mut values) = Deserialize::deserialize(from)?;
        values.retain(|_, value| !value.is_empty());
        Ok(Self(values.into()))
    }
}

impl Profile {
    /// Returns no bytes for a value that is not there.
    pub fn get(&self, name: &str) -> &[u8] {
        self.0.get(name).map_or(&[], |value| value)
    }

    pub fn value(&self, name: &str) -> ProfileValue {
        self.0.get(name).cloned().unwrap_or_default()
    }

    /// Returns the bytes of its names and values.
    pub fn size(&self) -> usize {
        self.0.iter().map(|(name, value)| name.len() + value.len()).sum()
    }

    pub fn apply(&mut self, changes: &ProfileChanges) {
        for (name, value) in &changes.0 {
            match value.is_empty() {
                true => Arc::make_mut(&mut self.0).remove(name),
                false => Arc::make_mut(&mut self.0).insert(name.clone(), value.clone()),
            };
        }
    }

    /// Applies what a game has written, and fails if that takes the profile past a limit, or further past it.
    pub fn apply_written(&mut self, changes: &ProfileChanges) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        changes.0.iter().try_for_each(|(name, value)| Self::check_value(name, value.len()))?;
        let (count, size) = (self.0.len().max(MAX_PROFILE_VALUES), self.size().max(MAX_PROFILE_BYTES));
        self.apply(changes);
        ensure!(self.0.len() <= count, "its profile is over the limit of {MAX_PROFILE_VALUES} values");
        ensure!(self.size() <= size, too_large());
        Ok(())
    }

    /// Applies what has come from outside a run. It fails only for a replay that no arcade has written.
    pub fn apply_arrived(&mut self, changes: &ProfileChanges) -> Result<()> {
        self.apply(changes);
        ensure!(self.0.len() <= MAX_MERGED_VALUES, "its profile has too many values");
        Ok(())
    }

    pub fn check_value(name: &str, size: usize) -> Result<()> {
        ensure!(
            (1..=MAX_PROFILE_NAME_BYTES).contains(&name.len()),
            "a name in its profile has {} bytes; it must have from 1 to {MAX_PROFILE_NAME_BYTES}",
            name.len()
        );
        ensure!(size <= MAX_PROFILE_BYTES, too_large());
        Ok(())
    }

    /// Returns what would turn this profile into `goal`.
    pub fn changes_to(&self, goal: &Self) -> ProfileChanges {
        let mut changes = ProfileChanges::default();
        if !Arc::ptr_eq(&self.0, &goal.0) {
            let differing =
                self.0.keys().chain(goal.0.keys()).filter(|name| self.0.get(*name) != goal.0.get(*name));
            changes.0.extend(differing.map(|name| (name.clone(), goal.value(name))));
        }
        changes
    }
}

fn too_large() -> String {
    format!("its profile is over the limit of {} KiB", MAX_PROFILE_BYTES >> 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(values: impl IntoIterator<Item = (usize, usize)>) -> ProfileChanges {
        let value = |(name, size): (usize, usize)| (format!("{name:04}"), Arc::new(vec![7; size].into()));
        ProfileChanges(values.into_iter().map(value).collect())
    }

    #[test]
    fn the_limits_are_exact_and_a_profile_that_a_merge_has_taken_past_them_can_still_be_changed() {
        let written =
            |profile: &Profile, new| profile.clone().apply_written(&new).map_err(|error| error.to_string());
        let (empty, mut full) = (Profile::default(), Profile::default());
        assert_eq!(written(&empty, changes([(0, MAX_PROFILE_BYTES - 4)])), Ok(()));
        assert_eq!(written(&empty, changes([(0, MAX_PROFILE_BYTES - 3)])), Err(too_large()));
        assert_eq!(written(&empty, changes((0..1024).map(|name| (name, 1)))), Ok(()));
        assert!(
            written(&empty, changes((0..1025).map(|name| (name, 1)))).unwrap_err().contains("1024 values")
        );

        full.apply(&changes((0..2000).map(|name| (name, 200))));
        assert_eq!(written(&full, changes([(0, 0), (1, 150), (2000, 250)])), Ok(()));
        assert_eq!(written(&full, changes([(1, 201)])), Err(too_large()));
    }
}
