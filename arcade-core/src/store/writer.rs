//! Writes changes on a thread, in order, and tries again for as long as the database refuses them.

use super::change::Packed;
use super::database::is_busy;
use super::{Change, Database, Folders, Memory, MemoryTable, NewSave, Receipt, SaveFolder, ScoreKey, spool};
use super::{Profile, ProfileTable};
use anyhow::{Error, Result};
use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A writer that waits for the lock keeps readers out, so it soon lets go and comes back.
const LOCK_TIMEOUT: Duration = Duration::from_millis(20);
/// The pause between two tries grows with the time that they have failed for.
const RETRY_DELAYS: (Duration, Duration) = (Duration::from_millis(10), Duration::from_secs(1));
/// After failing for so long, the writer is not waited for.
const SLOW_AFTER: Duration = Duration::from_millis(500);
/// A lock that is held for so long is not just another arcade's, and the player is told.
const STUCK_AFTER: Duration = Duration::from_secs(2);
/// This is the longest that anything waits for the writer's lock, even quitting.
const FINAL_TIMEOUT: Duration = Duration::from_secs(5);
/// A read waits the first of these for a lock, and the second once waiting has been seen not to help.
const READ_TIMEOUTS: (Duration, Duration) = (Duration::from_secs(3), Duration::from_millis(100));

pub enum StoreEvent {
    Stored(Box<Receipt>),
    /// Writing has failed, and will be tried again.
    Delayed(String),
    Lost(String),
}

/// The database as a running arcade uses it. Clones share one queue.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    database: Database,
    folders: Folders,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// A thread runs for as long as there is a change here. It is writing the first.
    queue: VecDeque<Arc<Change>>,
    /// These are called once all that was before them is stored, or once the writer is stuck.
    waiting: Vec<Box<dyn FnOnce() + Send>>,
    events: Vec<StoreEvent>,
    failing_since: Option<Instant>,
    has_told: bool,
    last_read_was_refused: bool,
    /// This is the profile that was read last, with the changes that have been submitted since.
    last_profile: Option<(ScoreKey, Profile)>,
    /// It is set when the arcade quits.
    give_up_at: Option<Instant>,
}

impl State {
    fn is_slow(&self) -> bool {
        self.has_told || self.failing_since.is_some_and(|since| since.elapsed() >= SLOW_AFTER)
    }

    /// Keeps the queue short while nothing can be written. The first `fixed` changes stay as they are.
    fn merge_from(&mut self, fixed: usize) {
        for next in self.queue.split_off(fixed.min(self.queue.len())) {
            let last = self.queue.back().filter(|_| self.queue.len() > fixed);
            match last.and_then(|last| last.merged_with(&next)) {
                Some(merged) => *self.queue.back_mut().expect("it was just read") = merged.into(),
                None => self.queue.push_back(next),
            }
        }
    }
}

impl Store {
    /// It begins with what earlier arcades could not store.
    pub fn new(folders: &Folders) -> Self {
        let (database, (state, changed)) = (Database::at(folders.database()), Default::default());
        let store = Self(Shared { database, folders: folders.clone(), state, changed }.into());
        spool::take_all(folders).into_iter().for_each(|change| store.submit(change));
        store
    }

    pub fn folders(&self) -> &Folders {
        &self.0.folders
    }

    /// Returns at once.
    pub fn submit(&self, change: Change) {
        if change.is_empty() {
            return;
        }
        let mut state = self.lock();
        if state.queue.is_empty() {
            let store = self.clone();
            std::thread::spawn(move || store.write_all());
        } else if !change.is_routine() {
            // The player expects an answer, even if it is the same trouble again.
            state.has_told = false;
            self.0.changed.notify_all();
        }
        state.last_profile.iter_mut().for_each(|(key, profile)| change.apply_to_profile(key, profile));
        state.queue.push_back(change.into());
        state.merge_from(1);
    }

