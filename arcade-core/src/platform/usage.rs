//! Kills a worker that takes too much of the machine.
//!
//! Linux's own limits count memory that is only reserved, which runtimes and emulators do by the terabyte, and miss
//! shared mappings. Those of Windows fail an allocation, which tells the player nothing. So one thread looks at what
//! each worker really uses.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

const MAX_MEMORY: u64 = 2 << 30;
const MAX_THREADS: u64 = 1024;
/// The next look comes before a worker that fills this many bytes a second could reach the limit.
const FILL_RATE: f64 = 4e9;
const MIN_INTERVAL: Duration = Duration::from_millis(20);

pub struct Usage {
    pub memory: u64,
    /// Windows tells this only by listing every process, which costs too much.
    pub threads: Option<u64>,
}

pub trait WatchedProcess: Send + 'static {
    fn usage(&self) -> Option<Usage>;
    fn kill(&self);
}

struct Entry {
    id: u64,
    process: Box<dyn WatchedProcess>,
    /// This names the limit that it has passed.
    excess: Option<String>,
}

static WATCHED: Mutex<Vec<Entry>> = Mutex::new(Vec::new());

pub struct UsageWatch(u64);

impl UsageWatch {
    pub fn start(process: impl WatchedProcess) -> Self {
        static THREAD: Once = Once::new();
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let id = STARTED.fetch_add(1, Ordering::Relaxed);
        watched().push(Entry { id, process: Box::new(process), excess: None });
        THREAD.call_once(|| _ = std::thread::spawn(keep_looking));
        Self(id)
    }

    /// Returns the limit that the worker has passed, as the rest of a sentence about it. Call this before waiting
    /// for the worker, after which its number may be another's.
    pub fn stop(&self) -> Option<String> {
        watched().extract_if(.., |entry| entry.id == self.0).last()?.excess
    }
}

fn keep_looking() {
    let mut most = 0;
    loop {
        let headroom = Duration::from_secs_f64(MAX_MEMORY.saturating_sub(most) as f64 / FILL_RATE);
        std::thread::sleep(headroom.max(MIN_INTERVAL));
        most = watched().iter_mut().map(look_at).max().unwrap_or(0);
    }
}

fn watched() -> MutexGuard<'static, Vec<Entry>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns the bytes that the worker uses.
fn look_at(Entry { process, excess, .. }: &mut Entry) -> u64 {
    let Some(Usage { memory, threads }) = process.usage() else { return 0 };
    if memory > MAX_MEMORY {
        *excess = Some(format!("used more than the limit of {} GiB of memory", MAX_MEMORY >> 30));
    } else if threads > Some(MAX_THREADS) {
        *excess = Some(format!("started more than the limit of {MAX_THREADS} threads"));
    }
    if excess.is_some() {
        process.kill();
    }
    memory
}
