//! A token bucket.

use std::time::Instant;

pub struct RateLimit {
    per_second: f64,
    burst: f64,
    left: f64,
    updated: Instant,
}

impl RateLimit {
    pub fn new(per_second: u32, burst: u32, now: Instant) -> Self {
        Self { per_second: per_second.into(), burst: burst.into(), left: burst.into(), updated: now }
    }

    /// Returns whether `amount` is within the limit, and counts it if so.
    pub fn allows(&mut self, amount: usize, now: Instant) -> bool {
        (self.left, self.updated) = (self.left_at(now), now);
        let is_allowed = self.left >= amount as f64;
        self.left -= if is_allowed { amount as f64 } else { 0.0 };
        is_allowed
    }

    /// Returns whether it is as good as new.
    pub fn is_idle(&self, now: Instant) -> bool {
        self.left_at(now) >= self.burst
    }

    fn left_at(&self, now: Instant) -> f64 {
        (self.left + now.saturating_duration_since(self.updated).as_secs_f64() * self.per_second)
            .min(self.burst)
    }
}
