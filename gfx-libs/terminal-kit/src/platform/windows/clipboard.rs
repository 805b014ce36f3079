//! Reads the text on the clipboard.

use arcade_api::keyboard::MAX_PASTE;
use windows_sys::Win32::System::DataExchange::{CloseClipboard, GetClipboardData, OpenClipboard};
use windows_sys::Win32::System::Memory::{GlobalLock, GlobalSize, GlobalUnlock};

const CF_UNICODETEXT: u32 = 13;

/// Returns nothing if it holds no text, or another program has it open.
pub fn text() -> String {
    let mut text = String::new();
    // SAFETY: The data stays in place while the clipboard is open and the data is locked. No more is read
    // than it has.
    unsafe {
        if OpenClipboard(std::ptr::null_mut()) == 0 {
            return text;
        }
        let data = GetClipboardData(CF_UNICODETEXT);
        let start = if data.is_null() { data } else { GlobalLock(data) };
        if !start.is_null() {
            let units = std::slice::from_raw_parts(start.cast::<u16>(), (GlobalSize(data) / 2).min(2 * MAX_PASTE));
            text = String::from_utf16_lossy(units.split(|unit| *unit == 0).next().unwrap_or_default());
            GlobalUnlock(data);
        }
        CloseClipboard();
    }
    text
}
