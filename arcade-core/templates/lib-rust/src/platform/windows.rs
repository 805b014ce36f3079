//! The console of Windows.

use std::io::{Error, Result, stdin, stdout};
use std::os::windows::io::AsRawHandle;
use std::time::Duration;
use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::System::Threading::WaitForSingleObject;

/// While this lives, keys come at once and unechoed. It holds the settings from before.
pub struct Tty {
    input_mode: u32,
    output_mode: u32,
}

impl Tty {
    pub fn take() -> Result<Self> {
        let (input, output) = (stdin().as_raw_handle(), stdout().as_raw_handle());
        let (mut input_mode, mut output_mode) = (0, 0);
        // SAFETY: the handles stay open, and the modes are there to be written.
        let is_taken = unsafe {
            GetConsoleMode(input, &mut input_mode) != 0
                && GetConsoleMode(output, &mut output_mode) != 0
                && SetConsoleMode(output, ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
                && SetConsoleMode(input, ENABLE_VIRTUAL_TERMINAL_INPUT) != 0
        };
        if is_taken { Ok(Self { input_mode, output_mode }) } else { Err(Error::last_os_error()) }
    }

    /// Returns the columns and the rows.
    pub fn size(&self) -> Option<(i32, i32)> {
        let mut info = CONSOLE_SCREEN_BUFFER_INFO::default();
        // SAFETY: the handle stays open, and `info` is there to be written.
        let is_known = unsafe { GetConsoleScreenBufferInfo(stdout().as_raw_handle(), &mut info) } != 0;
        let room = info.srWindow;
        is_known.then(|| (i32::from(room.Right - room.Left) + 1, i32::from(room.Bottom - room.Top) + 1))
    }

    /// Returns what has been typed, which may be nothing, or `None` if the terminal is gone.
    pub fn read(&self, wait: Duration) -> Option<String> {
        let (input, mut records, mut count) = (stdin().as_raw_handle(), [INPUT_RECORD::default(); 256], 0);
        // SAFETY: the handle stays open, there is room for the records, and only a key's is read as a key.
        unsafe {
            // Reading stdin would wait on when all that has come is a release or a change of focus.
            if WaitForSingleObject(input, wait.as_millis() as u32) != WAIT_TIMEOUT
                && ReadConsoleInputW(input, records.as_mut_ptr(), records.len() as u32, &mut count) == 0
            {
                return None;
            }
            let keys = records[..count as usize].iter().filter(|record| record.EventType == KEY_EVENT as u16);
            let presses = keys.map(|record| record.Event.KeyEvent).filter(|key| key.bKeyDown != 0);
            let typed = presses.map(|key| key.uChar.UnicodeChar).filter(|unit| *unit != 0);
            Some(char::decode_utf16(typed).flatten().collect())
        }
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        // SAFETY: the handles stay open.
        unsafe {
            FlushConsoleInputBuffer(stdin().as_raw_handle());
            SetConsoleMode(stdin().as_raw_handle(), self.input_mode);
            SetConsoleMode(stdout().as_raw_handle(), self.output_mode);
        }
    }
}
