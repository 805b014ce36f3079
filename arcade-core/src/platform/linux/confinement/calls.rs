//! Restricts the system calls that this process may make, with seccomp. Any other call fails with `EPERM`.

use anyhow::{Result, ensure};
use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    TargetArch, sock_filter,
};
use std::collections::{BTreeMap, BTreeSet};
use std::os::fd::{FromRawFd, OwnedFd};

/// These touch only the process itself and what it has open.
#[rustfmt::skip]
const HARMLESS: &[c_long] = {
    use libc::*;
    &[
        // Memory.
        SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
        // Threads.
        SYS_futex, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_getcpu,
        SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min, SYS_sched_get_priority_max,
        SYS_exit, SYS_exit_group,
        // Its own signals.
        SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
        SYS_sigaltstack, SYS_restart_syscall,
        // Time and chance.
        SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep, SYS_times,
        SYS_getrusage, SYS_getrandom,
        // What it is.
        SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_uname,
        SYS_sysinfo, SYS_getcwd, SYS_umask,
        // Descriptors. Its only socket leads to the core.
        SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_close, SYS_dup,
        SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_ppoll, SYS_pselect6, SYS_fstat, SYS_getdents64, SYS_ftruncate,
        SYS_fsync, SYS_fdatasync, SYS_flock, SYS_sendto, SYS_sendmsg, SYS_recvfrom, SYS_shutdown,
        // The loader needs to look at paths, and Landlock cannot say which.
        SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_chdir,
    ]
};
/// Newer architectures have only the successors of these.
#[cfg(target_arch = "x86_64")]
const HARMLESS_AND_OLD: &[c_long] = {
    use libc::*;
    &[SYS_poll, SYS_select, SYS_pause, SYS_dup2, SYS_time, SYS_stat, SYS_lstat, SYS_access, SYS_readlink]
};
#[cfg(not(target_arch = "x86_64"))]
const HARMLESS_AND_OLD: &[c_long] = &[];

/// A call whose path Landlock judges.
pub struct FileCall {
    pub number: c_long,
    pub name: &'static str,
    /// The argument that holds the path. One that is not the first follows a folder's descriptor.
    pub path: usize,
    /// If this is set, the flags of `open` follow the path. Otherwise the call writes.
    pub has_flags: bool,
}

pub const FILE_CALLS: &[FileCall] = &[
    FileCall { number: libc::SYS_openat, name: "open", path: 1, has_flags: true },
    FileCall { number: libc::SYS_mkdirat, name: "mkdir", path: 1, has_flags: false },
    FileCall { number: libc::SYS_unlinkat, name: "unlink", path: 1, has_flags: false },
    FileCall { number: libc::SYS_renameat2, name: "rename", path: 1, has_flags: false },
    #[cfg(not(target_arch = "riscv64"))]
    FileCall { number: libc::SYS_renameat, name: "rename", path: 1, has_flags: false },
    #[cfg(target_arch = "x86_64")]
    FileCall { number: libc::SYS_open, name: "open", path: 0, has_flags: true },
    #[cfg(target_arch = "x86_64")]
    FileCall { number: libc::SYS_mkdir, name: "mkdir", path: 0, has_flags: false },
    #[cfg(target_arch = "x86_64")]
    FileCall { number: libc::SYS_rmdir, name: "rmdir", path: 0, has_flags: false },
    #[cfg(target_arch = "x86_64")]
    FileCall { number: libc::SYS_unlink, name: "unlink", path: 0, has_flags: false },
    #[cfg(target_arch = "x86_64")]
    FileCall { number: libc::SYS_rename, name: "rename", path: 0, has_flags: false },
];

/// An `open` must match one of these masks and values. Landlock lets through one that neither reads nor writes,
/// and before Linux 6.2 one that empties a file while it only reads.
pub const OPEN_FLAGS: [(i32, i32); 3] = [
    (libc::O_ACCMODE | libc::O_TRUNC, libc::O_RDONLY),
    (libc::O_ACCMODE, libc::O_WRONLY),
    (libc::O_ACCMODE, libc::O_RDWR),
];

