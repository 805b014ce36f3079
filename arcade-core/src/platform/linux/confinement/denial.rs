//! Says whether a call is denied, and describes it.

use super::calls::FileCall;
use super::files::{ALWAYS_READABLE, NULL_DEVICE};
use super::linking::all_readable;
use crate::platform::policy::{Confinement, Denial, DenialKind};
use crate::platform::unix::names::path_from_bytes;
use libc::{c_long, seccomp_notif};
use std::ffi::OsString;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

/// Runtimes look here to learn about the machine, and do without.
const RUNTIME_FILES: [&str; 10] = [
    "/sys",
    "/proc/sys",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/self/auxv",
    "/proc/self/maps",
    "/proc/self/cgroup",
    "/proc/self/mountinfo",
    "/usr/share/locale",
];

pub fn name_call(request: &seccomp_notif) -> Denial {
    use DenialKind::{Other, Process, Socket, Terminal, Write};
    let (kind, name) = match c_long::from(request.data.nr) {
        libc::SYS_socket => (Socket, "socket"),
        libc::SYS_socketpair => (Socket, "socketpair"),
        libc::SYS_clone => (Process, "fork"),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_fork | libc::SYS_vfork => (Process, "fork"),
        libc::SYS_execve | libc::SYS_execveat => (Process, "exec"),
        libc::SYS_wait4 | libc::SYS_waitid => (Process, "wait"),
        libc::SYS_kill | libc::SYS_tgkill | libc::SYS_tkill => (Process, "kill"),
        libc::SYS_ptrace => (Process, "ptrace"),
        libc::SYS_process_vm_readv => (Process, "process_vm_readv"),
        libc::SYS_process_vm_writev => (Process, "process_vm_writev"),
        libc::SYS_setsid => (Process, "setsid"),
        libc::SYS_ioctl => (Terminal, "ioctl"),
        libc::SYS_openat => (Write, "open with odd flags"),
        libc::SYS_truncate => (Write, "truncate"),
        libc::SYS_fchmod | libc::SYS_fchmodat => (Write, "chmod"),
        libc::SYS_fchown | libc::SYS_fchownat => (Write, "chown"),
        libc::SYS_utimensat => (Write, "utime"),
        libc::SYS_mknodat => (Write, "mknod"),
        libc::SYS_fallocate => (Write, "fallocate"),
        libc::SYS_symlinkat | libc::SYS_linkat => (Write, "link"),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod => (Write, "chmod"),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_symlink | libc::SYS_link => (Write, "link"),
        libc::SYS_memfd_create => (Other, "memfd_create"),
        libc::SYS_shmget => (Other, "shmget"),
        libc::SYS_mlock => (Other, "mlock"),
        libc::SYS_io_uring_setup => (Other, "io_uring_setup"),
        libc::SYS_inotify_init1 => (Other, "inotify_init"),
        libc::SYS_epoll_create1 => (Other, "epoll_create"),
        libc::SYS_timer_create => (Other, "timer_create"),
        libc::SYS_timerfd_create => (Other, "timerfd_create"),
        libc::SYS_setitimer => (Other, "setitimer"),
        libc::SYS_setpriority => (Other, "setpriority"),
        libc::SYS_sched_setaffinity => (Other, "sched_setaffinity"),
        libc::SYS_sched_setscheduler => (Other, "sched_setscheduler"),
        libc::SYS_fcntl => (Other, "fcntl"),
        libc::SYS_prctl => (Other, "prctl"),
        libc::SYS_prlimit64 => (Other, "setrlimit"),
        number => return Denial { kind: Other, call: format!("system call {number}") },
    };
    Denial { kind, call: name.to_owned() }
}

/// Foresees what Landlock will say, since the kernel tells nobody but the caller.
pub struct Granted {
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
}

impl Granted {
    pub fn of(confinement: &Confinement) -> Self {
        let resolve = |paths: &[OsString], devices: &[&str]| {
            let paths = paths.iter().map(Path::new).chain(devices.iter().map(Path::new));
            paths.filter_map(|path| path.canonicalize().ok()).collect()
        };
        Self {
            readable: resolve(&all_readable(confinement), &ALWAYS_READABLE),
            writable: resolve(&confinement.writable, &[NULL_DEVICE]),
        }
    }

    pub fn judge(&self, call: &FileCall, request: &seccomp_notif) -> Option<Denial> {
        let (given, full) = read_path(call, request)?;
        let flags = request.data.args[call.path + 1] as i32;
        let writes = !call.has_flags || flags & (libc::O_ACCMODE | libc::O_CREAT) != libc::O_RDONLY;
        // Reading what is not there fails for another reason.
        let new = || full.parent().filter(|_| writes)?.canonicalize().ok();
        let place = full.canonicalize().ok().or_else(new)?;
        let is_in = |granted: &[PathBuf]| granted.iter().any(|folder| place.starts_with(folder));
        let is_optional = RUNTIME_FILES.iter().any(|file| given.starts_with(file));
        if is_in(&self.writable) || !writes && (is_in(&self.readable) || is_optional) {
            return None;
        }
        let kind = match writes {
            _ if place == Path::new("/dev/tty") || place.starts_with("/dev/pts") => DenialKind::Terminal,
            true => DenialKind::Write,
            false => DenialKind::Read,
        };
        Some(Denial { kind, call: format!("{} {}", call.name, given.display()) })
    }
}

/// Returns the path as the worker gave it, and as it leads to the same place from here.
fn read_path(call: &FileCall, request: &seccomp_notif) -> Option<(PathBuf, PathBuf)> {
    let (process, arguments) = (PathBuf::from(format!("/proc/{}", request.pid)), request.data.args);
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length =
        std::fs::File::open(process.join("mem")).ok()?.read_at(&mut bytes, arguments[call.path]).ok()?;
    let given = path_from_bytes(bytes[..length].split(|byte| *byte == 0).next()?);
    let start = match arguments[0] as i32 {
        folder @ 0.. if call.path > 0 => process.join(format!("fd/{folder}")),
        _ => process.join("cwd"),
    };
    Some((given.to_owned(), start.join(given)))
}
