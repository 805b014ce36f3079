//! A worker's side of its process: taking its socket, and tying its life to the core's.

use super::handle::checked;
use super::hidden_console;
use super::socket::Socket;
use std::io::{self, Read};
use std::os::windows::io::FromRawSocket;
use std::sync::{OnceLock, mpsc};
use std::time::Duration;
use windows_sys::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::System::Diagnostics::Debug::{
    EXCEPTION_EXECUTE_HANDLER, EXCEPTION_POINTERS, SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode, SetUnhandledExceptionFilter,
};
use windows_sys::Win32::System::LibraryLoader::SetDllDirectoryW;
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, INFINITE, PROCESS_POWER_THROTTLING_CURRENT_VERSION, PROCESS_POWER_THROTTLING_STATE,
    PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION, ProcessPowerThrottling, SetProcessInformation,
    TerminateProcess, WaitForSingleObject,
};

/// This is the number of a handle to the core's process.
static CORE: OnceLock<u64> = OnceLock::new();
static EXTRA_GRACE: OnceLock<Duration> = OnceLock::new();

/// Makes waits end on time: Windows would round each up to 15.6 ms, which is a whole tick. It also keeps the current
/// folder, which may hold downloads, out of the search for the drivers that a lib loads.
pub fn prepare_process() {
    // Windows 11 grants fine timers to a process with no window only if it insists.
    let insist = PROCESS_POWER_THROTTLING_STATE {
        Version: PROCESS_POWER_THROTTLING_CURRENT_VERSION,
        ControlMask: PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION,
        StateMask: 0,
    };
    let size = size_of_val(&insist) as u32;
    // SAFETY: the struct and its size are those of the class that is named. An older Windows refuses the call.
    unsafe {
        SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, (&raw const insist).cast(), size);
        timeBeginPeriod(1);
        SetDllDirectoryW(windows_sys::w!(""));
    }
}

/// Takes the worker's end of the socket that it was started with.
pub fn adopt_socket(number: i32) -> io::Result<Socket> {
    let not_ours = |_| io::Error::other("only the arcade itself starts workers");
    // SAFETY: this only asks whether the number is open, and keeps it from the plugin's children.
    checked(unsafe { SetHandleInformation(number as HANDLE, HANDLE_FLAG_INHERIT, 0) }).map_err(not_ours)?;
    rustix::net::wsa_startup()?;
    // SAFETY: it is open, and nothing else in this new process owns it.
    let inherited = unsafe { Socket::from_raw_socket(number as u64) };
    // Winsock is sure to know only the sockets that it has made in this process.
    let (mut socket, mut core) = (inherited.try_clone().map_err(not_ours)?, [0; 8]);
    socket.read_exact(&mut core).map_err(not_ours)?;
    CORE.get_or_init(|| u64::from_le_bytes(core));
    // SAFETY: the filter has the type that the call names. With these flags, a bad DLL opens no dialog.
    unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
        SetUnhandledExceptionFilter(Some(end_after_a_crash));
    }
    hidden_console::take_if_given()?;
    Ok(socket)
}

/// Windows would first write a report or start a debugger, and the core would take that wait for a hang.
unsafe extern "system" fn end_after_a_crash(crash: *const EXCEPTION_POINTERS) -> i32 {
    // SAFETY: Windows gives a filter both structs.
    unsafe { TerminateProcess(GetCurrentProcess(), (*(*crash).ExceptionRecord).ExceptionCode as u32) };
    EXCEPTION_EXECUTE_HANDLER
}

/// Makes C's `stdout` and `stderr` hand over all at once, so that a crash loses nothing. Windows buffers both when
/// they are pipes, and cannot do so by lines.
pub fn flush_each_line() {
    unsafe extern "C" {
        safe fn __acrt_iob_func(descriptor: u32) -> *mut libc::FILE;
    }
    for stream in [1, 2].map(|descriptor| __acrt_iob_func(descriptor)) {
        // SAFETY: nothing has used the stream yet.
        unsafe { libc::setvbuf(stream, std::ptr::null_mut(), libc::_IONBF, 0) };
    }
}

/// The worker's job holds whatever the plugin starts, and no child inherits these sockets.
pub fn expect_children(_sockets: [&Socket; 2]) {}

/// Waits to be ended by the core. Ending first would reset the socket, and Windows then drops what the core has not
/// yet read.
pub fn finish_worker() {
    wait_for_the_core_to_end();
}

/// Makes [`end_with_peer`] wait so much longer.
pub fn extend_grace(extra: Duration) {
    EXTRA_GRACE.get_or_init(|| extra);
}

/// Ends this process `grace` after the core has ended, even if a plugin hangs.
pub fn end_with_peer(_socket: Socket, grace: Duration) {
    let (report_start, started) = mpsc::channel();
    std::thread::spawn(move || {
        let _ = report_start.send(());
        wait_for_the_core_to_end();
        std::thread::sleep(grace);
        std::thread::sleep(EXTRA_GRACE.get().copied().unwrap_or_default());
        // SAFETY: always safe; unlike `exit` it runs none of the plugin's code.
        unsafe { TerminateProcess(GetCurrentProcess(), 1) };
    });
    // No thread can start while a library is being loaded, and a plugin may hang just then.
    let _ = started.recv();
}

fn wait_for_the_core_to_end() {
    // SAFETY: the handle stays open for as long as this process lasts.
    CORE.get().inspect(|core| _ = unsafe { WaitForSingleObject(**core as HANDLE, INFINITE) });
}