    /// Calls `then` once all that has been submitted is stored, or has been found to be held up.
    pub fn after_flush(&self, then: impl FnOnce() + Send + 'static) {
        let mut state = self.lock();
        if state.queue.is_empty() { then() } else { state.waiting.push(Box::new(then)) }
    }

    /// Waits until all is stored, but not for a writer that is held up.
    pub fn flush(&self) {
        self.flush_within(FINAL_TIMEOUT);
    }

    pub fn flush_within(&self, timeout: Duration) {
        let is_working = |state: &mut State| !state.queue.is_empty() && !state.is_slow();
        drop(self.0.changed.wait_timeout_while(self.lock(), timeout, is_working));
    }

    /// Returns whether an event is likely to come in a moment.
    pub fn is_working(&self) -> bool {
        let state = self.lock();
        !state.events.is_empty() || !state.queue.is_empty() && !state.has_told
    }

    pub fn take_events(&self) -> Vec<StoreEvent> {
        std::mem::take(&mut self.lock().events)
    }

    /// Uses the database directly, after what has been submitted. It may wait, so it is not for use in a tick.
    pub fn with<T>(&self, task: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        self.flush();
        let is_futile = Some(self.lock()).is_some_and(|state| state.is_slow() || state.last_read_was_refused);
        let result =
            task(&self.0.database.with_timeout(if is_futile { READ_TIMEOUTS.1 } else { READ_TIMEOUTS.0 }));
        self.lock().last_read_was_refused = result.as_ref().is_err_and(is_busy);
        result
    }

    /// Returns the current memory, also if it is still waiting to be written.
    pub fn memory(&self, score_key: &ScoreKey) -> Result<Arc<Memory>> {
        let is_wanted = |other: ScoreKey| other.is_same_as(&score_key.of_memory());
        let waiting =
            self.latest(|change| change.memory.clone().filter(|_| is_wanted(change.score_key.of_memory())));
        let stored = |database: &Database| {
            SaveFolder::recover_all(&self.0.folders, database)?;
            MemoryTable(database).current(score_key).map(Arc::new)
        };
        waiting.map_or_else(|| self.with(stored), |new| Ok(new.memory))
    }

    /// Returns the current profile, with the changes that are still waiting to be written. While another program
    /// holds the database, the one that was read last will do, so that a run can still be loaded or restarted.
    pub fn profile(&self, score_key: &ScoreKey) -> Result<Profile> {
        let mut waiting = VecDeque::new();
        let stored = self.with(|database| {
            // A change that is written during the read is in this copy of the queue, if it is not in the result.
            waiting = self.lock().queue.clone();
            ProfileTable(database).current(score_key)
        });
        let (mut state, key) = (self.lock(), score_key.of_memory());
        let mut profile = match (stored, &state.last_profile) {
            (Err(error), Some((last, profile))) if is_busy(&error) && last.is_same_as(&key) => {
                return Ok(profile.clone());
            }
            (stored, _) => stored?,
        };
        waiting.iter().chain(&state.queue).for_each(|change| change.apply_to_profile(&key, &mut profile));
        state.last_profile = Some((key, profile.clone()));
        Ok(profile)
    }

    /// Returns the latest state that the player has saved, if it is still waiting to be written.
    pub fn waiting_state(&self, score_key: &ScoreKey) -> Option<NewSave> {
        self.latest(|change| change.state.clone().filter(|_| change.score_key.is_same_as(score_key)))
    }

    /// Waits until each change is stored or given up. Returns the warnings and the losses that nobody has taken.
    pub fn finish(&self) -> (Vec<String>, Vec<String>) {
        let mut state = self.lock();
        state.give_up_at = Some(Instant::now() + FINAL_TIMEOUT);
        self.0.changed.notify_all();
        drop(self.0.changed.wait_while(state, |state| !state.queue.is_empty()));
        let (mut warnings, mut losses) = (Vec::new(), Vec::new());
        for events in self.take_events() {
            match events {
                StoreEvent::Stored(receipt) => warnings.extend(receipt.displacement()),
                StoreEvent::Lost(loss) => {
                    // A cause that several losses share is told once, after them all.
                    losses.retain(|known| *known != loss);
                    losses.push(loss);
                }
                StoreEvent::Delayed(_) => {}
            }
        }
        (warnings, losses)
    }

