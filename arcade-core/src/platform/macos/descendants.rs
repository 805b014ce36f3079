//! Ends the processes that a plugin has started, so that none outlives its worker.

use rustix::process::{Pid, Signal, getpid, kill_process};
use std::ptr::null_mut;

/// No process has more bytes of arguments and environment.
const MAX_ARGUMENT_BYTES: usize = 1 << 20;
/// Processes may start between counting them and listing them.
const SPARE_PROCESSES: usize = 64;

/// Orphans always go to launchd here, so [`end_marked`] looks among all processes.
pub fn adopt_orphans() {}

/// Ends every other process that has `entry` in its environment.
pub fn end_marked(entry: &str) {
    let mut buffer = vec![0; MAX_ARGUMENT_BYTES];
    for process in all_processes().into_iter().filter(|process| *process != getpid()) {
        let mut words = arguments_and_environment(process, &mut buffer).split(|byte| *byte == 0);
        if words.any(|word| word == entry.as_bytes()) {
            let _ = kill_process(process, Signal::KILL);
        }
    }
}

fn all_processes() -> Vec<Pid> {
    // SAFETY: with no buffer the call only counts.
    let count = unsafe { libc::proc_listallpids(null_mut(), 0) };
    let mut numbers = vec![0_i32; count.max(0) as usize + SPARE_PROCESSES];
    // SAFETY: the size is the buffer's, in bytes.
    unsafe { libc::proc_listallpids(numbers.as_mut_ptr().cast(), size_of_val(&numbers[..]) as i32) };
    numbers.into_iter().filter_map(Pid::from_raw).collect()
}

/// Returns nothing for another user's process.
fn arguments_and_environment(process: Pid, buffer: &mut [u8]) -> &[u8] {
    let (mut name, mut length) = ([libc::CTL_KERN, libc::KERN_PROCARGS2, process.as_raw_pid()], buffer.len());
    // SAFETY: the name has three parts, and the length is the buffer's.
    let status = unsafe {
        libc::sysctl(name.as_mut_ptr(), 3, buffer.as_mut_ptr().cast(), &raw mut length, null_mut(), 0)
    };
    &buffer[..if status == 0 { length } else { 0 }]
}
