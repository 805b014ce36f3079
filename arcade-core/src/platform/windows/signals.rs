//! Ctrl+C, the closing of the console and the user's logging off, which the core reads in its loop.

use super::handle::checked;
use super::logoff;
use super::socket::{Socket, socket_pair};
use crate::platform::signal::Signal;
use std::io::{self, Read, Write};
use std::sync::{Mutex, PoisonError};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Threading::SetProcessShutdownParameters;
use windows_sys::core::BOOL;

pub const CAN_SUSPEND: bool = false;
/// Windows ends programs from the highest level down, and gives 0x280 to one that does not choose.
const LATE_SHUTDOWN_LEVEL: u32 = 0x100;
/// These are the signals of the C library that end a process.
const C_SIGNALS: [(i32, &str); 3] = [(libc::SIGINT, "SIGINT"), (libc::SIGTERM, "SIGTERM"), (21, "SIGBREAK")];

/// The handlers write a byte to this.
static WRITER: Mutex<Option<Socket>> = Mutex::new(None);

pub struct Signals(Socket);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let (reader, writer) = socket_pair()?;
        reader.set_nonblocking(true)?;
        *WRITER.lock().unwrap_or_else(PoisonError::into_inner) = Some(writer);
        // SAFETY: the handler has the type that the call names.
        checked(unsafe { SetConsoleCtrlHandler(Some(handle_console_event), 1) })?;
        logoff::watch(end_before_the_system_does);
        Ok(Self(reader))
    }

    /// Returns a socket that is readable when a signal is pending.
    pub fn socket(&self) -> &Socket {
        &self.0
    }

    /// Returns the most serious of the pending signals, and forgets them all.
    pub fn take(&mut self) -> Option<Signal> {
        self.0.read(&mut [0; 256]).is_ok().then_some(Signal::End)
    }

    /// Windows has no job control, so the arcade goes on at once.
    pub fn stop_until_continued(&self, _whole_job: bool) {}
}

extern "system" fn handle_console_event(event: u32) -> BOOL {
    match event {
        CTRL_C_EVENT | CTRL_BREAK_EVENT => ask_to_end(),
        _ => end_before_the_system_does(),
    }
    1
}

fn ask_to_end() {
    if let Some(writer) = &mut *WRITER.lock().unwrap_or_else(PoisonError::into_inner) {
        // It fails only if the arcade is ending already.
        let _ = writer.write(&[0]);
    }
}

/// Windows ends the process as soon as this returns, so it never does: the loop stores the run and exits.
fn end_before_the_system_does() -> ! {
    ask_to_end();
    loop {
        std::thread::park();
    }
}

/// Returns the names of the signals that end a process, and that have a handler in this one.
pub fn handled_signals() -> Vec<String> {
    // SAFETY: the handler is put back as it was.
    let is_handled = |signal: i32| unsafe {
        let handler = libc::signal(signal, libc::SIG_IGN);
        libc::signal(signal, handler);
        ![libc::SIG_DFL, libc::SIG_IGN].contains(&handler)
    };
    C_SIGNALS.into_iter().filter(|(signal, _)| is_handled(*signal)).map(|(_, name)| name.to_owned()).collect()
}

/// Call this in a worker that has work to save. When the user logs off, it is then ended after the core.
pub fn outlast_logout() {
    // SAFETY: the call takes only numbers.
    unsafe { SetProcessShutdownParameters(LATE_SHUTDOWN_LEVEL, 0) };
}
