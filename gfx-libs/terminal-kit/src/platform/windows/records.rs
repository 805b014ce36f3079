//! Waits for the console's input records, and reads them.

use super::console::{self, succeeded};
use crate::platform::console_keys::KeyRecord;
use std::io;
use std::time::Duration;
use windows_sys::Win32::Foundation::{HANDLE, WAIT_FAILED, WAIT_OBJECT_0};
use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::System::Threading::{INFINITE, WaitForMultipleObjects};

pub enum Record {
    Key(KeyRecord),
    Mouse(MOUSE_EVENT_RECORD),
    Focus(bool),
    Resize,
}

/// Returns the index of the first handle that is ready, or `None` after the timeout.
pub fn wait(handles: &[HANDLE], timeout: Option<Duration>) -> io::Result<Option<usize>> {
    let milliseconds = timeout.map_or(INFINITE, |timeout| timeout.as_micros().div_ceil(1000) as u32);
    // SAFETY: The pointer and the count are those of a slice.
    match unsafe { WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), 0, milliseconds) } {
        WAIT_FAILED => Err(io::Error::last_os_error()),
        outcome => Ok(Some((outcome - WAIT_OBJECT_0) as usize).filter(|index| *index < handles.len())),
    }
}

/// Takes all that are waiting, so that no made-up press is parted from its release.
pub fn read() -> io::Result<Vec<Record>> {
    let mut count = 0;
    // SAFETY: The call fills `count`.
    succeeded(unsafe { GetNumberOfConsoleInputEvents(console::input(), &mut count) })?;
    let mut records = vec![INPUT_RECORD::default(); count as usize];
    if count > 0 {
        // SAFETY: There is room for `count` records.
        succeeded(unsafe { ReadConsoleInputW(console::input(), records.as_mut_ptr(), count, &mut count) })?;
    }
    Ok(records.iter().take(count as usize).filter_map(convert).collect())
}

fn convert(record: &INPUT_RECORD) -> Option<Record> {
    // SAFETY: The type says which member of the union is meant, and any bits are valid in each.
    Some(unsafe {
        match record.EventType.into() {
            KEY_EVENT => Record::Key(KeyRecord {
                is_down: record.Event.KeyEvent.bKeyDown != 0,
                repeats: record.Event.KeyEvent.wRepeatCount,
                virtual_key: record.Event.KeyEvent.wVirtualKeyCode,
                scan_code: record.Event.KeyEvent.wVirtualScanCode,
                unit: record.Event.KeyEvent.uChar.UnicodeChar,
                state: record.Event.KeyEvent.dwControlKeyState,
            }),
            MOUSE_EVENT => Record::Mouse(record.Event.MouseEvent),
            FOCUS_EVENT => Record::Focus(record.Event.FocusEvent.bSetFocus != 0),
            WINDOW_BUFFER_SIZE_EVENT => Record::Resize,
            _ => return None,
        }
    })
}
