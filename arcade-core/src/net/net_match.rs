//! One match, from its first tick until all have reached its last, or until it breaks off.

use super::message::{Message, Start};
use super::pace::{Pace, PadAt};
use super::rollback_match::RollbackMatch;
use super::transport::NetEvent;
use super::{HOST, Lobby, LocalPlayer, Seat, facts, packet_match};
use crate::log::Entry;
use crate::play::{Recorder, Run, Timeline, WriteRights};
use crate::store::Marks;
use anyhow::{Error, Result};
use arcade_api::Outcome;
use std::collections::BTreeSet;

#[derive(Clone, PartialEq)]
pub enum End {
    /// The game is over, or has had its ticks. A rematch can follow.
    Finished,
    /// It has ended for this reason, and the lobby with it.
    BrokenOff(String),
}

pub struct Match {
    pub timeline: Timeline,
    pub recorder: Recorder,
    pub end: Option<End>,
    /// This is `None` for a game with a protocol of its own.
    rollback_match: Option<RollbackMatch>,
    last_tick: u64,
    /// The games of these seats have reached its end for certain.
    done: BTreeSet<Seat>,
}

impl Match {
    /// Call between matches; it does not wait. After an error the lobby is closed.
    pub fn next(lobby: &mut Lobby) -> Result<Option<Self>> {
        let begun = lobby.poll().and_then(|ready| {
            ready.map(|(run, start)| Self::begin(run, lobby.seat, &start, &lobby.local_player)).transpose()
        });
        begun.inspect_err(|reason| lobby.abort(format!("cannot go on: {reason:#}")))
    }

    fn begin(run: Run, seat: Seat, start: &Start, local_player: &LocalPlayer) -> Result<Self> {
        let (rolls_back, mut timeline) = (!run.info.uses_network(), Timeline::begin(run));
        // A score that a kill leaves behind is from such a match too.
        timeline.replay.marks.add(Marks::BROKEN_OFF);
        // The match is played on the host's memory, so a guest's own stays as it is.
        let rights = WriteRights {
            memory: local_player.rights.memory && seat == HOST,
            // A rollback match is played on a copy of the host's profile, and its ticks may be taken back.
            profile: local_player.rights.profile && !rolls_back,
            states: false,
            ..local_player.rights
        };
        Ok(Self {
            recorder: Recorder::new(&mut timeline, &local_player.store, rights, &local_player.name, None)?,
            rollback_match: rolls_back
                .then(|| RollbackMatch::begin(&mut timeline, seat, start.number))
                .transpose()?,
            timeline,
            end: None,
            last_tick: start.ticks.unwrap_or(u64::MAX),
            done: BTreeSet::new(),
        })
    }

    /// Takes in what has come and plays on, drawing nothing. Returns whether the game has changed.
    pub fn step(&mut self, lobby: &mut Lobby, pace: Pace, pad_at: PadAt) -> bool {
        if self.end.is_some() {
            return false;
        }
        let gone = self.take_events(lobby);
        let has_changed = self.play(lobby, pace, pad_at).unwrap_or_else(|fault| {
            self.fail(lobby, &fault);
            true
        });
        if self.end.is_some() {
            return true;
        }
        if let Some(message) =
            self.rollback_match.as_mut().and_then(|same| same.desync(&mut self.timeline, lobby))
        {
            self.abort_with(lobby, message);
        } else if self.done.len() == lobby.seats() || self.has_quit_alone() {
            self.finish(lobby, End::Finished);
        } else if let Some(reason) = gone {
            lobby.abort(format!("stopped, as {reason}"));
            self.abort_with(lobby, reason);
        }
        has_changed || self.end.is_some()
    }

    /// Call when the player gives up. The others hear of it when the lobby is dropped.
    pub fn leave(&mut self, lobby: &Lobby) {
        if self.end.is_none() {
            self.abort_with(lobby, "you have left".to_owned());
        }
    }

