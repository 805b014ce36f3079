//! Reads the clipboard's text.

use arcade_api::keyboard::MAX_PASTE;
use windows_sys::Win32::System::DataExchange::{CloseClipboard, GetClipboardData, OpenClipboard};
use windows_sys::Win32::System::Memory::{GlobalLock, GlobalSize, GlobalUnlock};

const CF_UNICODETEXT: u32 = 13;

/// Returns `None` for a picture, and while another program has the clipboard open.
pub fn text() -> Option<String> {
    // SAFETY: reading needs no window. The memory is read within its size, while it is locked.
    unsafe {
        if OpenClipboard(std::ptr::null_mut()) == 0 {
            return None;
        }
        let memory = GetClipboardData(CF_UNICODETEXT);
        let start = GlobalLock(memory).cast::<u16>();
        let text = (!start.is_null()).then(|| {
            let units = std::slice::from_raw_parts(start, (GlobalSize(memory) / 2).min(MAX_PASTE * 2));
            let text = String::from_utf16_lossy(units.split(|unit| *unit == 0).next().unwrap_or_default());
            GlobalUnlock(memory);
            text
        });
        CloseClipboard();
        text
    }
}
