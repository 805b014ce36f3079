//! Learns which calls a confined worker is denied, so that its author can be told.
//!
//! The kernel stops the worker at each call that is not harmless, and asks a thread of the core. That thread lets
//! only the file calls go on, and Landlock still judges those. So what it reads of a path is only for the report.

use super::Confinement;
use super::calls::{FILE_CALLS, FileCall, OPEN_FLAGS};
use super::files::{NULL_DEVICE, READABLE_DEVICES};
use crate::platform::files::path_from_bytes;
use crate::platform::process::Socket;
use anyhow::Result;
use libc::{c_long, seccomp_notif};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags,
};
use std::ffi::OsString;
use std::io::{IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const MAX_DENIALS: usize = 64;
/// Runtimes look here to learn about the machine, and do without.
const RUNTIME_FILES: [&str; 9] = [
    "/sys",
    "/proc/sys",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/self/maps",
    "/proc/self/cgroup",
    "/proc/self/mountinfo",
    "/usr/share/locale",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DenialKind {
    Read,
    Write,
    Terminal,
    Socket,
    Process,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Denial {
    pub kind: DenialKind,
    /// The call's name, with the path if it has one.
    pub call: String,
}

/// The calls that some workers have been denied, each once.
#[derive(Clone, Default)]
pub struct Denials(Arc<Mutex<Seen>>);

#[derive(Default)]
struct Seen {
    denials: Vec<Denial>,
    is_incomplete: bool,
}

impl Denials {
    /// Answers for a worker that has just been sent `confinement`, until it ends.
    pub fn watch(&self, worker: &Socket, confinement: &Confinement) {
        let Some(listener) = receive_listener(worker) else { return self.seen().is_incomplete = true };
        let (denials, granted) = (self.clone(), Granted::of(confinement));
        std::thread::spawn(move || {
            while let Some(request) = next_request(&listener) {
                let file_call = FILE_CALLS.iter().find(|call| is_allowed_file_call(call, &request));
                let denial =
                    file_call.map_or_else(|| Some(name_call(&request)), |call| granted.judge(call, &request));
                denial.into_iter().for_each(|denial| denials.add(denial));
                respond(&listener, &request, file_call.is_some());
            }
        });
    }

    /// Returns `None` if the system would not report on every worker.
    pub fn list(&self) -> Option<Vec<Denial>> {
        let seen = self.seen();
        (!seen.is_incomplete).then(|| seen.denials.clone())
    }

    fn add(&self, denial: Denial) {
        let denials = &mut self.seen().denials;
        if denials.len() < MAX_DENIALS && !denials.contains(&denial) {
            denials.push(denial);
        }
    }

    fn seen(&self) -> std::sync::MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

/// The worker's half of [`Denials::watch`]. The listener is closed, or the plugin could answer for itself.
pub fn hand_over(listener: Option<OwnedFd>, core: &Socket) -> Result<()> {
    let descriptors = Vec::from_iter(listener.as_ref().map(AsFd::as_fd));
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    rustix::net::sendmsg(core, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    Ok(())
}

fn receive_listener(worker: &Socket) -> Option<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    rustix::net::recvmsg(worker, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)
        .ok()?;
    control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    })
}

/// Returns `None` once the worker has ended.
fn next_request(listener: &OwnedFd) -> Option<seccomp_notif> {
    loop {
        let mut polled = [PollFd::new(listener, PollFlags::IN)];
        if poll(&mut polled, None).is_ok() && !polled[0].revents().contains(PollFlags::IN) {
            return None;
        }
        // SAFETY: zeroes are a valid request, and the call only fills it in.
        unsafe {
            let mut request: seccomp_notif = std::mem::zeroed();
            if libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut request) == 0 {
                return Some(request);
            }
        }
    }
}

fn respond(listener: &OwnedFd, request: &seccomp_notif, goes_on: bool) {
    let (error, flags) =
        if goes_on { (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32) } else { (-libc::EPERM, 0) };
    let response = libc::seccomp_notif_resp { id: request.id, val: 0, error, flags };
    // SAFETY: the call only reads the response. It fails if the worker no longer waits.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const response) };
}

fn is_allowed_file_call(call: &FileCall, request: &seccomp_notif) -> bool {
    let flags = request.data.args[call.path + 1] as i32;
    call.number == c_long::from(request.data.nr)
        && (!call.has_flags || OPEN_FLAGS.iter().any(|(mask, value)| flags & mask == *value))
}

fn name_call(request: &seccomp_notif) -> Denial {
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
        libc::SYS_ioctl => (Terminal, "ioctl"),
        libc::SYS_openat => (Write, "open with O_TRUNC"),
        libc::SYS_truncate => (Write, "truncate"),
        libc::SYS_fchmod | libc::SYS_fchmodat => (Write, "chmod"),
        libc::SYS_symlinkat | libc::SYS_linkat => (Write, "link"),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod => (Write, "chmod"),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_symlink | libc::SYS_link => (Write, "link"),
        libc::SYS_memfd_create => (Other, "memfd_create"),
        libc::SYS_fcntl => (Other, "fcntl"),
        libc::SYS_prctl => (Other, "prctl"),
        libc::SYS_prlimit64 => (Other, "setrlimit"),
        number => return Denial { kind: Other, call: format!("system call {number}") },
    };
    Denial { kind, call: name.to_owned() }
}

/// Foresees what Landlock will say, since the kernel tells nobody but the caller.
struct Granted {
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
}

impl Granted {
    fn of(confinement: &Confinement) -> Self {
        let resolve = |paths: &[OsString], devices: &[&str]| {
            let paths = paths.iter().map(Path::new).chain(devices.iter().map(Path::new));
            paths.filter_map(|path| path.canonicalize().ok()).collect()
        };
        Self {
            readable: resolve(&confinement.all_readable(), &READABLE_DEVICES),
            writable: resolve(&confinement.writable, &[NULL_DEVICE]),
        }
    }

    fn judge(&self, call: &FileCall, request: &seccomp_notif) -> Option<Denial> {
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
