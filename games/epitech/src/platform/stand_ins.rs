//! The functions that a game calls in place of the system's clocks, sleeps and sources of chance.

use super::clock::CLOCK;
use arcade_api::Rng;
use libc::{c_int, c_uint, c_void, clock_t, clockid_t, time_t, timespec, timeval};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

static DEVICE: Mutex<Option<Rng>> = Mutex::new(None);

/// Makes all chance follow from the run's seed.
pub fn seed(seed: u64) {
    *DEVICE.lock().unwrap_or_else(PoisonError::into_inner) = Some(Rng::new(seed));
    // SAFETY: it only sets the C library's generator. The games left that to their cores.
    unsafe { libc::srand(seed as c_uint) };
}

/// Returns the address of the stand-in for a symbol.
pub fn stand_in(symbol: &str) -> Option<*const ()> {
    Some(match symbol {
        "clock_gettime" => clock_gettime as _,
        "gettimeofday" => gettimeofday as _,
        "time" => time as _,
        "clock" => clock as _,
        "nanosleep" => nanosleep as _,
        "clock_nanosleep" => clock_nanosleep as _,
        "usleep" => usleep as _,
        "sleep" => sleep as _,
        "_ZNSt6chrono3_V212system_clock3nowEv" => system_clock_now as _,
        "_ZNSt6chrono3_V212steady_clock3nowEv" => steady_clock_now as _,
        "_ZNSt13random_device9_M_getvalEv" | "_ZNSt13random_device16_M_getval_pretr1Ev" => random_device as _,
        _ => return None,
    })
}

/// Each clock lags behind the real one, or a wait that the kernel times by it would last for years.
fn now(clock: clockid_t) -> Duration {
    let is_a_date = [libc::CLOCK_REALTIME, libc::CLOCK_REALTIME_COARSE, libc::CLOCK_TAI].contains(&clock);
    CLOCK.read() + if is_a_date { CLOCK.date() } else { Duration::ZERO }
}

unsafe extern "C" fn clock_gettime(clock: clockid_t, out: *mut timespec) -> c_int {
    let now = now(clock);
    // SAFETY: the caller passes a place for the result.
    unsafe { ((*out).tv_sec, (*out).tv_nsec) = (now.as_secs() as time_t, now.subsec_nanos() as _) };
    0
}

extern "C" fn gettimeofday(out: Option<&mut timeval>, _zone: *mut c_void) -> c_int {
    if let Some(out) = out {
        let now = now(libc::CLOCK_REALTIME);
        (out.tv_sec, out.tv_usec) = (now.as_secs() as time_t, now.subsec_micros() as _);
    }
    0
}

extern "C" fn time(out: Option<&mut time_t>) -> time_t {
    let seconds = (CLOCK.date() + CLOCK.read_coarsely()).as_secs() as time_t;
    out.into_iter().for_each(|out| *out = seconds);
    seconds
}

/// It counts microseconds of processor time, which games take for the time that has passed.
extern "C" fn clock() -> clock_t {
    CLOCK.read().as_micros() as clock_t
}

/// A `time_point` holds its nanoseconds and nothing else, and so is returned as they are.
extern "C" fn system_clock_now() -> i64 {
    now(libc::CLOCK_REALTIME).as_nanos() as i64
}

extern "C" fn steady_clock_now() -> i64 {
    now(libc::CLOCK_MONOTONIC).as_nanos() as i64
}

extern "C" fn nanosleep(length: Option<&timespec>, rest: *mut timespec) -> c_int {
    clock_nanosleep(libc::CLOCK_MONOTONIC, 0, length, rest)
}

extern "C" fn clock_nanosleep(
    clock: clockid_t,
    flags: c_int,
    time: Option<&timespec>,
    _rest: *mut timespec,
) -> c_int {
    let time = time.map_or(Duration::ZERO, |time| {
        Duration::new(time.tv_sec.max(0) as u64, time.tv_nsec.clamp(0, 999_999_999) as u32)
    });
    CLOCK.sleep(if flags & libc::TIMER_ABSTIME == 0 { time } else { time.saturating_sub(now(clock)) });
    0
}

extern "C" fn usleep(micros: c_uint) -> c_int {
    CLOCK.sleep(Duration::from_micros(micros.into()));
    0
}

extern "C" fn sleep(seconds: c_uint) -> c_uint {
    CLOCK.sleep(Duration::from_secs(seconds.into()));
    0
}

extern "C" fn random_device(_device: *mut c_void) -> c_uint {
    DEVICE.lock().unwrap_or_else(PoisonError::into_inner).as_mut().map_or(0, |rng| rng.below(u32::MAX))
}
