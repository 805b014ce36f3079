//! The latest ticks of a run, played on guessed input and played again when a guess proves wrong.

use super::snapshot::{Checksum, Snapshot};
use super::{Run, Timeline};
use crate::plugin::{NamedCue, is_memory_snapshot};
use anyhow::{Context, Result};
use arcade_api::Input;
use arcade_api::abi::{CueAction, GameFlags};
use std::collections::VecDeque;
use xxhash_rust::xxh3::xxh3_64;

/// A corrected guess may move a sound by a few ticks. Within this time, it is the same sound.
const SAME_SOUND_SECONDS: f32 = 0.2;
/// A game that is saved from its memory must be drawn for its checksum, which would double a rollback's time.
const TICKS_BETWEEN_DRAWN_CHECKSUMS: u64 = 4;

/// The run at one tick.
pub struct Predicted {
    pub tick: u64,
    pub score: i64,
    /// A game may have no state to give for a while. Going back then starts from an earlier one.
    snapshot: Option<Snapshot>,
    pub checksum: Checksum,
    pub is_over: bool,
}

pub struct Prediction {
    /// There is one for each tick, from the last that is certain and has a state up to now.
    ticks: VecDeque<Predicted>,
    /// This is the next tick for [`Prediction::settle`] to hand out.
    unsettled: u64,
    heard: Vec<PlayedSound>,
}

/// A sound that the player has been given.
struct PlayedSound {
    name: String,
    tick: u64,
    /// Its tick was taken back, and no tick since has asked for it.
    is_spare: bool,
}

impl Prediction {
    pub fn begin(timeline: &mut Timeline) -> Result<Self> {
        Ok(Self { ticks: [Predicted::of(&mut timeline.run)?].into(), unsettled: 0, heard: Vec::new() })
    }

    /// Plays `inputs` from the tick `first` on, in place of what was played there, until the game is over.
    /// No sound is cued a second time.
    pub fn play(&mut self, timeline: &mut Timeline, first: u64, inputs: &[Input]) -> Result<()> {
        let (now, leeway) = (timeline.run.ticks, timeline.ticks_in(SAME_SOUND_SECONDS));
        self.heard.retain(|heard| heard.tick + leeway >= self.unsettled.saturating_sub(1));
        let (again, new) = inputs.split_at(inputs.len().min(now.saturating_sub(first) as usize));
        if !again.is_empty() {
            let sounding = timeline.run.loops.clone();
            self.go_back_to(timeline, first)?;
            again.iter().try_for_each(|input| self.play_one(timeline, input, true))?;
            let run = &mut timeline.run;
            run.cues.extend(sounding.changes_to(&run.loops));
            run.samples = None;
        }
        new.iter().try_for_each(|input| self.play_one(timeline, input, false))
    }

    /// Gives up going back before the tick `certain`, and hands out each tick up to it, once.
    pub fn settle(&mut self, certain: u64, mut each: impl FnMut(&Predicted)) {
        for guessed in self.ticks.iter().filter(|guessed| guessed.tick <= certain) {
            if guessed.tick == self.unsettled {
                each(guessed);
                self.unsettled += 1;
            }
        }
        let last_state =
            self.ticks.iter().rposition(|guessed| guessed.tick <= certain && guessed.snapshot.is_some());
        self.ticks.drain(..last_state.unwrap_or(0));
    }

    /// Leaves the run at the last tick that is certain.
    pub fn discard_predicted(&mut self, timeline: &mut Timeline) -> Result<()> {
        let certain = self.unsettled.saturating_sub(1);
        if certain < timeline.run.ticks { self.go_back_to(timeline, certain) } else { Ok(()) }
    }

    fn go_back_to(&mut self, timeline: &mut Timeline, tick: u64) -> Result<()> {
        let index = self.ticks.iter().position(|guessed| guessed.tick == tick);
        self.ticks.truncate(1 + index.with_context(|| format!("tick {tick} is too long ago to play again"))?);
        self.heard.iter_mut().for_each(|heard| heard.is_spare |= heard.tick >= tick);
        let snapshot = self.ticks.iter().rev().find_map(|guessed| guessed.snapshot.as_ref());
        timeline.go_back_to(snapshot.context("it cannot save its state")?, tick)
    }

    fn play_one(&mut self, timeline: &mut Timeline, input: &Input, again: bool) -> Result<()> {
        if timeline.run.is_over() {
            return Ok(());
        }
        let (tick, earlier_cues) = (timeline.run.ticks, timeline.run.cues.len());
        timeline.record(input, false)?;
        let run = &mut timeline.run;
        let mut cues = run.cues.split_off(earlier_cues);
        // Loops are put right once, after all the ticks that are played again.
        cues.retain(|cue| if cue.action == CueAction::PLAY { self.is_new(cue, tick) } else { !again });
        run.cues.append(&mut cues);
        self.ticks.push_back(Predicted::of(run)?);
        Ok(())
    }

    fn is_new(&mut self, cue: &NamedCue, tick: u64) -> bool {
        let spare = self.heard.iter().position(|heard| heard.is_spare && heard.name == cue.name);
        let is_new = spare.map(|index| self.heard.remove(index)).is_none();
        self.heard.push(PlayedSound { name: cue.name.clone(), tick, is_spare: false });
        is_new
    }
}

impl Predicted {
    fn of(run: &mut Run) -> Result<Self> {
        let snapshot = run.snapshot()?;
        let is_due = run.ticks.is_multiple_of(TICKS_BETWEEN_DRAWN_CHECKSUMS) || run.is_over();
        let checksum = match snapshot.as_ref().map(|snapshot| &snapshot.state) {
            Some(state) if !run.info.flags.has(GameFlags::LOOSE_STATE) => Checksum(xxh3_64(state)),
            Some(state) if is_memory_snapshot(state) && !is_due => Checksum::NOT_TAKEN,
            _ => run.checksum()?,
        };
        Ok(Self { tick: run.ticks, score: run.score, snapshot, checksum, is_over: run.is_over() })
    }
}
