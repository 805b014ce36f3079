//! Signals, which the core owns and reads in its loop.

use crate::platform::signal::Signal;
use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use std::io;
use std::os::unix::net::UnixStream;

pub const CAN_SUSPEND: bool = true;

pub struct Signals(SignalDelivery<UnixStream, SignalOnly>);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let (read, write) = UnixStream::pair()?;
        SignalDelivery::with_pipe(read, write, SignalOnly, [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP])
            .map(Self)
    }

    /// Returns a socket that is readable when a signal is pending.
    pub fn socket(&self) -> &UnixStream {
        self.0.get_read()
    }

    /// Returns the most serious of the pending signals, and forgets them all.
    pub fn take(&mut self) -> Option<Signal> {
        let ends = self.0.pending().map(|signal| signal != SIGTSTP).max()?;
        Some(if ends { Signal::End } else { Signal::Suspend })
    }

    /// Stops until the shell continues us. With `whole_job`, so does whatever started us (such as
    /// `make`), as the terminal would have done for Ctrl+Z had it not been in raw mode.
    pub fn stop_until_continued(&self, whole_job: bool) {
        // SAFETY: zeroes are a valid `sigaction`, and the handler is put back as it was.
        unsafe {
            let (default, mut handler): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
            libc::sigaction(SIGTSTP, &raw const default, &raw mut handler);
            libc::kill(if whole_job { 0 } else { libc::getpid() }, SIGTSTP);
            libc::sigaction(SIGTSTP, &raw const handler, std::ptr::null_mut());
        }
    }
}

/// Returns the names of the signals that end or stop a process, and that have a handler in this one.
pub fn handled_signals() -> Vec<String> {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only reads.
    let is_handled = |signal: &i32| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(*signal, std::ptr::null(), &raw mut action);
        ![libc::SIG_DFL, libc::SIG_IGN].contains(&action.sa_sigaction)
    };
    let handled = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP].into_iter().filter(is_handled);
    handled.filter_map(signal_hook::low_level::signal_name).map(String::from).collect()
}

/// The terminal sends these to the whole job, and the core decides what follows. A worker calls this before
/// its `exec`, or a Ctrl+Z as it starts would stop it and leave the core waiting.
pub(super) fn leave_signals_to_the_core() {
    [SIGINT, SIGHUP, SIGQUIT, SIGTSTP].into_iter().for_each(ignore);
}

/// A logout sends SIGTERM to the whole job. Call this in a worker that has work to save first.
pub fn outlast_logout() {
    ignore(SIGTERM);
}

fn ignore(signal: i32) {
    // SAFETY: ignoring a signal runs no code of ours.
    unsafe { libc::signal(signal, libc::SIG_IGN) };
}
