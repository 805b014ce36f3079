//! Sets the console's modes, writes to it, and finds its window.

use arcade_api::Result;
use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Console::*;
use windows_sys::core::BOOL;

/// The console's modes ask for the mouse and the focus. Kitty's keyboard protocol would replace its key records.
pub const REPORTS_ON: &str = "";
pub const REPORTS_OFF: &str = "";
/// Each write is a call to another process, which may paint between two of them. So most frames get one.
pub const CHUNK_SIZE: usize = 256 << 10;

/// Ctrl+C is a key in this mode. Without quick edit, a click is ours and does not begin a selection.
const RAW_INPUT: CONSOLE_MODE = ENABLE_EXTENDED_FLAGS | ENABLE_WINDOW_INPUT | ENABLE_MOUSE_INPUT;
/// In this mode a line feed goes straight down, and writing the last cell scrolls nothing.
const RAW_OUTPUT: CONSOLE_MODE = ENABLE_PROCESSED_OUTPUT
    | ENABLE_WRAP_AT_EOL_OUTPUT
    | ENABLE_VIRTUAL_TERMINAL_PROCESSING
    | DISABLE_NEWLINE_AUTO_RETURN;

pub fn input() -> HANDLE {
    io::stdin().as_raw_handle()
}

pub fn output() -> HANDLE {
    io::stdout().as_raw_handle()
}

pub fn succeeded(outcome: BOOL) -> io::Result<()> {
    if outcome == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Fails unless there is a console that may be taken over.
pub fn check() -> Result<()> {
    if mode(input()).and(mode(output())).is_ok() {
        Ok(())
    } else if io::stdin().is_terminal() && io::stdout().is_terminal() {
        // The standard library knows the pipes of mintty by their names.
        Err("this terminal has no Windows console; run `winpty arcade`, or use Windows Terminal".into())
    } else {
        Err("there is no terminal: input or output is redirected".into())
    }
}

/// Returns whether this is a Windows console on the user's own screen.
pub fn is_local_console() -> bool {
    std::env::var_os("SSH_CONNECTION").is_none()
}

/// Returns the part of the scroll-back buffer that shows.
pub fn window() -> io::Result<SMALL_RECT> {
    let mut info = CONSOLE_SCREEN_BUFFER_INFO::default();
    // SAFETY: The call fills `info`, and refuses a handle that is not a console's.
    succeeded(unsafe { GetConsoleScreenBufferInfo(output(), &mut info) })?;
    Ok(info.srWindow)
}

/// Dropping it discards the input that is waiting, and restores the modes.
pub struct RawMode {
    input: CONSOLE_MODE,
    output: CONSOLE_MODE,
}

impl RawMode {
    pub fn enter() -> Result<Self> {
        let saved = Self { input: mode(input())?, output: mode(output())? };
        set_mode(output(), RAW_OUTPUT).map_err(|_| {
            "this console shows no escape codes; turn off \"Use legacy console\" in its properties, or use \
             Windows Terminal"
        })?;
        set_mode(input(), RAW_INPUT | saved.input & (ENABLE_INSERT_MODE | ENABLE_AUTO_POSITION))?;
        Ok(saved)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        // SAFETY: The call takes no pointer. It and those below fail only when the console is gone.
        unsafe { FlushConsoleInputBuffer(input()) };
        // Without this flag the console neither tells nor changes quick edit, so that gets Windows' default.
        if self.input & ENABLE_EXTENDED_FLAGS == 0 {
            let _ = set_mode(input(), ENABLE_EXTENDED_FLAGS | ENABLE_QUICK_EDIT_MODE | ENABLE_INSERT_MODE);
        }
        let _ = set_mode(input(), self.input);
        let _ = set_mode(output(), self.output);
    }
}

fn mode(handle: HANDLE) -> io::Result<CONSOLE_MODE> {
    let mut mode = 0;
    // SAFETY: The call fills `mode`, and refuses a handle that is not a console's.
    succeeded(unsafe { GetConsoleMode(handle, &mut mode) }).map(|()| mode)
}

fn set_mode(handle: HANDLE, mode: CONSOLE_MODE) -> io::Result<()> {
    // SAFETY: The call takes no pointer, and refuses a handle that is not a console's.
    succeeded(unsafe { SetConsoleMode(handle, mode) })
}

/// It writes UTF-16, which no code page affects. `io::stdout()` would cut a frame at each line and every 4 kB.
pub struct Output(Vec<u16>);

impl Output {
    pub fn open() -> io::Result<Self> {
        mode(output()).map(|_| Self(Vec::new()))
    }

    /// `text` is UTF-8, and ends with a whole character.
    pub fn write(&mut self, text: &[u8]) -> io::Result<()> {
        self.0.clear();
        self.0.extend(String::from_utf8_lossy(text).encode_utf16());
        let mut rest = self.0.as_slice();
        while !rest.is_empty() {
            let (length, mut written) = (u32::try_from(rest.len()).unwrap_or(u32::MAX), 0);
            // SAFETY: `rest` has at least `length` units.
            succeeded(unsafe { WriteConsoleW(output(), rest.as_ptr(), length, &mut written, std::ptr::null()) })?;
            rest = rest.get(written as usize..).filter(|_| written > 0).ok_or(io::ErrorKind::WriteZero)?;
        }
        Ok(())
    }
}
