//! A match in which all run the same game on the same pads, and check that it stays the same.

use super::desync::{Desync, DesyncDetector, StateDigest};
use super::message::Message;
use super::pace::PadAt;
use super::rollback::{Rollback, TickRange};
use super::{Lobby, Pace, Seat, facts};
use crate::log::Entry;
use crate::play::{Prediction, Timeline};
use anyhow::Result;
use std::time::Instant;

/// One message carries this many digests.
const DIGESTS_PER_MESSAGE: usize = 30;

pub struct RollbackMatch {
    pub rollback: Rollback,
    pub prediction: Prediction,
    pub desync_detector: DesyncDetector,
    /// No tick that has been played rests on a guess.
    pub is_certain: bool,
}

impl RollbackMatch {
    pub fn begin(timeline: &mut Timeline, seat: Seat, number: u32) -> Result<Self> {
        let seats = timeline.run.mode.players as usize;
        Ok(Self {
            rollback: Rollback::new(seat, seats, timeline.run.info.tick_rate, number)?,
            prediction: Prediction::begin(timeline)?,
            desync_detector: DesyncDetector::new((0..seats).filter(|other| *other != seat)),
            is_certain: true,
        })
    }

    /// Plays no further than `last_tick`. Returns whether the game has changed.
    pub fn play(
        &mut self,
        timeline: &mut Timeline,
        lobby: &Lobby,
        pace: Pace,
        last_tick: u64,
        pad_at: PadAt,
    ) -> Result<bool> {
        let moves = pace == Pace::Unclocked || (pace == Pace::Clocked && !self.rollback.should_wait());
        let Some(TickRange { first, mut inputs, certain }) =
            self.rollback.step(&lobby.transport, moves.then_some(pad_at))?
        else {
            return Ok(false);
        };
        let (began, taken_back) = (Instant::now(), timeline.run.ticks.saturating_sub(first));
        inputs.truncate(last_tick.saturating_sub(first).min(inputs.len() as u64) as usize);
        self.prediction.play(timeline, first, &inputs)?;
        if taken_back > 0 {
            let micros = began.elapsed().as_micros() as u64;
            lobby.local_player.launcher.log.write(Entry::RolledBack {
                tick: first,
                ticks: taken_back,
                micros,
            });
        }
        self.prediction
            .settle(certain, |predicted| self.desync_detector.add_ours(StateDigest::from(predicted)));
        self.is_certain = certain >= timeline.run.ticks;
        // The facts go first, so that other files are never taken for a desync.
        facts::send(&timeline.run, lobby);
        self.send_digests(lobby, DIGESTS_PER_MESSAGE);
        Ok(!inputs.is_empty())
    }

    pub fn send_digests(&mut self, lobby: &Lobby, at_least: usize) {
        if let Some(digests) = self.desync_detector.take_unsent(at_least) {
            lobby.transport.broadcast(Message::Digests(digests));
        }
    }

    /// If the games have diverged, this tells the others, keeps the replays and returns the message for the player.
    pub fn desync(&mut self, timeline: &mut Timeline, lobby: &mut Lobby) -> Option<String> {
        let Desync { tick, seat, ours, theirs } = self.desync_detector.desync()?;
        self.send_digests(lobby, 1);
        lobby.abort(format!("found a desync at tick {tick}"));
        // Each side gets a replay: the same inputs, ending as that side's game did.
        let whole = timeline.finished_replay();
        let keep = |(seat, digest): (Seat, StateDigest)| {
            let path =
                lobby.local_player.folders.new_desync_replay(&format!("{}-p{}", whole.game, seat + 1))?;
            whole.ending_at(tick, digest.checksum, digest.score).write(&path).map(|()| path)
        };
        let kept = match [(lobby.seat, ours), (seat, theirs)].map(keep) {
            [Ok(ours), Ok(theirs)] => format!("the replays are {} and {}", ours.display(), theirs.display()),
            [Err(error), _] | [_, Err(error)] => format!("the replays could not be kept: {error:#}"),
        };
        Some(format!(
            "desync at tick {tick}: {} went another way for {}; {kept}",
            whole.game,
            lobby.name(seat)
        ))
    }
}
