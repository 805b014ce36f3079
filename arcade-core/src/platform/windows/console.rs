//! Putting the console back, whatever became of the lib that had it.

use crate::platform::terminal_reset::reset_sequence;
use std::io::{IsTerminal, Write, stderr, stdin, stdout};
use std::os::windows::io::{AsRawHandle, RawHandle};
use windows_sys::Win32::System::Console::{
    CONSOLE_SCREEN_BUFFER_INFO, ENABLE_EXTENDED_FLAGS, ENABLE_INSERT_MODE, ENABLE_QUICK_EDIT_MODE, ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING,
    FlushConsoleInputBuffer, GetConsoleMode, GetConsoleOutputCP, GetConsoleProcessList,
    GetConsoleScreenBufferInfo, SetConsoleMode, SetConsoleOutputCP,
};
use windows_sys::Win32::System::Threading::{GetStartupInfoW, STARTF_USESHOWWINDOW, STARTUPINFOW};

/// The console's modes as they were before a lib opened. Dropping it restores them.
pub struct Terminal(Modes);

#[derive(PartialEq)]
struct Modes {
    input: Option<u32>,
    output: Option<u32>,
    code_page: u32,
}

impl Modes {
    fn current() -> Self {
        let mode_of = |handle: RawHandle| {
            let mut mode = 0;
            // SAFETY: the call checks the handle, and only fills in the mode.
            (unsafe { GetConsoleMode(handle, &raw mut mode) } != 0).then_some(mode)
        };
        Self {
            input: mode_of(stdin().as_raw_handle()),
            output: mode_of(stdout().as_raw_handle()),
            // SAFETY: the call takes nothing.
            code_page: unsafe { GetConsoleOutputCP() },
        }
    }
}

impl Terminal {
    pub fn remember() -> Self {
        Self(Modes::current())
    }

    /// A console has no jobs: it belongs to all the programs that share it.
    pub fn is_in_background() -> bool {
        false
    }

    /// Returns its width, unless the output goes elsewhere.
    pub fn columns() -> Option<usize> {
        let mut about = CONSOLE_SCREEN_BUFFER_INFO::default();
        // SAFETY: the call checks the handle, and only fills in the struct.
        let is_console = unsafe { GetConsoleScreenBufferInfo(stdout().as_raw_handle(), &raw mut about) } != 0;
        usize::try_from(about.srWindow.Right - about.srWindow.Left + 1).ok().filter(|_| is_console)
    }

    /// Returns whether a lib has taken the console over.
    pub fn is_taken(&self) -> bool {
        self.0.output.is_some() && Modes::current() != self.0
    }

    /// Forgets what was typed while no lib was reading, lest it steer the game later.
    pub fn discard_input() {
        // SAFETY: the call checks the handle. It fails when there is no console, and so nothing to forget.
        unsafe { FlushConsoleInputBuffer(stdin().as_raw_handle()) };
    }

    /// Does nothing if the lib has cleaned up after itself.
    pub fn restore(&self) {
        let Some(output) = self.0.output.filter(|_| self.is_taken()) else { return };
        // SAFETY: the call checks the handle. It fails only when the console is gone, as the writes do.
        let set_mode = |handle: RawHandle, mode: u32| _ = unsafe { SetConsoleMode(handle, mode) };
        set_mode(stdout().as_raw_handle(), ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        let _ = stdout().write_all(&reset_sequence()).and_then(|()| stdout().flush());
        set_mode(stdout().as_raw_handle(), output);
        if let Some(input) = self.0.input {
            // Without this flag the console neither tells nor changes quick edit, so that gets Windows' default.
            if input & ENABLE_EXTENDED_FLAGS == 0 {
                set_mode(stdin().as_raw_handle(), ENABLE_EXTENDED_FLAGS | ENABLE_QUICK_EDIT_MODE | ENABLE_INSERT_MODE);
            }
            set_mode(stdin().as_raw_handle(), input);
        }
        // SAFETY: the call takes only a number.
        unsafe { SetConsoleOutputCP(self.0.code_page) };
        Self::discard_input();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.restore();
    }
}

/// Waits for Enter if the arcade was started by a double click, since its console then closes with it.
pub fn keep_error_in_view() {
    let (mut start, mut processes) = (STARTUPINFOW::default(), [0; 2]);
    // SAFETY: each call only fills in what it is given.
    let is_alone = unsafe {
        GetStartupInfoW(&raw mut start);
        GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1
    };
    // Explorer says how the window is to be shown, and a script that nobody watches seldom does.
    if is_alone && start.dwFlags & STARTF_USESHOWWINDOW != 0 && stdin().is_terminal() && stderr().is_terminal() {
        let _ = write!(stderr(), "Press Enter to close this window.");
        let _ = stdin().read_line(&mut String::new());
    }
}
