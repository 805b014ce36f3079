//! What a call costs, as nearly as Windows tells.

use crate::platform::cost::Cost;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetProcessTimes};

/// Windows charges processor time in steps of this length, to whoever runs when one ends.
const STEP: Duration = Duration::from_micros(15_625);

/// A call that is shorter than a step counts as all work. Of a longer one, what was not charged counts as sleep.
pub fn measure<T>(call: impl FnOnce() -> T) -> (T, Cost) {
    let (cpu_before, start) = (cpu_time(), Instant::now());
    let result = call();
    let elapsed = start.elapsed();
    let cpu = if elapsed < STEP { elapsed } else { cpu_time().saturating_sub(cpu_before) };
    (result, Cost { cpu, asleep: elapsed.saturating_sub(cpu) })
}

fn cpu_time() -> Duration {
    let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the call only fills in the four times.
    unsafe {
        GetProcessTimes(GetCurrentProcess(), &raw mut start, &raw mut end, &raw mut kernel, &raw mut user)
    };
    let hundreds = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (hundreds(kernel) + hundreds(user)))
}