    fn latest<T>(&self, part: impl Fn(&Change) -> Option<T>) -> Option<T> {
        self.lock().queue.iter().rev().find_map(|change| part(change))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_all(&self) {
        let database = self.0.database.with_timeout(LOCK_TIMEOUT);
        let mut last_packed: Option<(Arc<Change>, Packed)> = None;
        let mut state = self.lock();
        while let Some(change) = state.queue.front().cloned() {
            let give_up_at = state.give_up_at;
            drop(state);
            let mut events = Vec::new();
            last_packed.take_if(|(packed, _)| !Arc::ptr_eq(packed, &change));
            let (_, packed) = last_packed.get_or_insert_with(|| {
                let (packed, faults) = change.pack();
                let lost = |fault| {
                    StoreEvent::Lost(format!("{} was not saved: {fault:#}", change.score_key.title()))
                };
                events.extend(faults.iter().map(lost));
                (change.clone(), packed)
            });
            let delay = match change.write_to(&database, packed) {
                Ok(receipt) => {
                    change.source.iter().for_each(|file| file.remove());
                    events.push(StoreEvent::Stored(receipt.into()));
                    None
                }
                // It is in the spool already.
                Err(_) if give_up_at.is_some() && change.source.is_some() => None,
                Err(error) if give_up_at.is_some_and(|end| !is_busy(&error) || Instant::now() >= end) => {
                    events.extend(
                        self.give_up(&database, &change, packed, &error).into_iter().map(StoreEvent::Lost),
                    );
                    None
                }
                Err(error) => Some(error),
            };
            state = self.lock();
            state.events.append(&mut events);
            state = match delay {
                Some(error) => self.pause(state, &error),
                None => self.go_on(state),
            };
            state.merge_from(0);
        }
    }

    fn go_on<'a>(&self, mut state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        state.queue.pop_front();
        (state.failing_since, state.has_told) = (None, false);
        if state.queue.iter().all(|change| change.is_routine()) {
            state.waiting.drain(..).for_each(|then| then());
        }
        self.0.changed.notify_all();
        state
    }

    fn pause<'a>(&self, mut state: MutexGuard<'a, State>, error: &Error) -> MutexGuard<'a, State> {
        let failing_for = state.failing_since.get_or_insert_with(Instant::now).elapsed();
        if !is_busy(error) || failing_for >= STUCK_AFTER {
            state.waiting.drain(..).for_each(|then| then());
            if !std::mem::replace(&mut state.has_told, true) {
                state.events.push(StoreEvent::Delayed(match is_busy(error) {
                    true => {
                        "Another program is using arcade.db. Your game is saved once it lets go.".to_owned()
                    }
                    false => format!("{error:#}"),
                }));
            }
        }
        self.0.changed.notify_all();
        let pause = (failing_for / 10).clamp(RETRY_DELAYS.0, RETRY_DELAYS.1);
        self.0.changed.wait_timeout(state, pause).unwrap_or_else(PoisonError::into_inner).0
    }

    /// Saves what can still be saved of `change`. Returns what is not in the database, and then why.
    fn give_up(
        &self,
        database: &Database,
        change: &Change,
        packed: &mut Packed,
        error: &Error,
    ) -> Vec<String> {
        if spool::put(&self.0.folders, change).is_ok() {
            let advice = format!(
                "that has been set aside in {}, for the next arcade to store",
                self.0.folders.spool().display()
            );
            return change.not_kept().chain([format!("{error:#}"), advice]).collect();
        }
        // A disk that is too full for a state may have room for a score.
        (packed.run, packed.state) = (None, None);
        let lost = match change.write_to(database, packed) {
            Ok(_) => Change { score: None, memory: None, profile: None, ..change.clone() },
            Err(_) => change.clone(),
        };
        lost.not_kept().chain([format!("{error:#}")]).collect()
    }
}
