//! One match, from its first tick until all agree on its last, or until it breaks off.

use super::desync::{Desync, Print, Referee};
use super::line::News;
use super::message::{Message, Start};
use super::rollback::{Rollback, Stretch};
use super::{Party, Seat};
use crate::log::Entry;
use crate::play::{Guesses, Run, Timeline};
use anyhow::Result;
use arcade_api::Pad;
use std::collections::BTreeSet;
use std::time::Instant;

/// How many go into one message.
const PRINTS_AT_ONCE: usize = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// One step for each tick of the clock.
    Clocked,
    /// As fast as the others follow.
    Unclocked,
}

#[derive(Clone, PartialEq)]
pub enum End {
    /// By the game's end or its number of ticks. A rematch can follow.
    Finished,
    /// With the reason. The party is over.
    BrokenOff(String),
}

pub struct Match {
    pub timeline: Timeline,
    pub end: Option<End>,
    rollback: Rollback,
    guesses: Guesses,
    referee: Referee,
    last_tick: u64,
    /// The seats whose game has reached its end for certain.
    done: BTreeSet<Seat>,
}

impl Match {
    pub(super) fn begin(run: Run, seat: Seat, start: &Start) -> Result<Self> {
        let seats = run.mode.players as usize;
        let rollback = Rollback::new(seat, seats, run.info.tick_rate, start.number)?;
        let mut timeline = Timeline::begin(run);
        Ok(Self {
            guesses: Guesses::begin(&mut timeline)?,
            timeline,
            end: None,
            rollback,
            referee: Referee::new((0..seats).filter(|other| *other != seat)),
            last_tick: start.ticks.unwrap_or(u64::MAX),
            done: BTreeSet::new(),
        })
    }

    /// Takes in what has come and plays on, drawing nothing. Returns whether the game has changed.
    /// `pad_at` gives our pad for a tick, and is asked once for each.
    pub fn step(&mut self, party: &mut Party, pace: Pace, pad_at: &mut dyn FnMut(u64) -> Pad) -> bool {
        if self.end.is_some() {
            return false;
        }
        let gone = self.take_news(party);
        let played = self.play(party, pace, pad_at);
        let has_changed = *played.as_ref().unwrap_or(&true);
        let (id, tick) = (&self.timeline.replay.game, self.timeline.run.ticks);
        if let Err(fault) = played {
            let reason = format!("{fault:#}");
            party.entrant.launcher.log.write(Entry::GameFailed { game: id, reason: &reason });
            party.break_up(format!("had to stop at tick {tick}: {reason}"));
            self.break_off(party, format!("{id} failed at tick {tick}: {reason}"));
        } else if let Some(desync) = self.referee.desync() {
            self.send_prints(party, 1);
            party.break_up(format!("found a desync at tick {}", desync.tick));
            let story = self.report(party, &desync);
            self.break_off(party, story);
        } else if self.done.len() == party.seats() {
            self.finish(party, End::Finished);
        } else if let Some(reason) = gone {
            party.break_up(format!("stopped, as {reason}"));
            self.break_off(party, reason);
        }
        has_changed || self.end.is_some()
    }

    /// Returns why the match cannot go on, if somebody is gone.
    fn take_news(&mut self, party: &Party) -> Option<String> {
        // What follows the others' last words may be about a rematch, and is left for the party.
        while self.done.len() < party.seats() {
            match party.lines.news()? {
                News::Post(from, Message::Inputs { number, messages }) => {
                    self.rollback.receive(from, number, messages);
                }
                News::Post(from, Message::Prints(prints)) => self.referee.add_theirs(from, prints),
                News::Post(from, Message::Done) if from < party.seats() => drop(self.done.insert(from)),
                News::Gone(seat, parting) => return Some(party.parting(seat, &parting)),
                _ => {}
            }
        }
        None
    }

    fn play(&mut self, party: &Party, pace: Pace, pad_at: &mut dyn FnMut(u64) -> Pad) -> Result<bool> {
        let moves = pace == Pace::Unclocked || (pace == Pace::Clocked && !self.rollback.should_wait());
        let Some(Stretch { first, mut inputs, certain }) =
            self.rollback.step(&party.lines, moves.then_some(pad_at))?
        else {
            return Ok(false);
        };
        let (began, taken_back) = (Instant::now(), self.timeline.run.ticks.saturating_sub(first));
        inputs.truncate(self.last_tick.saturating_sub(first).min(inputs.len() as u64) as usize);
        self.guesses.play(&mut self.timeline, first, &inputs)?;
        if taken_back > 0 {
            let micros = began.elapsed().as_micros() as u64;
            party.entrant.launcher.log.write(Entry::RolledBack { tick: first, ticks: taken_back, micros });
        }
        self.guesses.settle(certain, |guessed| self.referee.add_ours(Print::from(guessed)));

        let run = &self.timeline.run;
        let is_done = certain >= run.ticks && (run.is_over() || run.ticks >= self.last_tick);
        self.send_prints(party, if is_done { 1 } else { PRINTS_AT_ONCE });
        if is_done && self.done.insert(party.seat) {
            party.lines.tell_all(Message::Done);
        }
        Ok(!inputs.is_empty())
    }

    fn send_prints(&mut self, party: &Party, at_least: usize) {
        if let Some(prints) = self.referee.take_unsent(at_least) {
            party.lines.tell_all(Message::Prints(prints));
        }
    }

    /// Keeps a replay for each side: the same inputs, ending as that side's game did.
    fn report(&mut self, party: &Party, desync: &Desync) -> String {
        let Desync { tick, seat, ours, theirs } = *desync;
        let whole = self.timeline.finished_replay();
        let keep = |(seat, print): (Seat, Print)| {
            let path = party.entrant.folders.new_desync_replay(&format!("{}-p{}", whole.game, seat + 1))?;
            whole.ending_at(tick, print.checksum, print.score).write(&path).map(|()| path)
        };
        let kept = match [(party.seat, ours), (seat, theirs)].map(keep) {
            [Ok(ours), Ok(theirs)] => format!("the replays are {} and {}", ours.display(), theirs.display()),
            [Err(error), _] | [_, Err(error)] => format!("the replays could not be kept: {error:#}"),
        };
        format!("desync at tick {tick}: {} went another way for {}; {kept}", whole.game, party.name(seat))
    }

    fn break_off(&mut self, party: &Party, reason: String) {
        // A game that has failed keeps the inputs that made it fail.
        if !self.timeline.run.has_failed() {
            let _ = self.guesses.take_all_back(&mut self.timeline);
        }
        self.finish(party, End::BrokenOff(reason));
    }

    fn finish(&mut self, party: &Party, end: End) {
        let reason = if let End::BrokenOff(reason) = &end { Some(&**reason) } else { None };
        party.entrant.launcher.log.write(Entry::MatchEnded { tick: self.timeline.run.ticks, reason });
        self.end = Some(end);
    }
}
