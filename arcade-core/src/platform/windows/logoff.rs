//! Learns that the user is logging off or shutting down, which Windows tells only to a window.

use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::System::Threading::SetProcessShutdownParameters;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MSG, RegisterClassW, WM_CLOSE,
    WM_ENDSESSION, WNDCLASSW,
};
use windows_sys::w;

/// Windows ends programs from the highest level down. The core goes first, while its workers still answer.
const EARLY_SHUTDOWN_LEVEL: u32 = 0x3ff;

static ON_END: OnceLock<fn() -> !> = OnceLock::new();

/// Calls `on_end` on a thread of its own when the session ends, or when `taskkill` asks the arcade to close.
pub fn watch(on_end: fn() -> !) {
    ON_END.get_or_init(|| {
        std::thread::spawn(serve_a_hidden_window);
        on_end
    });
}

fn serve_a_hidden_window() {
    let name = w!("arcade-session");
    // SAFETY: the class has a static name and a procedure of the right type, and the message outlives each call.
    unsafe {
        SetProcessShutdownParameters(EARLY_SHUTDOWN_LEVEL, 0);
        let program = GetModuleHandleW(null());
        let class = WNDCLASSW {
            lpfnWndProc: Some(receive),
            hInstance: program,
            lpszClassName: name,
            ..WNDCLASSW::default()
        };
        RegisterClassW(&raw const class);
        // A window that is made for messages alone would miss those that go to everyone.
        CreateWindowExW(0, name, null(), 0, 0, 0, 0, 0, null_mut(), null_mut(), program, null());
        let mut message = MSG::default();
        while GetMessageW(&raw mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&raw const message);
        }
    }
}

extern "system" fn receive(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    if message == WM_CLOSE || message == WM_ENDSESSION && first != 0 {
        ON_END.wait()();
    }
    // SAFETY: these are the arguments that Windows has given.
    unsafe { DefWindowProcW(window, message, first, second) }
}