    /// Ends it for all, after a fault of the game here.
    pub fn fail(&mut self, lobby: &mut Lobby, fault: &Error) {
        let (id, tick, reason) = (&self.timeline.replay.game, self.timeline.run.ticks, format!("{fault:#}"));
        lobby.local_player.launcher.log.write(Entry::GameFailed { game: id, reason: &reason });
        lobby.abort(format!("had to stop at tick {tick}: {reason}"));
        self.abort_with(lobby, format!("{id} failed at tick {tick}: {reason}"));
    }

    /// Returns why the match cannot go on, if somebody is gone or has other files.
    fn take_events(&mut self, lobby: &Lobby) -> Option<String> {
        let (run, is_done) = (&mut self.timeline.run, self.done.contains(&lobby.seat));
        // What follows the others' last messages may be about a rematch, and is left for the lobby.
        while self.done.len() < lobby.seats() && (is_done || packet_match::has_room(run)) {
            match (lobby.transport.next_event()?, &mut self.rollback_match) {
                (NetEvent::Message(from, Message::Inputs { number, messages }), Some(same)) => {
                    same.rollback.receive(from, number, messages);
                }
                (NetEvent::Message(from, Message::Digests(digests)), Some(same)) => {
                    same.desync_detector.add_theirs(from, digests)
                }
                (NetEvent::Message(from, Message::Packet(data)), None) if !is_done => {
                    packet_match::receive(run, from, data)
                }
                (NetEvent::Message(from, Message::Facts(theirs)), _) => {
                    if let Some(difference) = facts::difference(run, lobby, from, &theirs) {
                        return Some(difference);
                    }
                }
                (NetEvent::Message(from, Message::Done), _) if from < lobby.seats() && from != lobby.seat => {
                    self.done.insert(from);
                }
                (NetEvent::Left(seat, disconnect_reason), _) => {
                    return Some(lobby.disconnect_reason(seat, &disconnect_reason));
                }
                _ => {}
            }
        }
        None
    }

    fn play(&mut self, lobby: &Lobby, pace: Pace, pad_at: PadAt) -> Result<bool> {
        self.recorder.follow(&mut self.timeline)?;
        let may_tick = pace != Pace::Held && !self.is_at_end();
        let has_changed = match &mut self.rollback_match {
            Some(same) => same.play(&mut self.timeline, lobby, pace, self.last_tick, pad_at)?,
            None => may_tick && packet_match::tick(&mut self.timeline, lobby, pad_at)?,
        };
        facts::send(&self.timeline.run, lobby);
        let is_certain = self.rollback_match.as_ref().is_none_or(|same| same.is_certain);
        if pace != Pace::Held && is_certain && self.is_at_end() && self.done.insert(lobby.seat) {
            self.rollback_match.iter_mut().for_each(|same| same.send_digests(lobby, 1));
            lobby.transport.broadcast(Message::Done);
        }
        Ok(has_changed)
    }

    /// A game with its own protocol may quit for one player, who then does not wait for the others.
    fn has_quit_alone(&self) -> bool {
        self.rollback_match.is_none() && self.timeline.run.outcome == Outcome::QUIT
    }

    fn is_at_end(&self) -> bool {
        self.timeline.run.is_over() || self.timeline.run.ticks >= self.last_tick
    }

    fn abort_with(&mut self, lobby: &Lobby, reason: String) {
        // A game that has failed keeps the inputs that made it fail.
        if let Some(same) = self.rollback_match.as_mut().filter(|_| !self.timeline.run.has_failed()) {
            let _ = same.prediction.discard_predicted(&mut self.timeline);
        }
        self.finish(lobby, End::BrokenOff(reason));
    }

    fn finish(&mut self, lobby: &Lobby, end: End) {
        let reason = if let End::BrokenOff(reason) = &end { Some(&**reason) } else { None };
        lobby.local_player.launcher.log.write(Entry::MatchEnded { tick: self.timeline.run.ticks, reason });
        if end == End::Finished {
            self.timeline.replay.marks.remove(Marks::BROKEN_OFF);
        }
        self.end = Some(end);
    }
}
