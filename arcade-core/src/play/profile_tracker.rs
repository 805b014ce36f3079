//! Keeps the player's own profile, which only live play and other arcades change, and brings a run up to it.

use super::Run;
use crate::plugin::{ProfileReport, showable};
use crate::store::{NewProfile, Profile, ProfileChanges, Reason, ScoreKey, Store};
use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

/// The stored profile is read again this often, since another arcade or a command may have changed it.
const REFRESH_SECONDS: f32 = 1.0;
/// A read that has not met a lock is over by then.
const READ_TIMEOUT: Duration = Duration::from_millis(50);
/// A type that has changed may be that of many values, and the player is told of this many.
const MAX_WARNINGS: usize = 3;

pub struct ProfileTracker {
    latest: Profile,
    /// The store has not been given these changes yet.
    unsent: Option<NewProfile>,
    /// This says what has happened since the last change.
    cause: Reason,
    /// This names the values that the game could not read, each with whether it has been replaced since.
    unreadable: BTreeMap<String, bool>,
    /// This is `None` if the next refresh should come at once.
    refreshed_at: Option<u64>,
    reading: Option<Receiver<Profile>>,
    /// Changes have been sent since the read began, so its result may lack them.
    is_read_outdated: bool,
}

impl ProfileTracker {
    pub fn new(latest: Profile, cause: Reason) -> Self {
        let (unsent, unreadable, refreshed_at, reading, is_read_outdated) = Default::default();
        Self { latest, unsent, cause, unreadable, refreshed_at, reading, is_read_outdated }
    }

    /// Takes in what the game has done in its last tick. Returns whether anything waits to be stored.
    pub fn collect(&mut self, run: &mut Run) -> bool {
        for (name, (value, reason)) in std::mem::take(&mut run.profile.unreadable) {
            // A run that is continued is created with the profile of long ago.
            let is_news = self.latest.get(&name) == value.as_slice() && !self.unreadable.contains_key(&name);
            if !is_news || self.unreadable.len() >= ProfileReport::MAX_UNREADABLE {
                continue;
            }
            self.unreadable.insert(name.clone(), false);
            if self.unreadable.len() <= MAX_WARNINGS {
                let (game, name) = (&run.info.name, showable(&name));
                run.profile.warnings.push(format!(
                    "{game} cannot read \"{name}\" in its profile, which stays among its saves: {reason}"
                ));
            }
        }
        let changes = std::mem::take(&mut run.profile.written);
        if !changes.is_empty() {
            let before = changes.0.keys().map(|name| (name.clone(), self.latest.value(name))).collect();
            self.latest.apply(&changes);
            let cause = std::mem::replace(&mut self.cause, Reason::Play);
            let new = NewProfile { changes, before: ProfileChanges(before), cause };
            match &mut self.unsent {
                Some(unsent) => unsent.extend(&new),
                None => self.unsent = Some(new),
            }
        }
        self.unsent.is_some()
    }

    /// Call before each tick, after [`ProfileTracker::collect`].
    pub fn bring_up_to_date(&mut self, run: &mut Run) {
        run.profile.arrived = run.profile.now.changes_to(&self.latest);
        if run.profile.arrived.is_empty() {
            // Profiles that share their values are compared at no cost.
            self.latest = run.profile.now.clone();
        }
    }

    /// Returns the changes to store, if there are any.
    pub fn take_changes(&mut self, run: &mut Run) -> Option<NewProfile> {
        self.collect(run);
        let mut new = self.unsent.take()?;
        for name in new.changes.0.keys() {
            // A name counts once, or a game that cannot read its own values would push the version out.
            if let Some(is_replaced @ false) = self.unreadable.get_mut(name) {
                (*is_replaced, new.cause) = (true, Reason::Unreadable);
            }
        }
        self.is_read_outdated = true;
        Some(new)
    }

    /// Call once the game has gone to another time.
    pub fn note_jump(&mut self, cause: Reason) {
        self.cause = cause;
    }

    /// Takes in the stored profile, which a thread reads from time to time. It never waits.
    pub fn refresh(&mut self, run: &Run, store: &Store, score_key: &ScoreKey) {
        match self.reading.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(stored)) if !self.is_read_outdated => {
                self.latest = stored;
                self.unsent.iter().for_each(|unsent| self.latest.apply(&unsent.changes));
            }
            _ => {}
        }
        self.reading = None;
        let is_due = |since: u64| run.ticks.abs_diff(since) as f32 >= REFRESH_SECONDS * run.info.tick_rate;
        if self.refreshed_at.is_none_or(is_due) {
            let ((sender, receiver), store, score_key) = (channel(), store.clone(), score_key.clone());
            // A read that fails is tried again at the next refresh.
            std::thread::spawn(move || store.profile(&score_key).map(|stored| sender.send(stored)).is_ok());
            (self.reading, self.is_read_outdated, self.refreshed_at) =
                (Some(receiver), false, Some(run.ticks));
        }
    }

    /// The process may be stopped next, and in the middle of a read it would keep other arcades from writing.
    pub fn pause(&mut self) {
        self.reading.take().into_iter().for_each(|reading| drop(reading.recv_timeout(READ_TIMEOUT)));
        self.refreshed_at = None;
    }
}
