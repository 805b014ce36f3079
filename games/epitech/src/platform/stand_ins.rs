//! The functions that a game calls in place of the system's clocks, sleeps and sources of chance.

use super::clock::CLOCK;
use arcade_api::Rng;
use libc::{
    c_int, c_uint, c_void, clock_t, clockid_t, pthread_cond_t, pthread_mutex_t, time_t, timespec, timeval,
};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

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
        "pthread_cond_timedwait" => cond_timedwait as _,
        "pthread_cond_clockwait" => cond_clockwait as _,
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
    let time = duration(time);
    CLOCK.sleep(if flags & libc::TIMER_ABSTIME == 0 { time } else { time.saturating_sub(now(clock)) });
    0
}

/// An `end` before the run's date is on a clock that the game has chosen for the condition, and is left to the system.
unsafe extern "C" fn cond_timedwait(
    condition: *mut pthread_cond_t,
    mutex: *mut pthread_mutex_t,
    end: Option<&timespec>,
) -> c_int {
    // SAFETY: the arguments are the caller's.
    unsafe {
        match end {
            Some(end) if duration(Some(end)) < CLOCK.date() => {
                libc::pthread_cond_timedwait(condition, mutex, end)
            }
            _ => cond_clockwait(condition, mutex, libc::CLOCK_REALTIME, end),
        }
    }
}

unsafe extern "C" fn cond_clockwait(
    condition: *mut pthread_cond_t,
    mutex: *mut pthread_mutex_t,
    clock: clockid_t,
    end: Option<&timespec>,
) -> c_int {
    let is_woken = CLOCK.wait(duration(end).saturating_sub(now(clock)), |slice| {
        let end = (SystemTime::now() + slice).duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let end = timespec { tv_sec: end.as_secs() as time_t, tv_nsec: end.subsec_nanos() as _ };
        // SAFETY: the caller holds the mutex, as for the function that this stands in for.
        unsafe { libc::pthread_cond_timedwait(condition, mutex, &end) != libc::ETIMEDOUT }
    });
    if is_woken { 0 } else { libc::ETIMEDOUT }
}

fn duration(time: Option<&timespec>) -> Duration {
    time.map_or(Duration::ZERO, |time| {
        Duration::new(time.tv_sec.max(0) as u64, time.tv_nsec.clamp(0, 999_999_999) as u32)
    })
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
