//! The window's procedure. It only answers Windows and keeps a list, since it is called from within other calls.

use arcade_api::{EventFlags, Result};
use std::cell::{Cell, RefCell};
use std::ptr::{null, null_mut};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{SC_SCREENSAVE, ValidateRect};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyState, ReleaseCapture, SetCapture, VIRTUAL_KEY, VK_F4, VK_LCONTROL, VK_MENU, VK_RCONTROL, VK_RMENU,
    VK_SHIFT,
};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

/// These bits of a mouse message are the left, the right and the middle button.
const BUTTONS: WPARAM = 0x13;

thread_local! {
    static RECEIVED: RefCell<Vec<Message>> = const { RefCell::new(Vec::new()) };
    static CREATION: Cell<Creation> = const { Cell::new(Creation::Done) };
    pub static KEEPS_AWAKE: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone, Copy, PartialEq)]
enum Creation {
    Awaited,
    UnderWay,
    Done,
}

pub struct Message {
    pub kind: u32,
    pub first: WPARAM,
    pub second: LPARAM,
    /// These were down when the message came.
    pub modifiers: EventFlags,
}

/// Takes over the window that `create` makes, and keeps it from being shown meanwhile, as minifb would.
pub fn create_hidden<T>(create: impl FnOnce() -> T) -> Result<T> {
    // SAFETY: a hook for this thread alone needs no module.
    let hook = unsafe { SetWindowsHookExW(WH_CBT, Some(watch_creation), null_mut(), GetCurrentThreadId()) };
    if hook.is_null() {
        return Err(format!("cannot open a window: {}", std::io::Error::last_os_error()).into());
    }
    CREATION.set(Creation::Awaited);
    let created = create();
    CREATION.set(Creation::Done);
    // SAFETY: this is the hook's last use.
    unsafe { UnhookWindowsHookEx(hook) };
    take();
    Ok(created)
}

pub fn dispatch() {
    let mut message = MSG::default();
    // SAFETY: the message outlives each call.
    unsafe {
        while PeekMessageW(&mut message, null_mut(), 0, 0, PM_REMOVE) != 0 {
            TranslateMessage(&message);
            DispatchMessageW(&message);
        }
    }
}

pub fn are_waiting() -> bool {
    RECEIVED.with_borrow(|received| !received.is_empty())
}

pub fn take() -> Vec<Message> {
    RECEIVED.take()
}

unsafe extern "system" fn watch_creation(code: i32, first: WPARAM, second: LPARAM) -> LRESULT {
    match code as u32 {
        // Windows creates others for input methods, but only after this one.
        HCBT_CREATEWND if CREATION.get() == Creation::Awaited => {
            CREATION.set(Creation::UnderWay);
            let procedure: WNDPROC = Some(receive);
            let address = procedure.map_or(0, |known| known as usize as _);
            // SAFETY: the parameter is the new window, and the function has the type of a window procedure.
            unsafe { SetWindowLongPtrW(first as HWND, GWLP_WNDPROC, address) };
        }
        HCBT_ACTIVATE | HCBT_SETFOCUS => return 1,
        _ => {}
    }
    // SAFETY: the arguments are those that Windows gave.
    unsafe { CallNextHookEx(null_mut(), code, first, second) }
}

unsafe extern "system" fn receive(window: HWND, kind: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    // SAFETY: the arguments are those that Windows gave.
    let by_default = || unsafe { DefWindowProcW(window, kind, first, second) };
    match kind {
        WM_WINDOWPOSCHANGING if CREATION.get() == Creation::UnderWay => {
            // SAFETY: this message points to a change that may be altered.
            let change = unsafe { &mut *(second as *mut WINDOWPOS) };
            change.flags = change.flags & !SWP_SHOWWINDOW | SWP_NOACTIVATE;
            return 0;
        }
        WM_SYSCOMMAND => match first as u32 & 0xfff0 {
            // Alt and F10 would open the window's menu, and Alt with a letter would beep.
            SC_KEYMENU => return 0,
            SC_SCREENSAVE | SC_MONITORPOWER if KEEPS_AWAKE.get() => return 0,
            _ => return by_default(),
        },
        WM_SYSKEYDOWN if first == usize::from(VK_F4) => return by_default(),
        // SAFETY: a null rectangle stands for the whole window.
        WM_PAINT => _ = unsafe { ValidateRect(window, null()) },
        // SAFETY: it takes no pointers. A release outside the window then comes here too.
        WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = unsafe { SetCapture(window) },
        // SAFETY: it takes no pointers.
        WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if first & BUTTONS == 0 => _ = unsafe { ReleaseCapture() },
        WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP | WM_MOUSEMOVE | WM_MOUSEWHEEL => {}
        WM_KEYDOWN | WM_KEYUP | WM_SYSKEYDOWN | WM_SYSKEYUP | WM_CHAR | WM_INPUTLANGCHANGE => {}
        WM_CLOSE | WM_MOVE | WM_SIZE | WM_SETFOCUS | WM_KILLFOCUS => {}
        _ => return by_default(),
    }
    let message = Message { kind, first, second, modifiers: modifiers() };
    RECEIVED.with_borrow_mut(|received| received.push(message));
    (kind == WM_INPUTLANGCHANGE).into()
}

fn modifiers() -> EventFlags {
    // SAFETY: it takes no pointers.
    let is_down = |key: VIRTUAL_KEY| unsafe { GetKeyState(key.into()) } < 0;
    // Windows reports AltGr as the right Alt and the left Ctrl.
    let is_alt_gr = is_down(VK_RMENU) && is_down(VK_LCONTROL);
    EventFlags::SHIFT.when(is_down(VK_SHIFT))
        | EventFlags::CONTROL.when(is_down(VK_RCONTROL) || is_down(VK_LCONTROL) && !is_alt_gr)
        | EventFlags::ALT.when(is_down(VK_MENU) && !is_alt_gr)
}
