//! Deals with the desktop's scale and with the foreground.

use arcade_api::Result;
use windows_sys::Win32::Foundation::{CloseHandle, FALSE, HWND, LPARAM, TRUE};
use windows_sys::Win32::System::Threading::{
    AttachThreadInput, GetCurrentThreadId, OpenProcess, PROCESS_NAME_NATIVE,
    PROCESS_QUERY_LIMITED_INFORMATION, QueryFullProcessImageNameW,
};
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    EnumThreadWindows, GetForegroundWindow, GetWindowThreadProcessId, IsHungAppWindow, IsWindowVisible,
    SetForegroundWindow,
};
use windows_sys::core::BOOL;

const MAX_PATH_UNITS: usize = 32_768;

/// Call it before anything else that has to do with windows. All sizes and places are then in real pixels, and
/// Windows does not blur the picture by enlarging it.
pub fn prepare_thread() -> Result<()> {
    // SAFETY: the context is one of the system's. It fails only if the process has chosen one already.
    unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
    Ok(())
}

/// Gives the keyboard to the window that this thread has just shown, unless the user has gone to another program.
pub fn take_foreground() {
    unsafe extern "system" fn visit(window: HWND, _: LPARAM) -> BOOL {
        // SAFETY: it takes no pointers.
        if unsafe { IsWindowVisible(window) } == FALSE {
            return TRUE;
        }
        bring_forward(window);
        FALSE
    }
    // SAFETY: the function ignores its parameter.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(visit), 0) };
}

/// In a swap the foreground belongs to the last lib's process, and Windows refuses it to any other. Two threads
/// that share their input count as one.
fn bring_forward(window: HWND) {
    // SAFETY: the only pointer is to a local, and a window that has gone makes these fail harmlessly.
    unsafe {
        if SetForegroundWindow(window) != FALSE {
            return;
        }
        let (holder, mut process) = (GetForegroundWindow(), 0);
        let thread = GetWindowThreadProcessId(holder, &mut process);
        let is_arcade = program_of(process).is_some_and(|path| Some(path) == program_of(std::process::id()));
        if is_arcade
            && IsHungAppWindow(holder) == FALSE
            && AttachThreadInput(GetCurrentThreadId(), thread, TRUE) != FALSE
        {
            SetForegroundWindow(window);
            AttachThreadInput(GetCurrentThreadId(), thread, FALSE);
        }
    }
}

fn program_of(process: u32) -> Option<Vec<u16>> {
    // SAFETY: it takes no pointers.
    let handle = unsafe { OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process) };
    if handle.is_null() {
        return None;
    }
    let (mut path, mut length) = (vec![0; MAX_PATH_UNITS], MAX_PATH_UNITS as u32);
    // SAFETY: the buffer has the length that is given, and this is the handle's last use.
    let is_known = unsafe {
        let is_known = QueryFullProcessImageNameW(handle, PROCESS_NAME_NATIVE, path.as_mut_ptr(), &mut length);
        CloseHandle(handle);
        is_known
    };
    path.truncate(length as usize);
    (is_known != FALSE).then_some(path)
}