pub fn is_supported() -> bool {
    // SAFETY: the call changes nothing, since a kernel that has filters then fails to read the null one.
    let result = unsafe { libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, 0_usize) };
    let has_filters = result != 0 && std::io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT);
    has_filters && TargetArch::try_from(std::env::consts::ARCH).is_ok()
}

pub fn restrict() -> Result<()> {
    let mut allowed = conditional()?;
    for call in FILE_CALLS {
        let rule =
            |(mask, value)| rule(call.path as u8 + 1, SeccompCmpOp::MaskedEq(mask as u64), value as u64);
        let rules = OPEN_FLAGS.into_iter().filter(|_| call.has_flags).map(rule);
        allowed.insert(call.number, rules.collect::<Result<_>>()?);
    }
    Ok(seccompiler::apply_filter(&compile(allowed)?)?)
}

/// Leaves all but the harmless calls to whoever has the returned descriptor. Where the system allows none, as
/// in some containers, this does what [`restrict`] does.
pub fn restrict_and_report() -> Result<Option<OwnedFd>> {
    let mut program = compile(conditional()?)?;
    // The crate has no name for this action.
    let denials = program.iter_mut().filter(|step| **step == returning(u32::from(DENY)));
    denials.for_each(|step| *step = returning(libc::SECCOMP_RET_USER_NOTIF));
    let filter = libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr().cast() };
    let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
    // SAFETY: both crates lay a step out as the kernel does, and the program outlives the call.
    match unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const filter) } {
        ..0 => restrict().map(|()| None),
        // SAFETY: the descriptor is new.
        listener => Ok(Some(unsafe { OwnedFd::from_raw_fd(listener as i32) })),
    }
}

/// This is `PR_GET_AUXV`, which the libc crate lacks.
const GET_AUXILIARY_VECTOR: i32 = 0x4155_5856;
const DENY: SeccompAction = SeccompAction::Errno(libc::EPERM as u32);

/// Returns the calls that are harmless with some arguments. Each must meet one of its rules.
fn conditional() -> Result<BTreeMap<c_long, Vec<SeccompRule>>> {
    use libc::*;
    let one_of = |argument, values: &[u64]| {
        values.iter().map(|value| rule(argument, SeccompCmpOp::Eq, *value)).collect::<Result<Vec<_>>>()
    };
    let itself = [u64::from(std::process::id())];
    let thread = rule(0, SeccompCmpOp::MaskedEq(CLONE_THREAD as u64), CLONE_THREAD as u64);
    let no_new_limit = SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)?;
    let about_itself = [PR_SET_NAME, PR_GET_NAME, PR_SET_VMA, PR_CAPBSET_READ, GET_AUXILIARY_VECTOR];
    Ok(BTreeMap::from([
        (SYS_clone, vec![thread?]),
        (SYS_kill, one_of(0, &itself)?),
        (SYS_tgkill, one_of(0, &itself)?),
        (SYS_prlimit64, vec![SeccompRule::new(vec![no_new_limit])?]),
        (SYS_prctl, one_of(0, &about_itself.map(|option| option as u64))?),
        // Other commands can aim a signal at another process, or type into a terminal.
        (
            SYS_fcntl,
            one_of(1, &[F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC].map(|it| it as u64))?,
        ),
        (SYS_ioctl, one_of(1, &[TCGETS as _, TIOCGWINSZ as _, FIONREAD as _, FIONBIO as _])?),
    ]))
}

fn rule(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])?)
}

