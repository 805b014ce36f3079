//! The core's side of a worker's process: starting the program again, and ending it.

use super::kernel;
use super::process::MARK_VARIABLE;
use super::signals::leave_signals_to_the_core;
use super::socket::Socket;
use crate::platform::ending::Ending;
use crate::platform::usage::{Usage, UsageWatch, WatchedProcess};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering};

/// A confined worker gets these variables and no others. The loader and the runtimes read them.
const KEPT_VARIABLES: [&str; 4] = ["LD_LIBRARY_PATH", "LD_PRELOAD", "RUST_BACKTRACE", "TZ"];

pub struct ChildProcess {
    child: Child,
    usage: UsageWatch,
    /// What its descendants are known by. A confined worker can have none.
    mark: Option<String>,
}

impl ChildProcess {
    /// Starts this program with the arguments that `prepare` gives it and one more: its socket's number.
    pub fn start(
        is_confined: bool,
        _needs_terminal: bool,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<(Self, Socket)> {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let (ours, theirs) = kernel::socket_pair()?;
        let number = theirs.as_raw_fd();
        let mut command = Command::new(kernel::own_program()?);
        let mark = (!is_confined)
            .then(|| format!("{}.{}", std::process::id(), STARTED.fetch_add(1, Ordering::Relaxed)));
        if let Some(mark) = &mark {
            kernel::adopt_orphans();
            command.env(MARK_VARIABLE, mark);
        } else {
            command
                .env_clear()
                .envs(KEPT_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        }
        prepare(command.arg0("arcade"));
        command.arg(number.to_string());
        // SAFETY: the hook only makes system calls, and its descriptor stays open until we return.
        unsafe {
            command.pre_exec(move || {
                leave_signals_to_the_core();
                Ok(fcntl_setfd(BorrowedFd::borrow_raw(number), FdFlags::empty())?)
            })
        };
        let child = command.spawn()?;
        let usage = UsageWatch::start(Pid::from_child(&child));
        Ok((Self { child, usage, mark }, ours))
    }

    /// Kills the process and all that it has started.
    pub fn end(mut self) -> Ending {
        let pid = Pid::from_child(&self.child);
        let excess = self.usage.stop();
        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let was_over = excess.is_some() || matches!(waitid(WaitId::Pid(pid), without_reaping), Ok(Some(_)));
        // A process that is dying keeps its own exit status through this.
        let status = self.child.kill().and_then(|()| self.child.wait()).unwrap_or_default();
        self.mark.iter().for_each(|mark| kernel::end_marked(&format!("{MARK_VARIABLE}={mark}")));
        let was_killed =
            status.signal().is_some_and(|signal| [libc::SIGKILL, libc::SIGTERM].contains(&signal));
        Ending { description: excess.unwrap_or_else(|| describe(status, was_killed)), was_over, was_killed }
    }
}

impl WatchedProcess for Pid {
    fn usage(&self) -> Option<Usage> {
        kernel::usage_of(*self)
    }

    fn kill(&self) {
        let _ = kill_process(*self, Signal::KILL);
    }
}

fn describe(status: ExitStatus, was_killed: bool) -> String {
    match (status.code(), status.signal()) {
        (Some(code), _) => format!("exited with status {code}"),
        (_, Some(signal)) => {
            let name = signal_hook::low_level::signal_name(signal).unwrap_or("an unknown signal");
            format!("{} ({name})", if was_killed { "was killed" } else { "crashed" })
        }
        _ => "ended".to_owned(),
    }
}
