//! Waits on the thread's message queue. A window that is never seen takes wake-ups, also during a modal loop.

use crate::platform::side_stack::suspend;
use arcade_api::{Result, Waker};
use std::cell::Cell;
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, DestroyWindow, GWLP_WNDPROC, HWND_MESSAGE, KillTimer,
    MWMO_INPUTAVAILABLE, MsgWaitForMultipleObjectsEx, QS_ALLINPUT, SendNotifyMessageW, SetTimer,
    SetWindowLongPtrW, WM_APP, WM_TIMER, WNDPROC,
};
use windows_sys::w;

/// Dispatching that takes longer than this is in a modal loop.
const MODAL_AFTER: Duration = Duration::from_millis(10);
const TIMER: usize = 1;
const TIMER_MILLISECONDS: u32 = 15;

thread_local! {
    /// A wake-up may be taken from the queue while the lib draws, and must then end the next wait.
    static IS_WOKEN: Cell<bool> = const { Cell::new(false) };
    static DISPATCH_START: Cell<Option<Instant>> = const { Cell::new(None) };
}

pub struct Queue(HWND);

impl Queue {
    pub fn new() -> Result<Self> {
        // SAFETY: the class is one of the system's, and the other pointers may be null.
        let window = unsafe {
            CreateWindowExW(0, w!("Message"), null(), 0, 0, 0, 0, 0, HWND_MESSAGE, null_mut(), null_mut(), null())
        };
        if window.is_null() {
            return Err(format!("cannot take messages: {}", std::io::Error::last_os_error()).into());
        }
        let procedure: WNDPROC = Some(receive);
        // SAFETY: the window is this thread's, and the function has the type of a window procedure.
        unsafe { SetWindowLongPtrW(window, GWLP_WNDPROC, procedure.map_or(0, |known| known as usize as _)) };
        Ok(Self(window))
    }

    pub fn wait_and_dispatch(&self, wait: Duration, dispatch: impl FnOnce()) {
        let milliseconds = if IS_WOKEN.get() { 0 } else { wait.as_millis() as u32 };
        // SAFETY: there are no handles to wait for, and the window is this thread's.
        unsafe {
            MsgWaitForMultipleObjectsEx(0, null(), milliseconds, QS_ALLINPUT, MWMO_INPUTAVAILABLE);
            // The timer lets a window be redrawn as it is resized, even if no frames come.
            SetTimer(self.0, TIMER, TIMER_MILLISECONDS, None);
        }
        DISPATCH_START.set(Some(Instant::now()));
        dispatch();
        DISPATCH_START.set(None);
        IS_WOKEN.set(false);
        // SAFETY: it takes no pointers.
        unsafe { KillTimer(self.0, TIMER) };
    }

    /// The message is sent rather than posted. While a button of the title bar is held, Windows takes only the
    /// mouse's messages from the queue, but still delivers those that are sent.
    pub fn waker(&self) -> Waker {
        let window = self.0 as usize;
        // SAFETY: the message has no pointers, and any thread may send it.
        Box::new(move || _ = unsafe { SendNotifyMessageW(window as HWND, WM_APP, 0, 0) })
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // SAFETY: the window is this thread's, and this is its last use.
        unsafe { DestroyWindow(self.0) };
    }
}

unsafe extern "system" fn receive(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    match message {
        WM_APP => IS_WOKEN.set(true),
        WM_TIMER => {}
        // SAFETY: the arguments are those that Windows gave.
        _ => return unsafe { DefWindowProcW(window, message, first, second) },
    }
    if DISPATCH_START.get().is_some_and(|start| start.elapsed() >= MODAL_AFTER) {
        suspend();
        // Wake-ups pile up during a slow frame, and come before any input. So the loop gets a whole turn.
        DISPATCH_START.set(Some(Instant::now()));
    }
    0
}
