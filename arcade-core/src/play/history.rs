//! Recent snapshots within a bound on memory. Where not all fit, the older ones lie further apart.

use super::snapshot::Snapshot;
use std::collections::VecDeque;

const MAX_BYTES: usize = 32 << 20;
/// So many are kept whatever their size, or a short rewind would have to play most of the span again.
const MIN_SNAPSHOTS: usize = 6;
/// Beside its state, a snapshot costs this much: the struct, its loops, and the allocator's own.
const BYTES_EACH: usize = 256;
/// Taking a snapshot holds play up, so the spacing grows by its least for each so many bytes.
const BYTES_PER_SPACING: usize = 2 << 20;

#[derive(Default)]
pub struct History {
    snapshots: VecDeque<Snapshot>,
    bytes: usize,
    /// It must reach back this many ticks; zero keeps nothing.
    span: u64,
    min_spacing: u64,
    /// This is the furthest tick that it has been asked about.
    furthest: u64,
    /// This is the tick at which the game last had no state to give.
    refused_at: Option<u64>,
}

fn size(snapshot: &Snapshot) -> usize {
    snapshot.state.len() + snapshot.profile.size() + BYTES_EACH
}

impl History {
    pub fn new(span: u64, min_spacing: u64) -> Self {
        Self { span, min_spacing, ..Self::default() }
    }

    /// Returns how many times the least spacing lies between the latest snapshots. It is 1 unless they are large.
    pub fn spacing_factor(&self) -> u64 {
        self.snapshots.back().map_or(1, |latest| size(latest).div_ceil(BYTES_PER_SPACING)) as u64
    }

    /// Call at each tick.
    pub fn wants(&mut self, tick: u64) -> bool {
        self.furthest = self.furthest.max(tick);
        let is_due = self
            .snapshots
            .back()
            .is_none_or(|last| tick >= last.tick + self.min_spacing * self.spacing_factor());
        self.span > 0 && is_due && self.refused_at.is_none_or(|then| tick.abs_diff(then) >= self.min_spacing)
    }

    pub fn note_refusal(&mut self, tick: u64) {
        self.refused_at = Some(tick);
    }

    pub fn keep(&mut self, snapshot: Snapshot) {
        self.bytes += size(&snapshot);
        self.snapshots.push_back(snapshot);
        while self.snapshots.get(1).is_some_and(|second| second.tick <= self.horizon()) {
            self.remove(0);
        }
        while self.bytes > MAX_BYTES && self.snapshots.len() > MIN_SNAPSHOTS {
            self.remove(self.least_needed());
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.span, self.min_spacing);
    }

    pub fn forget_after(&mut self, tick: u64) {
        while let Some(future) = self.snapshots.pop_back_if(|latest| latest.tick > tick) {
            self.bytes -= size(&future);
        }
    }

    pub fn latest_by(&self, tick: u64) -> Option<&Snapshot> {
        self.snapshots.iter().rfind(|snapshot| snapshot.tick <= tick)
    }

    /// Returns the earliest tick that a rewind may go to, if there is any snapshot.
    pub fn earliest_tick(&self) -> Option<u64> {
        self.snapshots.front().map(|snapshot| snapshot.tick.max(self.horizon()))
    }

    fn horizon(&self) -> u64 {
        self.furthest.saturating_sub(self.span)
    }

    /// Returns the snapshot that leaves the smallest gap for its age. The first and the last always stay.
    fn least_needed(&self) -> usize {
        let (tick, last) = (|index: usize| self.snapshots[index].tick as f64, self.snapshots.len() - 1);
        let grace = (self.min_spacing * self.spacing_factor()) as f64;
        let cost =
            |index: &usize| (tick(index + 1) - tick(index - 1)) / (tick(last) - tick(index + 1) + grace);
        (1..last).min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or(0)
    }

    fn remove(&mut self, index: usize) {
        self.bytes -= self.snapshots.remove(index).as_ref().map_or(0, size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;

    #[test]
    fn it_reaches_back_its_span_and_has_a_recent_snapshot_whatever_the_size_of_a_state() {
        for bytes in [100, 1 << 20, 5 << 20, 64 << 20] {
            let (mut history, state) = (History::new(3600, 30), Arc::new(vec![0; bytes].into()));
            for tick in 0..12_000 {
                if history.wants(tick) {
                    history.keep(Snapshot { tick, state: Arc::clone(&state), ..Snapshot::default() });
                }
                assert!(history.snapshots.len() * bytes <= (32 << 20).max(6 * bytes));
                assert_eq!(history.earliest_tick(), Some(tick.saturating_sub(3600)));
                // Going back two seconds plays no more than a few spacings again.
                let goal = tick.saturating_sub(120);
                assert!(
                    goal - history.latest_by(goal).unwrap().tick <= 5 * 30 * history.spacing_factor(),
                    "{bytes} at {tick}"
                );
            }
            assert!(history.snapshots.len() <= 122);
        }
    }
}
