//! What belongs together of one run, and is written in one transaction.

use super::format::{Appendix, Envelope};
use super::spool_file::SpoolFile;
use super::{
    Database, NewMemory, NewProfile, NewSave, NewScore, Profile, Progress, Ranking, Reason, ScoreKey,
};
use super::{memories, profiles, saves, scores};
use anyhow::{Error, Result};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The spool holds this as it is, so a change to it or to its parts is a new format.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Change {
    pub score_key: ScoreKey,
    /// The session tells one sitting at a run from every other, in this arcade or another.
    pub session: u64,
    /// This is the id and the serial of the unfinished run that the session takes over.
    pub continues: Option<(i64, i64)>,
    pub run: Option<RunChange>,
    /// This is a state that the player has asked for.
    pub state: Option<NewSave>,
    pub score: Option<NewScore>,
    pub memory: Option<NewMemory>,
    /// The spool holds this after the rest, with the appendices.
    #[serde(skip)]
    pub profile: Option<NewProfile>,
    /// It is there if an earlier arcade has made the change.
    #[serde(skip)]
    pub source: Option<Arc<SpoolFile>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum RunChange {
    Keep(NewSave),
    /// It is over, so there is nothing to continue.
    Finish,
}

/// The store answers each change with a receipt.
#[derive(Default)]
pub struct Receipt {
    pub session: u64,
    pub score_key: ScoreKey,
    pub has_state: bool,
    /// It is there if the run is finished.
    pub ranking: Option<Ranking>,
    /// This is the newer memory whose place this one has taken.
    pub displaced: Option<i64>,
}

impl Receipt {
    /// Returns, for the command line, how to get a displaced memory back.
    pub(super) fn displacement(&self) -> Option<String> {
        let title = self.score_key.title();
        self.displaced.map(|id| format!("an older in-game save of {title} has replaced a newer one; `arcade saves restore {id}` brings that back"))
    }
}

/// The parts of a change as bytes. Packing takes long, so it is done before the database is locked.
#[derive(Default)]
pub(super) struct Packed {
    pub run: Option<Vec<u8>>,
    pub state: Option<Vec<u8>>,
    pub replay: Option<Vec<u8>>,
    pub memory: Option<Vec<u8>>,
}

impl Change {
    pub fn is_empty(&self) -> bool {
        self.continues.is_none()
            && self.run.is_none()
            && self.state.is_none()
            && self.score.is_none()
            && self.memory.is_none()
            && self.profile.is_none()
    }

    pub(super) fn to_bytes(&self) -> Result<Vec<u8>> {
        let appendices = self.clone().appendices().map(|appendix| appendix.cloned());
        Envelope::CHANGE.close(&(self, (&self.profile, appendices)))
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (mut change, (profile, appendices)): (Self, (_, [Option<Appendix>; 3])) =
            Envelope::CHANGE.open(bytes)?.read_with_rest()?;
        for (place, appendix) in change.appendices().into_iter().zip(appendices) {
            place.into_iter().zip(appendix).for_each(|(place, appendix)| *place = appendix);
        }
        Ok(Self { profile, ..change })
    }

    /// Returns the appendices of the run, the state and the score.
    fn appendices(&mut self) -> [Option<&mut Appendix>; 3] {
        let run = if let Some(RunChange::Keep(save)) = &mut self.run { Some(save) } else { None };
        let [run, state] = [run, self.state.as_mut()]
            .map(|new| new.map(|new| &mut Arc::make_mut(&mut new.save).replay.appendix));
        [run, state, self.score.as_mut().map(|new| &mut new.replay.appendix)]
    }

    /// Changes `profile`, which is that of `key`, as writing this would.
    pub(super) fn apply_to_profile(&self, key: &ScoreKey, profile: &mut Profile) {
        if let Some(new) = self.profile.as_ref().filter(|_| self.score_key.of_memory().is_same_as(key)) {
            profile.apply(&new.changes);
        }
    }

    /// Returns whether the arcade has made it by itself, in the middle of a run.
    pub(super) fn is_routine(&self) -> bool {
        let is_a_draft = self.score.as_ref().is_none_or(|score| score.progress == Progress::Playing);
        is_a_draft && self.state.is_none() && !matches!(self.run, Some(RunChange::Finish))
    }

    /// Returns one change that does for this one and `next`, unless that would drop something that is to be kept.
    pub(super) fn merged_with(&self, next: &Self) -> Option<Self> {
        if self.session != next.session || !self.is_routine() || self.source.is_some() {
            return None;
        }
        let memory = match (&self.memory, &next.memory) {
            (Some(old), Some(new)) if new.cause == Reason::Play => {
                Some(NewMemory { memory: new.memory.clone(), ..old.clone() })
            }
            (Some(_), Some(_)) => return None,
            (old, new) => new.clone().or(old.clone()),
        };
        let profile = match (self.profile.clone(), &next.profile) {
            (Some(mut both), Some(new)) if new.cause == Reason::Play => {
                both.extend(new);
                Some(both)
            }
            (Some(_), Some(_)) => return None,
            (old, new) => new.clone().or(old),
        };
        let (run, score) = (next.run.clone().or(self.run.clone()), next.score.clone().or(self.score.clone()));
        Some(Self { continues: self.continues, run, score, memory, profile, ..next.clone() })
    }

    /// Returns a sentence for each part, to say that it is not in the database.
    pub(super) fn not_kept(&self) -> impl Iterator<Item = String> {
        let parts = [
            self.kept_run().map(|_| "the unfinished run of".to_owned()),
            self.state.as_ref().map(|_| "the saved state of".to_owned()),
            self.memory.as_ref().map(|_| "the in-game save of".to_owned()),
            self.profile.as_ref().map(|_| "the profile of".to_owned()),
            self.score
                .as_ref()
                .filter(|new| new.counts())
                .map(|new| format!("the score of {} in", new.replay.score)),
        ];
        parts.into_iter().flatten().map(|part| format!("{part} {} was not kept", self.score_key.title()))
    }

    fn kept_run(&self) -> Option<&NewSave> {
        if let Some(RunChange::Keep(save)) = &self.run { Some(save) } else { None }
    }

    /// A part that is over its limit is left out, with the reason, and does not cost the others.
    pub(super) fn pack(&self) -> (Packed, Vec<Error>) {
        let mut faults = Vec::new();
        let mut sound = |bytes: Result<Vec<u8>>| bytes.map_err(|fault| faults.push(fault)).ok();
        let packed = Packed {
            run: self.kept_run().and_then(|new| sound(new.save.to_bytes())),
            state: self.state.as_ref().and_then(|new| sound(new.save.to_bytes())),
            memory: self.memory.as_ref().and_then(|new| sound(new.memory.to_bytes())),
            replay: self.score.as_ref().filter(|new| new.counts()).and_then(|new| new.replay.to_bytes().ok()),
        };
        (packed, faults)
    }

    pub(super) fn write_to(&self, database: &Database, packed: &Packed) -> Result<Receipt> {
        let (score_key, session) = (&self.score_key, self.session);
        database.write("the game", |database| {
            let mut receipt = Receipt { session, score_key: score_key.clone(), ..Receipt::default() };
            if let Some((new, bytes)) = self.memory.as_ref().zip(packed.memory.as_deref()) {
                receipt.displaced = memories::put(database, score_key, session, new, bytes)?;
            }
            self.profile.iter().try_for_each(|new| profiles::put(database, score_key, session, new))?;
            if let Some((new, bytes)) = self.state.as_ref().zip(packed.state.as_deref()) {
                saves::put(database, score_key, session, new, bytes)?;
                receipt.has_state = self.source.is_none();
            }
            self.continues.iter().try_for_each(|run| saves::take_over(database, *run, session))?;
            match (&self.run, &packed.run) {
                (Some(RunChange::Keep(new)), Some(bytes)) => {
                    _ = saves::put(database, score_key, session, new, bytes)?
                }
                (Some(RunChange::Finish), _) => saves::finish(database, score_key, session)?,
                _ => {}
            }
            if let Some(new) = &self.score {
                let id = scores::put(database, score_key, session, new, packed.replay.as_deref())?;
                let is_finished = new.progress == Progress::Finished;
                receipt.ranking =
                    is_finished.then(|| scores::ranking(database, score_key, id)).transpose()?;
            }
            Ok(receipt)
        })
    }
}
