//! The owner of all that is stored for a run: its score and replay, its states, and the game's memory and profile.
//!
//! Every way to leave a run goes through it. It hands the store whole changes, and never waits for one.

use super::memory_tracker::MemoryTracker;
use super::profile_tracker::ProfileTracker;
use super::{Replay, RunConfig, Saved, Timeline};
use crate::plugin::SAVING_DEADLINE;
use crate::store::format::StoredReplay;
use crate::store::{Change, Marks, Memory, NewMemory, NewSave, NewScore, Progress, Reason, RunChange};
use crate::store::{Profile, SaveEntry, ScoreKey, SessionLock, Store, new_id};
use anyhow::{Context, Result, ensure};
use std::sync::Arc;

const MEMORY_SECONDS: f32 = 1.0;
/// With the time that writing takes, a change to the profile is stored within a second.
const PROFILE_SECONDS: f32 = 0.4;
/// With the time that writing takes, no more than five seconds are ever lost.
const AUTOSAVE_SECONDS: f32 = 3.0;
/// This is enough to do something else than what brought a fault about.
pub const BEFORE_FAULT_SECONDS: f32 = 2.0;

/// The rights say what a run may store.
#[derive(Clone, Copy, Default)]
pub struct WriteRights {
    pub score: bool,
    pub memory: bool,
    pub profile: bool,
    /// This covers its states, and the run itself to continue.
    pub states: bool,
    /// A script plays in the player's place, which its score is marked with.
    pub is_scripted: bool,
}

/// This describes the save that a run was taken up from.
pub struct Origin {
    pub memory: Option<Arc<Memory>>,
    pub memory_base: Option<u64>,
    /// This is the player's profile now, if the game has one. The save's own may be older, or somebody else's.
    pub profile: Option<Profile>,
    /// This holds the unfinished run that it goes on with, in the place of a new one.
    pub continues: Option<SaveEntry>,
}

/// Returns the name for the score table.
pub fn player_or_default(name: &str) -> &str {
    Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Player")
}

pub struct Recorder {
    pub rights: WriteRights,
    store: Store,
    /// The score is kept under this name.
    pub player: String,
    /// This holds what all its changes have in common.
    blank: Change,
    _lock: Option<SessionLock>,
    memory: Option<MemoryTracker>,
    profile: Option<ProfileTracker>,
    /// This holds the ticks at which it last looked at the memory, and last kept the run.
    polled_at: u64,
    kept_at: u64,
    /// This is the run as it was left. It is stored again with the files that the game writes as it closes.
    left_as: Option<NewSave>,
    has_drafted_a_score: bool,
    has_ended: bool,
}

impl Recorder {
    /// With no `origin`, the run must be at its start. Fails only if the game faults.
    pub fn new(
        timeline: &mut Timeline,
        store: &Store,
        rights: WriteRights,
        player: &str,
        origin: Option<Origin>,
    ) -> Result<Self> {
        timeline.replay.marks = timeline.replay.marks.with_if(rights.is_scripted, Marks::INPUT);
        let run = &mut timeline.run;
        let rights = if run.setup.demo { WriteRights::default() } else { rights };
        let score_key = RunConfig::default().with_setup(&run.setup).score_key(&run.info, &run.mode.id);
        let continues =
            origin.as_ref().and_then(|origin| origin.continues.as_ref()).filter(|_| rights.states);
        let (session, continues) = (new_id(), continues.map(|run| (run.id, run.serial)));
        let profile = match &origin {
            _ if !rights.profile => None,
            Some(origin) => origin.profile.clone().map(|latest| ProfileTracker::new(latest, Reason::Load)),
            None => {
                run.setup.run_inputs.profile.clone().map(|first| ProfileTracker::new(first, Reason::Play))
            }
        };
        let (memory, adopted) = match origin {
            _ if !(rights.memory && run.info.remembers()) => (None, None),
            Some(origin) => (Some(MemoryTracker::resume(run, origin.memory, origin.memory_base)?), None),
            None => MemoryTracker::begin(run).map(|(tracker, adopted)| (Some(tracker), adopted))?,
        };
        let recorder = Self {
            rights,
            store: store.clone(),
            player: player_or_default(player).to_owned(),
            blank: Change { score_key, session, ..Change::default() },
            _lock: rights.states.then(|| SessionLock::take(store.folders(), session)).flatten(),
            memory,
            profile,
            polled_at: run.ticks,
            kept_at: run.ticks,
            left_as: None,
            has_drafted_a_score: false,
            has_ended: false,
        };
        store.submit(Change { continues, memory: adopted, ..recorder.blank.clone() });
        recorder.claim_save_folder(timeline);
        Ok(recorder)
    }

    pub fn session(&self) -> u64 {
        self.blank.session
    }

    pub fn score_key(&self) -> &ScoreKey {
        &self.blank.score_key
    }

    /// Returns whether the stored memory may have changed through the play of another game.
    pub fn shares_memory(&self) -> bool {
        self.memory.as_ref().is_some_and(|memory| memory.is_shared)
    }