/// The kernel runs a new filter for every number, to cache the answers. With the crate's linear search that takes a
/// millisecond, so a binary search sorts out the harmless calls first.
fn compile(conditional: BTreeMap<c_long, Vec<SeccompRule>>) -> Result<BpfProgram> {
    let program = |rules, otherwise, on_match| {
        let filter = SeccompFilter::new(rules, otherwise, on_match, std::env::consts::ARCH.try_into()?)?;
        anyhow::Ok(BpfProgram::try_from(filter)?)
    };
    // Another architecture has other numbers. A filter with no rules is the check for that, and its verdict.
    let mut steps = program(BTreeMap::new(), SeccompAction::Allow, DENY)?;
    ensure!(steps.pop() == Some(returning(libc::SECCOMP_RET_ALLOW)), "the filter has an unknown form");
    steps.extend([
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0),
        // A filter cannot read the flags of `clone3`. Only for this error does the C library fall back to `clone`.
        sock_filter { jf: 1, ..step(libc::BPF_JMP | libc::BPF_JEQ, libc::SYS_clone3 as u32) },
        returning(SeccompAction::Errno(libc::ENOSYS as u32).into()),
    ]);
    let harmless: BTreeSet<u32> = HARMLESS.iter().chain(HARMLESS_AND_OLD).map(|call| *call as u32).collect();
    let next_up = harmless.iter().map(|call| call + 1).collect();
    let edges: Vec<u32> = harmless.symmetric_difference(&next_up).copied().collect();
    steps.extend(search(&edges, false, 0)?);
    Ok([steps, program(conditional, DENY, SeccompAction::Allow)?].concat())
}

/// Calls change between allowed and not at each of `edges`. One that is not allowed jumps past these steps and
/// `further` more.
fn search(edges: &[u32], starts_allowed: bool, further: usize) -> Result<Vec<sock_filter>> {
    let middle = edges.len() / 2;
    let Some(edge) = edges.get(middle) else {
        let go_on = step(libc::BPF_JMP | libc::BPF_JA, further as u32);
        return Ok(vec![if starts_allowed { returning(libc::SECCOMP_RET_ALLOW) } else { go_on }]);
    };
    let above = search(&edges[middle + 1..], starts_allowed ^ middle.is_multiple_of(2), further)?;
    let below = search(&edges[..middle], starts_allowed, further + above.len())?;
    let branch = sock_filter { jt: below.len().try_into()?, ..step(libc::BPF_JMP | libc::BPF_JGE, *edge) };
    Ok([vec![branch], below, above].concat())
}

fn returning(action: u32) -> sock_filter {
    step(libc::BPF_RET, action)
}

fn step(code: u32, operand: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k: operand }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a filter as the kernel does, for a call whose arguments are zero.
    fn verdict(steps: &[sock_filter], architecture: u32, number: u32) -> u32 {
        let (mut next, mut value) = (0, 0);
        loop {
            let sock_filter { code, jt, jf, k } = steps[next];
            let branch = |is_true| usize::from(if is_true { jt } else { jf });
            next += 1;
            match u32::from(code) {
                libc::BPF_RET => return k,
                libc::BPF_ABS => value = [number, architecture].get(k as usize / 4).copied().unwrap_or(0),
                libc::BPF_JMP => next += k as usize,
                code if code == libc::BPF_JMP | libc::BPF_JEQ => next += branch(value == k),
                code if code == libc::BPF_JMP | libc::BPF_JGE => next += branch(value >= k),
                code => panic!("unknown step {code:#x}"),
            }
        }
    }

    #[test]
    fn the_search_allows_exactly_the_harmless_calls_of_this_architecture() {
        let steps = compile(BTreeMap::new()).unwrap();
        let (ours, mut harmless) = (steps[1].k, [HARMLESS, HARMLESS_AND_OLD].concat());
        harmless.sort();
        let numbers = (0..1024).chain(0x4000_0000..0x4000_0400).chain([u32::MAX]);
        let allowed = numbers.filter(|number| verdict(&steps, ours, *number) == libc::SECCOMP_RET_ALLOW);
        assert_eq!(allowed.map(c_long::from).collect::<Vec<_>>(), harmless);
        assert_eq!(verdict(&steps, ours + 1, libc::SYS_read as u32), libc::SECCOMP_RET_KILL_PROCESS);
    }
}
