//! A console that nobody looks at, for a worker that must not touch the user's.

use super::handle::checked;
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, IntoRawHandle};
use std::os::windows::process::CommandExt;
use std::process::Command;
use windows_sys::Win32::System::Console::{
    CONSOLE_SCREEN_BUFFER_INFO, COORD, GetConsoleScreenBufferInfo, ReadConsoleOutputCharacterW,
    STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

/// A worker that has this variable has a console of its own.
const VARIABLE: &str = "ARCADE_HIDDEN_CONSOLE";

/// Windows makes the console itself, when the worker starts.
pub struct Pty {
    is_for_a_lib: bool,
}

impl Pty {
    /// A console is one more process to start, so only a lib gets one. Any other worker has none at all.
    pub fn open(is_for_a_lib: bool) -> io::Result<Self> {
        Ok(Self { is_for_a_lib })
    }

    /// Returns a function that gives a command the console. Only that worker can read it, with [`terminal_text`],
    /// so the reader is empty.
    pub fn seat(self) -> io::Result<(impl FnOnce(&mut Command), impl Read + Send + 'static)> {
        let seat = move |command: &mut Command| {
            if self.is_for_a_lib {
                command.creation_flags(CREATE_NO_WINDOW).env(VARIABLE, "1");
            }
        };
        Ok((seat, io::empty()))
    }
}

/// Makes the worker's own console its input and output, for Windows and for the C library.
pub(super) fn take_if_given() -> io::Result<()> {
    if std::env::var_os(VARIABLE).is_none() {
        return Ok(());
    }
    for (name, standard, descriptor) in [("CONIN$", STD_INPUT_HANDLE, 0), ("CONOUT$", STD_OUTPUT_HANDLE, 1)] {
        let handle = open(name)?.into_raw_handle();
        // SAFETY: the handle is never closed, and nothing has used the old streams yet.
        unsafe {
            libc::dup2(libc::open_osfhandle(handle as isize, libc::O_TEXT), descriptor);
            checked(SetStdHandle(standard, handle))?;
        }
    }
    Ok(())
}

/// Returns the text on a worker's own console.
pub fn terminal_text() -> String {
    let read = || {
        let (screen, mut about, mut count) = (open("CONOUT$")?, CONSOLE_SCREEN_BUFFER_INFO::default(), 0);
        // SAFETY: the handle is open, and the call only fills in the struct.
        checked(unsafe { GetConsoleScreenBufferInfo(screen.as_raw_handle(), &raw mut about) })?;
        let length = about.dwSize.X as u32 * (about.srWindow.Bottom as u32 + 1);
        let mut text = vec![0; length as usize];
        // SAFETY: the length is the buffer's.
        checked(unsafe {
            let start = COORD { X: 0, Y: 0 };
            ReadConsoleOutputCharacterW(
                screen.as_raw_handle(),
                text.as_mut_ptr(),
                length,
                start,
                &raw mut count,
            )
        })?;
        io::Result::Ok(String::from_utf16_lossy(&text[..count as usize]))
    };
    read().unwrap_or_default()
}

fn open(name: &str) -> io::Result<File> {
    File::options().read(true).write(true).open(name)
}
