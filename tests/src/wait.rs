//! Waiting for something to come true, never for a fixed time.

use std::time::{Duration, Instant};

/// Generous, since a busy machine is no failure.
const PATIENCE: Duration = Duration::from_secs(60);

/// The first value that `probe` gives. `awaited` is for the panic.
#[track_caller]
pub fn wait_for<T>(awaited: impl Fn() -> String, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = probe() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {}", awaited());
        // Quick at first, so that the bench can time short waits.
        std::thread::sleep(
            (start.elapsed() / 100).clamp(Duration::from_micros(300), Duration::from_millis(20)),
        );
    }
}

#[track_caller]
pub fn wait_until(awaited: &str, mut is_true: impl FnMut() -> bool) {
    wait_for(|| awaited.to_owned(), || is_true().then_some(()));
}
