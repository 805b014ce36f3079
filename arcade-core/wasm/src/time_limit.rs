//! Tells when a call has run for too long.

use std::time::{Duration, Instant};

/// A longer gap between two looks at the clock was spent suspended, or waiting for the core.
const LONGEST_GAP: Duration = Duration::from_millis(200);
/// An interpreter that has been interrupted gets this long to say where it was.
const TIME_TO_REPORT: Duration = Duration::from_millis(50);
const INTERRUPTS: u32 = 2;

pub struct TimeLimit {
    pub limit: Duration,
    used: Duration,
    looked_at: Instant,
    interrupts: u32,
}

pub enum Verdict {
    GoOn,
    Interrupt,
    Stop,
}

impl TimeLimit {
    pub fn starting_now(limit: Duration) -> Self {
        Self { limit, used: Duration::ZERO, looked_at: Instant::now(), interrupts: 0 }
    }

    /// Call this every so often while the guest runs.
    pub fn check(&mut self) -> Verdict {
        let before = std::mem::replace(&mut self.looked_at, Instant::now());
        self.used += (self.looked_at - before).min(LONGEST_GAP);
        if self.used < self.limit + TIME_TO_REPORT * self.interrupts {
            return Verdict::GoOn;
        }
        self.interrupts += 1;
        if self.interrupts > INTERRUPTS { Verdict::Stop } else { Verdict::Interrupt }
    }
}
