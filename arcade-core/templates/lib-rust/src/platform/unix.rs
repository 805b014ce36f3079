//! The terminal of Linux and macOS.

use rustix::event::{PollFd, PollFlags, poll};
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcgetwinsize, tcsetattr};
use std::io::{Result, stdin, stdout};
use std::time::Duration;

/// While this lives, keys come at once and unechoed. It holds the settings from before.
pub struct Tty(Termios);

impl Tty {
    pub fn take() -> Result<Self> {
        let before = tcgetattr(stdin())?;
        let mut raw = before.clone();
        raw.make_raw();
        tcsetattr(stdin(), OptionalActions::Now, &raw)?;
        Ok(Self(before))
    }

    /// Returns the columns and the rows.
    pub fn size(&self) -> Option<(i32, i32)> {
        tcgetwinsize(stdout()).ok().map(|room| (room.ws_col.into(), room.ws_row.into()))
    }

    /// Returns what has been typed, which may be nothing, or `None` if the terminal is gone.
    pub fn read(&self, wait: Duration) -> Option<String> {
        if poll(&mut [PollFd::new(&stdin(), PollFlags::IN)], Some(&wait.try_into().ok()?)) != Ok(1) {
            return Some(String::new());
        }
        let mut bytes = [0; 1024];
        let count = rustix::io::read(stdin(), &mut bytes).ok().filter(|count| *count > 0)?;
        Some(String::from_utf8_lossy(&bytes[..count]).into())
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        let _ = tcsetattr(stdin(), OptionalActions::Flush, &self.0);
    }
}
