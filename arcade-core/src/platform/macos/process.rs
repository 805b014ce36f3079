//! What macOS does in its own way for a worker's process.

use crate::platform::usage::Usage;
use rustix::process::{Pid, getppid};
use std::io;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

/// There is no count for one thread.
pub const RUSAGE_OF_THE_CALLER: i32 = libc::RUSAGE_SELF;
const PARENT_INTERVAL: Duration = Duration::from_millis(500);

unsafe extern "C" {
    #[link_name = "__stdoutp"]
    pub static C_STDOUT: *mut libc::FILE;
}

pub fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn become_worker() -> io::Result<()> {
    // SAFETY: the name is a C string, and is copied.
    unsafe { libc::pthread_setname_np(c"arcade-worker".as_ptr()) };
    Ok(())
}

/// Here `poll` reports a hang-up only to one who also asks for data, so this waits to become launchd's child.
pub fn wait_for_the_core_to_end(_socket: &UnixStream) {
    while getppid().is_some_and(|parent| !parent.is_init()) {
        std::thread::sleep(PARENT_INTERVAL);
    }
}

pub fn usage_of(worker: Pid) -> Option<Usage> {
    let (worker, size) = (worker.as_raw_pid(), size_of::<libc::proc_taskinfo>() as i32);
    // SAFETY: zeroes are valid for both structs, and each call fills in the one that its flavour names.
    unsafe {
        let (mut usage, mut task): (libc::rusage_info_v0, libc::proc_taskinfo) = std::mem::zeroed();
        let is_known = libc::proc_pid_rusage(worker, libc::RUSAGE_INFO_V0, (&raw mut usage).cast()) == 0
            && libc::proc_pidinfo(worker, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size) == size;
        is_known
            .then_some(Usage { memory: usage.ri_phys_footprint, threads: Some(task.pti_threadnum as u64) })
    }
}