    /// Returns the digest of the stored memory that the game's goes on from.
    pub fn memory_base(&self) -> Option<u64> {
        self.memory.as_ref().map(|memory| memory.base)
    }

    /// Returns whether the game is over, has failed or has been left.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Call before each tick. Fails only if the game faults.
    pub fn follow(&mut self, timeline: &mut Timeline) -> Result<()> {
        self.memory.iter_mut().try_for_each(|memory| memory.follow(&mut timeline.run))?;
        let seconds = if self.has_profile_changed(timeline) { PROFILE_SECONDS } else { AUTOSAVE_SECONDS };
        let is_due = |since: u64, seconds| timeline.run.ticks.abs_diff(since) >= timeline.ticks_in(seconds);
        let is_autosave_due = is_due(self.kept_at, seconds);
        if is_autosave_due || is_due(self.polled_at, MEMORY_SECONDS) {
            let memory = self.poll(timeline)?;
            if is_autosave_due || memory.is_some() {
                self.autosave(timeline, memory);
            }
        }
        if let Some(profile) = &mut self.profile {
            // A script is to play the same way whatever another arcade does meanwhile.
            if self.rights.states {
                profile.refresh(&timeline.run, &self.store, &self.blank.score_key);
            }
            profile.bring_up_to_date(&mut timeline.run);
        }
        Ok(())
    }

    /// Stores any change to the profile now, for when no tick may follow soon. Fails only if the game faults.
    pub fn keep_profile(&mut self, timeline: &mut Timeline) -> Result<()> {
        if !self.has_profile_changed(timeline) {
            return Ok(());
        }
        let memory = self.poll(timeline);
        self.autosave(timeline, memory.as_ref().ok().cloned().flatten());
        memory.map(drop)
    }

    /// Call when play stands still, and nothing else would be stored for a while. Fails only if the game faults.
    pub fn pause(&mut self, timeline: &mut Timeline) -> Result<()> {
        self.profile.iter_mut().for_each(ProfileTracker::pause);
        self.keep_profile(timeline)?;
        if !self.has_ended && timeline.run.ticks != self.kept_at {
            let memory = self.poll(timeline)?;
            self.autosave(timeline, memory);
        }
        Ok(())
    }

    /// Stores a state, unless the game has none to give. Fails only if the game faults.
    pub fn save_state(&mut self, timeline: &mut Timeline) -> Result<bool> {
        self.memory.iter_mut().try_for_each(|memory| memory.catch_up(&mut timeline.run))?;
        let Some(saved) = timeline.save()? else { return Ok(false) };
        let memory = self.poll(timeline)?;
        let (state, run) = (Some(self.new_save(&saved, false)), self.unfinished(Some(saved)));
        self.submit(timeline, Change { state, run, memory, ..self.blank.clone() });
        Ok(true)
    }

    /// Takes back so many ticks, also after the end. Fails only if the game faults.
    pub fn rewind(&mut self, timeline: &mut Timeline, ticks: u64) -> Result<()> {
        self.keep_profile(timeline)?;
        // What the game has saved in the last moment is a version too.
        if let Some(memory) = self.poll(timeline)? {
            self.autosave(timeline, Some(memory));
        }
        self.memory.iter_mut().for_each(|memory| memory.note_jump(Reason::Rewind));
        self.profile.iter_mut().for_each(|profile| profile.note_jump(Reason::Rewind));
        (self.has_ended, self.left_as) = (false, None);
        timeline.rewind(ticks)
    }

    /// Call when the run has gone on in another build of its game. Fails if its profile cannot be read.
    pub fn carry_over(&mut self, timeline: &Timeline) -> Result<()> {
        self.memory.iter_mut().for_each(|memory| memory.note_jump(Reason::Load));
        self.has_ended = false;
        self.claim_save_folder(timeline);
        // The new build may be the first to have a profile, or have none.
        match &mut self.profile {
            _ if !(self.rights.profile && timeline.run.info.has_profile()) => self.profile = None,
            Some(profile) => profile.note_jump(Reason::Load),
            None => {
                self.profile = Some(ProfileTracker::new(self.store.profile(self.score_key())?, Reason::Load))
            }
        }
        Ok(())
    }

    /// Stores the run as it has ended, or as it is left. Returns its replay, unless that was done before.
    pub fn end(&mut self, timeline: &mut Timeline) -> Option<Replay> {
        if std::mem::replace(&mut self.has_ended, true) {
            return None;
        }
        // A game that faults now loses only what it had not handed over yet.
        let _ = self.memory.iter_mut().try_for_each(|memory| memory.catch_up(&mut timeline.run));
        let memory = self.poll(timeline).ok().flatten();
        let (run, progress) = match timeline.run.is_over() {
            true => (self.rights.states.then_some(RunChange::Finish), Progress::Finished),
            false => {
                let now = self.rights.states.then(|| timeline.save().ok().flatten()).flatten();
                // Going on from before a fault is a rewind, whether it happens now or another day.
                let earlier = || {
                    let mut saved = timeline.save_as_of(timeline.ticks_in(BEFORE_FAULT_SECONDS))?;
                    saved.replay.marks.add(Marks::ASSISTED);
                    saved.replay.score = saved.snapshot.score;
                    Some(saved).filter(|saved| saved.replay.end > 0)
                };
                (self.unfinished(now.or_else(earlier)), Progress::Left)
            }
        };
        self.left_as = if let Some(RunChange::Keep(save)) = &run { Some(save.clone()) } else { None };
        let replay = timeline.finished_replay();
        let score = self.score(&replay, progress);
        self.submit(timeline, Change { run, score, memory, ..self.blank.clone() });
        Some(replay)
    }

