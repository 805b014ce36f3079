//! A terminal that nobody looks at, for a worker that must not touch the user's.

use super::kernel;
use rustix::termios::{Winsize, tcsetwinsize};
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

pub struct Pty {
    master: File,
    terminal: OwnedFd,
}

impl Pty {
    /// Opens one of the standard screen's size. A game gets one too, or its `/dev/tty` would be the user's.
    pub fn open(_is_for_a_lib: bool) -> io::Result<Self> {
        let (master, terminal) = kernel::open_pty()?;
        tcsetwinsize(&terminal, Winsize { ws_col: 80, ws_row: 24, ws_xpixel: 640, ws_ypixel: 384 })?;
        Ok(Self { master: master.into(), terminal })
    }

    /// Returns a function that makes this a command's input and output, and its `/dev/tty` too. The reader gives
    /// what is written to the terminal, and fails once nobody has it open.
    pub fn seat(self) -> io::Result<(impl FnOnce(&mut Command), impl Read + Send + 'static)> {
        let (output, input) = (self.terminal.try_clone()?, self.terminal);
        let seat = |command: &mut Command| {
            let take_over = || {
                rustix::process::setsid()?;
                Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
            };
            // SAFETY: the hook makes two system calls and allocates nothing.
            unsafe { command.stdin(input).stdout(output).env("TERM", "xterm-256color").pre_exec(take_over) };
        };
        Ok((seat, self.master))
    }
}

/// Returns the text on a worker's own terminal that the core's reader does not get. Here that gets it all.
pub fn terminal_text() -> String {
    String::new()
}
