//! Keeps a slow link from filling up, so that a viewer gets fewer pictures and not later ones.
//!
//! Tunnels and proxies have buffers of their own, so only the page can say what has arrived.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// This much may always be on its way. The page acknowledges at half of it.
const MIN_WINDOW: usize = 4 << 10;
/// A message may wait this long in queues, on top of the round trip.
const QUEUE_TIME: Duration = Duration::from_millis(30);
/// The rate is a mean over about this time.
const RATE_TIME: Duration = Duration::from_secs(1);
/// A round trip is known only to within this.
const JITTER: Duration = Duration::from_millis(3);
/// A slower round trip counts for this share.
const SMOOTHING: f64 = 1.0 / 8.0;

struct Sent {
    bytes: usize,
    at: Instant,
    /// It was small and had little ahead of it, so it tells the link's own round trip.
    had_clear_way: bool,
}

pub struct FlowControl {
    unacknowledged: VecDeque<Sent>,
    bytes_on_the_way: usize,
    acknowledged: u64,
    round_trip: Option<Duration>,
    /// The bytes a second that had been arriving at this time.
    rate: (f64, Instant),
    /// The link takes this long for each byte, on top of the round trip.
    seconds_per_byte: f64,
}

impl FlowControl {
    pub fn new(now: Instant) -> Self {
        let (unacknowledged, bytes_on_the_way, acknowledged, round_trip) = Default::default();
        Self {
            unacknowledged,
            bytes_on_the_way,
            acknowledged,
            round_trip,
            rate: (0.0, now),
            seconds_per_byte: 0.0,
        }
    }

    pub fn has_room(&self) -> bool {
        let window = self.rate.0 * (self.round_trip.unwrap_or_default() + QUEUE_TIME).as_secs_f64();
        self.bytes_on_the_way < MIN_WINDOW + window as usize
    }

    /// Returns how much the link can carry in `time`, which has no limit until a large message has shown one.
    pub fn bytes_in(&self, time: Duration) -> usize {
        (time.as_secs_f64() / self.seconds_per_byte) as usize
    }

    pub fn note_sent(&mut self, bytes: usize, now: Instant) {
        self.bytes_on_the_way += bytes;
        self.unacknowledged.push_back(Sent {
            bytes,
            at: now,
            had_clear_way: self.bytes_on_the_way < MIN_WINDOW,
        });
    }

    /// The page has dealt with `total` messages in all.
    pub fn acknowledge(&mut self, total: u64, now: Instant) {
        let count = total.saturating_sub(self.acknowledged).min(self.unacknowledged.len() as u64);
        self.acknowledged += count;
        let (mut bytes, mut last) = (0, None);
        for sent in self.unacknowledged.drain(..count as usize) {
            bytes += sent.bytes;
            last = Some(sent);
        }
        let Some(last) = last else { return };
        self.bytes_on_the_way -= bytes;
        let kept = (-(now - self.rate.1).div_duration_f64(RATE_TIME)).exp();
        self.rate = (self.rate.0 * kept + bytes as f64 / RATE_TIME.as_secs_f64(), now);
        let taken = now.saturating_duration_since(last.at);
        if let Some(round_trip) = self.round_trip {
            let pace = (taken.saturating_sub(round_trip) + JITTER).as_secs_f64() / last.bytes as f64;
            // A small message can show only that the link is faster than was thought.
            self.seconds_per_byte =
                if last.bytes >= MIN_WINDOW { pace } else { self.seconds_per_byte.min(pace) };
        }
        self.round_trip = Some(match self.round_trip {
            Some(known) if taken > known && last.had_clear_way => known + (taken - known).mul_f64(SMOOTHING),
            Some(known) => known.min(taken),
            None => taken,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Offers a picture of 3 kB every 16 ms for a minute. Returns the share that was sent, and the longest delay in ms.
    fn simulate(bytes_per_ms: f64, round_trip_ms: f64) -> (f64, f64) {
        let start = Instant::now();
        let at = |ms: f64| start + Duration::from_secs_f64(ms / 1000.0);
        let (mut flow, mut acks) = (FlowControl::new(start), VecDeque::new());
        let (mut link_free, mut sent, mut worst) = (0.0_f64, 0, 0.0_f64);
        for now in (0..60_000).map(f64::from) {
            while let Some((_, total)) = acks.pop_front_if(|(due, _)| *due <= now) {
                flow.acknowledge(total, at(now));
            }
            if now % 16.0 == 0.0 && flow.has_room() {
                flow.note_sent(3000, at(now));
                (link_free, sent) = (link_free.max(now) + 3000.0 / bytes_per_ms, sent + 1);
                acks.push_back((link_free + round_trip_ms, sent));
                worst = worst.max(link_free + round_trip_ms / 2.0 - now);
            }
        }
        (sent as f64 / (60_000.0 / 16.0), worst)
    }

    #[test]
    fn a_slow_link_is_used_and_its_queue_stays_short() {
        let (share, worst) = simulate(125.0, 40.0);
        assert!((0.6..0.7).contains(&share) && worst < 150.0, "{share} {worst}");
    }

    #[test]
    fn a_fast_link_gets_nearly_every_picture_however_far_it_goes() {
        assert_eq!(simulate(10_000.0, 1.0).0, 1.0);
        assert!(simulate(10_000.0, 150.0).0 > 0.9);
    }

    #[test]
    fn one_hiccup_does_not_mark_a_link_as_slow_for_good() {
        let start = Instant::now();
        let (mut flow, at) = (FlowControl::new(start), |ms| start + Duration::from_millis(ms));
        let mut carry = |total, bytes, (sent, acknowledged)| {
            flow.note_sent(bytes, at(sent));
            flow.acknowledge(total, at(acknowledged));
            flow.bytes_in(Duration::from_secs(1))
        };
        assert_eq!(carry(1, 2, (0, 10)), usize::MAX);
        assert!(carry(2, 5000, (10, 2010)) < 3000);
        assert!(carry(3, 2000, (2010, 2021)) > 400_000);
    }

    #[test]
    fn acknowledging_more_than_was_sent_opens_no_further_room() {
        let now = Instant::now();
        let mut flow = FlowControl::new(now);
        flow.acknowledge(u64::MAX, now);
        flow.note_sent(MIN_WINDOW, now);
        assert!(!flow.has_room());
    }
}