    /// Closes the game after [`Recorder::end`], and stores the files that it writes then. An error is a loss.
    pub fn close(&mut self, timeline: &mut Timeline) -> Result<()> {
        if !(self.rights.memory && timeline.run.info.opens_content()) {
            return Ok(());
        }
        let had_failed = timeline.run.has_failed();
        let (Some(folder), Some(tracker)) = (timeline.run.close(SAVING_DEADLINE), &mut self.memory) else {
            return Ok(());
        };
        let title = self.blank.score_key.title();
        if !folder.is_closed() {
            // Half a file must not take the place of a whole one. A fault has been told already.
            let has_files = !folder.stamp().is_ok_and(|files| files.is_empty());
            ensure!(
                had_failed || !has_files,
                "{title} did not finish writing its save files, so the earlier ones stay"
            );
            return Ok(());
        }
        let files = match folder.read() {
            Ok(files) => files,
            fault => {
                return fault.map(drop).context(format!(
                    "the save files of {title} are left in {}",
                    folder.abandon().display()
                ));
            }
        };
        if let Some(memory) = tracker.closed_with(files) {
            let run = self.left_as.take().map(|mut left| {
                Arc::make_mut(&mut left.save).memory = Some(memory.memory.clone());
                RunChange::Keep(NewSave { memory_base: self.memory_base(), ..left })
            });
            self.store.submit(Change { run, memory: Some(memory), ..self.blank.clone() });
        }
        // Until then the folder is what a kill would be recovered from.
        self.store.after_flush(move || drop(folder));
        Ok(())
    }

    /// A memory is always stored with the run, so that Continue is never behind the battery.
    fn autosave(&mut self, timeline: &mut Timeline, memory: Option<NewMemory>) {
        self.kept_at = timeline.run.ticks;
        let run = self.unfinished(self.rights.states.then(|| timeline.save_as_of(0)).flatten());
        let score =
            self.rights.score.then(|| self.score(&timeline.replay_so_far(), Progress::Playing)).flatten();
        self.submit(timeline, Change { run, score, memory, ..self.blank.clone() });
    }

    /// The profile's changes go with the run, so that Continue neither makes them again nor lacks them.
    fn submit(&mut self, timeline: &mut Timeline, change: Change) {
        let profile = self.profile.as_mut().and_then(|profile| profile.take_changes(&mut timeline.run));
        self.store.submit(Change { profile, ..change });
    }

    fn has_profile_changed(&mut self, timeline: &mut Timeline) -> bool {
        self.profile.as_mut().is_some_and(|profile| profile.collect(&mut timeline.run))
    }

    fn poll(&mut self, timeline: &mut Timeline) -> Result<Option<NewMemory>> {
        self.polled_at = timeline.run.ticks;
        self.memory.as_mut().map_or(Ok(None), |memory| memory.poll(&mut timeline.run))
    }

    /// A run that has not begun is kept only if it was one before, and has been rewound to its start.
    fn unfinished(&self, saved: Option<Saved>) -> Option<RunChange> {
        let has_begun = |saved: &Saved| saved.replay.end > 0 || saved.replay.marks.has(Marks::ASSISTED);
        saved
            .filter(|saved| self.rights.states && has_begun(saved))
            .map(|saved| RunChange::Keep(self.new_save(&saved, true)))
    }

    fn new_save(&self, saved: &Saved, is_unfinished: bool) -> NewSave {
        let mut save = saved.to_stored();
        (save.memory, save.is_unfinished) =
            (self.memory.as_ref().map(|memory| memory.seen.clone()), is_unfinished);
        NewSave { save: save.into(), is_idle: saved.replay.inputs.is_idle(), memory_base: self.memory_base() }
    }

    fn score(&mut self, replay: &Replay, progress: Progress) -> Option<NewScore> {
        let score = if self.rights.score { replay.score } else { 0 };
        // A zero still has to withdraw a draft, or to fetch the table at the end.
        let matters =
            score != 0 || self.has_drafted_a_score || self.rights.score && progress == Progress::Finished;
        self.has_drafted_a_score = score != 0;
        matters.then(|| NewScore {
            replay: StoredReplay { score, ..replay.to_stored() },
            player: self.player.clone(),
            progress,
        })
    }

    fn claim_save_folder(&self, timeline: &Timeline) {
        if let Some((folder, base)) = timeline.run.save_folder.as_ref().zip(self.memory_base()) {
            // Without the claim, only a kill loses the files that the game writes last.
            let _ = folder.claim(&self.blank.score_key, self.blank.session, base);
        }
    }
}
