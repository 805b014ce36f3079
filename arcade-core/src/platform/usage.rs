//! Kills a worker that takes too much of the machine.
//!
//! The kernel's limits count memory that is only reserved, which runtimes and emulators do by the terabyte, and
//! miss shared mappings. So one thread looks at what each worker really uses.

use rustix::process::{Pid, Signal, kill_process};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

const MAX_MEMORY: u64 = 2 << 30;
const MAX_THREADS: u64 = 1024;
/// The next look comes before a worker that fills this many bytes a second could reach the limit.
const FILL_RATE: f64 = 4e9;
const MIN_INTERVAL: Duration = Duration::from_millis(20);

/// Each worker has the limit that it has passed, if any.
static WATCHED: Mutex<Vec<(Pid, Option<String>)>> = Mutex::new(Vec::new());

pub fn watch(worker: Pid) {
    static THREAD: Once = Once::new();
    watched().push((worker, None));
    THREAD.call_once(|| {
        std::thread::spawn(|| {
            let mut most = 0;
            loop {
                let headroom = Duration::from_secs_f64(MAX_MEMORY.saturating_sub(most) as f64 / FILL_RATE);
                std::thread::sleep(headroom.max(MIN_INTERVAL));
                most =
                    watched().iter_mut().map(|(worker, excess)| look_at(*worker, excess)).max().unwrap_or(0);
            }
        });
    });
}

/// Returns the limit that the worker has passed, as the rest of a sentence about it. Call this before waiting for
/// the worker, after which its number may be another's.
pub fn unwatch(worker: Pid) -> Option<String> {
    watched().extract_if(.., |(known, _)| *known == worker).last()?.1
}

/// Has the kernel end this process first if the machine runs out of memory between two looks.
pub fn volunteer_for_the_oom_killer() {
    // Without this it is still the likeliest choice, being the largest.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
}

fn watched() -> MutexGuard<'static, Vec<(Pid, Option<String>)>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns the bytes that the worker uses.
fn look_at(worker: Pid, excess: &mut Option<String>) -> u64 {
    let folder = PathBuf::from(format!("/proc/{}", worker.as_raw_pid()));
    // A process whose first thread has ended shows its memory only through the others.
    let of_any_thread =
        || folder.join("task").read_dir().ok()?.flatten().find_map(|thread| usage(&thread.path()));
    let Some((memory, threads)) = usage(&folder).or_else(of_any_thread) else { return 0 };
    if memory > MAX_MEMORY {
        *excess = Some(format!("used more than the limit of {} GiB of memory", MAX_MEMORY >> 30));
    } else if threads > MAX_THREADS {
        *excess = Some(format!("started more than the limit of {MAX_THREADS} threads"));
    }
    if excess.is_some() {
        let _ = kill_process(worker, Signal::KILL);
    }
    memory
}

/// Returns the bytes of memory, less mapped files, and the number of threads.
fn usage(process: &Path) -> Option<(u64, u64)> {
    // A plugin can give its thread a name that is not UTF-8.
    let status = std::fs::read(process.join("status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let field = |name: &str| {
        let value = status.lines().find_map(|line| line.strip_prefix(name))?;
        value.trim().trim_end_matches(" kB").parse::<u64>().ok()
    };
    let kibibytes: Option<u64> = ["RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"].into_iter().map(field).sum();
    Some((kibibytes? << 10, field("Threads:")?))
}
