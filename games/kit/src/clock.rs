//! Time, as the games count it.

pub const TICKS_PER_SECOND: u32 = 60;

/// The whole ticks in so many milliseconds.
pub const fn ticks(ms: u32) -> u32 {
    ms * TICKS_PER_SECOND / 1000
}
