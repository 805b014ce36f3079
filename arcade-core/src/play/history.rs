//! Recent snapshots, spaced so that their span fits in a fixed amount of memory.

use super::run::Snapshot;
use std::collections::VecDeque;

const MAX_BYTES: usize = 32 << 20;
/// Beside the state: the struct, its loops, and the allocator's own.
const BYTES_EACH: usize = 256;

#[derive(Default)]
pub struct History {
    snapshots: VecDeque<Snapshot>,
    bytes: usize,
    /// The ticks that it must reach back; zero keeps nothing.
    span: u64,
    least_spacing: u64,
}

fn size(snapshot: &Snapshot) -> usize {
    snapshot.state.len() + BYTES_EACH
}

impl History {
    pub fn new(span: u64, least_spacing: u64) -> Self {
        Self { span, least_spacing, ..Self::default() }
    }

    /// The ticks from one snapshot to the next, which is also the most that a step back has to replay.
    pub fn spacing(&self) -> u64 {
        let fitting = self.snapshots.back().map_or(usize::MAX, |latest| MAX_BYTES / size(latest));
        self.span.div_ceil(fitting.saturating_sub(2).max(1) as u64).max(self.least_spacing)
    }

    pub fn wants(&self, tick: u64) -> bool {
        self.span > 0 && self.snapshots.back().is_none_or(|latest| tick >= latest.tick + self.spacing())
    }

    pub fn keep(&mut self, snapshot: Snapshot) {
        let horizon = snapshot.tick.saturating_sub(self.span);
        self.bytes += size(&snapshot);
        self.snapshots.push_back(snapshot);
        while self.snapshots.get(1).is_some_and(|second| second.tick <= horizon || self.bytes > MAX_BYTES) {
            self.bytes -= self.snapshots.pop_front().as_ref().map_or(0, size);
        }
    }

    pub fn forget_after(&mut self, tick: u64) {
        while let Some(future) = self.snapshots.pop_back_if(|latest| latest.tick > tick) {
            self.bytes -= size(&future);
        }
    }

    pub fn latest_by(&self, tick: u64) -> Option<&Snapshot> {
        self.snapshots.iter().rfind(|snapshot| snapshot.tick <= tick)
    }

    pub fn earliest_tick(&self) -> Option<u64> {
        self.snapshots.front().map(|snapshot| snapshot.tick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reaches_back_a_minute_within_32_mib_whatever_the_size_of_a_state() {
        let sizes: [fn(u64) -> u64; 4] = [|_| 100, |_| 1 << 20, |_| 8 << 20, |tick| tick * 100];
        for size_at in sizes {
            let mut history = History::new(3600, 30);
            for tick in 0..12_000 {
                if history.wants(tick) {
                    history.keep(Snapshot {
                        tick,
                        state: vec![0; size_at(tick) as usize],
                        ..Snapshot::default()
                    });
                }
                assert!(
                    history.snapshots.iter().map(|snapshot| snapshot.state.len()).sum::<usize>() <= 32 << 20
                );
                assert!(history.latest_by(tick.saturating_sub(3600)).is_some(), "at tick {tick}");
            }
            assert!(history.snapshots.len() <= 122);
        }
    }
}
