//! The core's side of a worker's process: starting the program again, and ending it.

use super::handle::{checked, share};
use super::job::Job;
use super::socket::{Socket, socket_pair};
use crate::platform::ending::Ending;
use crate::platform::usage::{Usage, UsageWatch, WatchedProcess};
use std::io::{self, Write};
use std::os::windows::io::{AsHandle, AsRawHandle, AsRawSocket, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError};
use windows_sys::Win32::Foundation::{self as status, HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Console::GetConsoleCP;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, DETACHED_PROCESS, GetCurrentProcess, PROCESS_SYNCHRONIZE, TerminateProcess,
};

/// A process that the core ends has this status, as if a debugger had ended it.
const KILLED: i32 = status::DBG_TERMINATE_PROCESS;
const CRASHES: [(i32, &str); 8] = [
    (status::STATUS_ACCESS_VIOLATION, "access violation"),
    (status::STATUS_IN_PAGE_ERROR, "its file cannot be read"),
    (status::STATUS_STACK_OVERFLOW, "stack overflow"),
    (status::STATUS_STACK_BUFFER_OVERRUN, "abort"),
    (status::STATUS_HEAP_CORRUPTION, "heap corruption"),
    (status::STATUS_ILLEGAL_INSTRUCTION, "illegal instruction"),
    (status::STATUS_INTEGER_DIVIDE_BY_ZERO, "division by zero"),
    (status::STATUS_BREAKPOINT, "breakpoint"),
];

pub struct ChildProcess {
    child: Child,
    job: Job,
    usage: UsageWatch,
}

impl ChildProcess {
    /// Starts this program with the arguments that `prepare` gives it and one more: its socket's number.
    pub fn start(
        _is_confined: bool,
        needs_terminal: bool,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<(Self, Socket)> {
        let (mut ours, theirs) = socket_pair()?;
        let mut command = Command::new(std::env::current_exe()?);
        // SAFETY: the call takes nothing, and gives zero if there is no console.
        let shares_console = needs_terminal && unsafe { GetConsoleCP() } != 0;
        // A new group ignores Ctrl+C. A detached process outlasts the console's closing, and so can still save.
        command.creation_flags(if shares_console { CREATE_NEW_PROCESS_GROUP } else { DETACHED_PROCESS });
        prepare(&mut command);
        let child = spawn_with(theirs, &mut command)?;

        // The worker loads nothing until it has been sent these handles, and ends if they never come.
        let process = child.as_handle().try_clone_to_owned()?;
        let job = Job::around(&process)?;
        // With a handle of its own to the job, it outlives a killed core for long enough to save.
        share(job.0.as_raw_handle(), &process, 0)?;
        // SAFETY: the call takes nothing.
        let core = share(unsafe { GetCurrentProcess() }, &process, PROCESS_SYNCHRONIZE)?;
        ours.write_all(&core.to_le_bytes())?;
        Ok((Self { child, job, usage: UsageWatch::start(process) }, ours))
    }

    /// Kills the process and all that it has started.
    pub fn end(mut self) -> Ending {
        let excess = self.usage.stop();
        let was_over = excess.is_some() || matches!(self.child.try_wait(), Ok(Some(_)));
        // A process that is dying keeps its own exit status through this.
        self.job.end(KILLED as u32);
        let code = self.child.wait().ok().and_then(|status| status.code()).unwrap_or(KILLED);
        let was_killed = [KILLED, status::STATUS_CONTROL_C_EXIT].contains(&code);
        let description = match CRASHES.iter().find(|(known, _)| *known == code) {
            Some((_, name)) => format!("crashed ({name})"),
            None if was_killed => "was killed".to_owned(),
            None if u16::try_from(code).is_ok() || code == -1 => format!("exited with status {code}"),
            None => format!("crashed (exception {code:#X})"),
        };
        Ending { description: excess.unwrap_or(description), was_over, was_killed }
    }
}

/// A child gets every handle that can be inherited, and a worker that held another's socket would hide its crash.
/// So each socket can be inherited only during its own worker's start.
fn spawn_with(socket: Socket, command: &mut Command) -> io::Result<Child> {
    static STARTING: Mutex<()> = Mutex::new(());
    let _one_at_a_time = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
    let number = socket.as_raw_socket();
    // SAFETY: the socket is open.
    checked(unsafe { SetHandleInformation(number as HANDLE, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) })?;
    let child = command.arg(number.to_string()).spawn();
    drop(socket);
    child
}

impl WatchedProcess for OwnedHandle {
    /// Windows sets memory aside for all that a process has committed, so that is what counts.
    fn usage(&self) -> Option<Usage> {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the size is the struct's.
        checked(unsafe { GetProcessMemoryInfo(self.as_raw_handle(), &raw mut counters, size) }).ok()?;
        Some(Usage { memory: counters.PagefileUsage as u64, threads: None })
    }

    fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(self.as_raw_handle(), KILLED as u32) };
    }
}
