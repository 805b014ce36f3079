//! The time as a game sees it. It moves with the ticks, and stands still between them.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

/// The game's functions take no context, so there is one clock for the process.
pub static CLOCK: Clock = Clock {
    date: AtomicU64::new(0),
    elapsed: AtomicU64::new(0),
    was_read: AtomicBool::new(false),
    is_in_game: AtomicBool::new(false),
};

/// A run begins at a second in the year from this one, in April 2017. Games take their random seed from the date.
const FIRST_DATE: u64 = 1_491_000_000;
const DATES: u64 = 365 * 24 * 3600;
/// Each reading takes this long, so that a loop which waits for the clock comes to an end.
const READING_NANOS: u64 = 1000;
/// A thread that waits looks at the clock at intervals between these.
const SHORTEST_SLICE: Duration = Duration::from_millis(1);
const LONGEST_SLICE: Duration = Duration::from_millis(20);

thread_local! {
    static IS_TICKING_THREAD: Cell<bool> = const { Cell::new(false) };
}

pub struct Clock {
    /// The run began at this second of Unix time.
    date: AtomicU64,
    /// This is in nanoseconds.
    elapsed: AtomicU64,
    was_read: AtomicBool,
    is_in_game: AtomicBool,
}

impl Clock {
    /// Begins a run, which the calling thread ticks.
    pub(super) fn start(&self, seed: u64) {
        IS_TICKING_THREAD.set(true);
        self.date.store(FIRST_DATE + seed % DATES, Relaxed);
        self.elapsed.store(0, Relaxed);
    }

    pub fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.elapsed.load(Relaxed))
    }

    /// The clock never goes back, so this does nothing if the game has slept past `time`.
    pub fn advance_to(&self, time: Duration) {
        self.elapsed.fetch_max(nanos(time), Relaxed);
    }

    /// Returns whether the game has slept or read the time, finer than in seconds, since the last call.
    pub fn take_use(&self) -> bool {
        self.was_read.swap(false, Relaxed)
    }

    /// Returns the time since the run began.
    pub(super) fn read(&self) -> Duration {
        self.was_read.store(true, Relaxed);
        self.read_coarsely()
    }

    pub(super) fn read_coarsely(&self) -> Duration {
        Duration::from_nanos(
            self.elapsed.fetch_add(if IS_TICKING_THREAD.get() { READING_NANOS } else { 0 }, Relaxed),
        )
    }

    /// Returns the Unix time at which the run began.
    pub(super) fn date(&self) -> Duration {
        Duration::from_secs(self.date.load(Relaxed))
    }

    pub(super) fn sleep(&self, length: Duration) {
        self.wait(length, |slice| {
            if !IS_TICKING_THREAD.get() {
                std::thread::sleep(slice);
            }
            false
        });
    }

    /// Waits until `length` has passed on this clock, or `is_woken_within` a slice of real time. Returns which.
    ///
    /// On the ticking thread the clock jumps ahead, and the ticks then catch up with it.
    pub(super) fn wait(&self, length: Duration, mut is_woken_within: impl FnMut(Duration) -> bool) -> bool {
        self.was_read.store(true, Relaxed);
        let (began, end) = (Instant::now(), self.elapsed().saturating_add(length));
        if IS_TICKING_THREAD.get() {
            let is_woken = is_woken_within(length.min(SHORTEST_SLICE));
            self.advance_to(if is_woken { Duration::ZERO } else { end });
            return is_woken;
        }
        // During a call real time counts too, since that call may be waiting for this thread.
        while self.elapsed() < end && !(self.is_in_game.load(Relaxed) && began.elapsed() >= length) {
            if is_woken_within(end.saturating_sub(self.elapsed()).clamp(SHORTEST_SLICE, LONGEST_SLICE)) {
                return true;
            }
        }
        false
    }
}

/// Every call into the game goes through this.
pub fn in_game<T>(call: impl FnOnce() -> T) -> T {
    CLOCK.is_in_game.store(true, Relaxed);
    let result = call();
    CLOCK.is_in_game.store(false, Relaxed);
    result
}

/// The limit leaves room to add to the result for centuries.
fn nanos(time: Duration) -> u64 {
    time.as_nanos().min(u128::from(u64::MAX / 4)) as u64
}
