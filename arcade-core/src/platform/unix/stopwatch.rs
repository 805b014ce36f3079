//! What a call costs, however busy the machine is.

use super::kernel::RUSAGE_OF_THE_CALLER;
use crate::platform::cost::Cost;
use rustix::time::{ClockId, clock_gettime};
use std::time::{Duration, Instant};

pub fn measure<T>(call: impl FnOnce() -> T) -> (T, Cost) {
    let (sleeps_before, start, cpu_before) = (sleeps(), Instant::now(), cpu_time());
    let result = call();
    let cpu = cpu_time().saturating_sub(cpu_before);
    let asleep = if sleeps() > sleeps_before { start.elapsed().saturating_sub(cpu) } else { Duration::ZERO };
    (result, Cost { cpu, asleep })
}

fn cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

fn sleeps() -> libc::c_long {
    // SAFETY: zeroes are a valid `rusage`, and the call only fills it in.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(RUSAGE_OF_THE_CALLER, &raw mut usage);
        usage.ru_nvcsw
    }
}
