//! What Linux does in its own way for a worker's process.

use crate::platform::usage::Usage;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::Pid;
use std::io;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

pub const RUSAGE_OF_THE_CALLER: i32 = libc::RUSAGE_THREAD;

unsafe extern "C" {
    #[link_name = "stdout"]
    pub static C_STDOUT: *mut libc::FILE;
}

/// This link still leads to the running program after an upgrade has replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub fn become_worker() -> io::Result<()> {
    // The kernel then ends this process first if memory runs out between two looks at it. Without this it is
    // still the likeliest choice, being the largest.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    // Process lists would otherwise call it "exe".
    Ok(rustix::thread::set_name(c"arcade-worker")?)
}

pub fn wait_for_the_core_to_end(socket: &UnixStream) {
    while poll(&mut [PollFd::new(socket, PollFlags::empty())], None) == Err(Errno::INTR) {}
}

pub fn usage_of(worker: Pid) -> Option<Usage> {
    let folder = PathBuf::from(format!("/proc/{}", worker.as_raw_pid()));
    // A process whose first thread has ended shows its memory only through the others.
    let of_any_thread =
        || folder.join("task").read_dir().ok()?.flatten().find_map(|thread| usage(&thread.path()));
    usage(&folder).or_else(of_any_thread)
}

/// Mapped files do not count.
fn usage(process: &Path) -> Option<Usage> {
    // A plugin can give its thread a name that is not UTF-8.
    let status = std::fs::read(process.join("status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let field = |name: &str| {
        let value = status.lines().find_map(|line| line.strip_prefix(name))?;
        value.trim().trim_end_matches(" kB").parse::<u64>().ok()
    };
    let kibibytes: Option<u64> = ["RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"].into_iter().map(field).sum();
    Some(Usage { memory: kibibytes? << 10, threads: Some(field("Threads:")?) })
}
