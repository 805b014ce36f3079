//! Restricts the system calls that this process may make, with seccomp. Any other call fails with `EPERM`.

use anyhow::Result;
use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    TargetArch, sock_filter,
};
use std::collections::BTreeMap;
use std::os::fd::{FromRawFd, OwnedFd};

/// These touch only the process itself and what it has open.
#[rustfmt::skip]
const HARMLESS: &[c_long] = {
    use libc::*;
    &[
        // Memory.
        SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
        // Threads.
        SYS_futex, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_exit, SYS_exit_group,
        // Its own signals.
        SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
        SYS_sigaltstack, SYS_restart_syscall,
        // Time and chance.
        SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep, SYS_times,
        SYS_getrusage, SYS_getrandom,
        // What it is.
        SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_uname,
        SYS_sysinfo, SYS_getcwd,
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
    let mut allowed = harmless()?;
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
    let mut program = compile(harmless()?)?;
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

/// Returns the calls with the rules of which each must meet one. With no rules, any arguments will do.
fn harmless() -> Result<BTreeMap<c_long, Vec<SeccompRule>>> {
    use libc::*;
    let one_of = |argument, values: &[u64]| {
        values.iter().map(|value| rule(argument, SeccompCmpOp::Eq, *value)).collect::<Result<Vec<_>>>()
    };
    let itself = [u64::from(std::process::id())];
    let thread = rule(0, SeccompCmpOp::MaskedEq(CLONE_THREAD as u64), CLONE_THREAD as u64);
    let no_new_limit = SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)?;
    let about_itself = [PR_SET_NAME, PR_GET_NAME, PR_SET_VMA, PR_CAPBSET_READ, GET_AUXILIARY_VECTOR];
    let conditional = [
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
    ];
    Ok(HARMLESS.iter().chain(HARMLESS_AND_OLD).map(|call| (*call, Vec::new())).chain(conditional).collect())
}

fn rule(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])?)
}

fn compile(allowed: BTreeMap<c_long, Vec<SeccompRule>>) -> Result<BpfProgram> {
    let filter = SeccompFilter::new(allowed, DENY, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?;
    // A filter cannot read the flags of `clone3`. Only for this error does the C library fall back to `clone`.
    let refuse_clone3 = [
        sock_filter { code: (libc::BPF_LD | libc::BPF_W | libc::BPF_ABS) as u16, jt: 0, jf: 0, k: 0 },
        sock_filter {
            code: (libc::BPF_JMP | libc::BPF_JEQ) as u16,
            jt: 0,
            jf: 1,
            k: libc::SYS_clone3 as u32,
        },
        returning(SeccompAction::Errno(libc::ENOSYS as u32).into()),
    ];
    Ok(refuse_clone3.into_iter().chain(BpfProgram::try_from(filter)?).collect())
}

fn returning(action: u32) -> sock_filter {
    sock_filter { code: libc::BPF_RET as u16, jt: 0, jf: 0, k: action }
}
