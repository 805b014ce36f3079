//! Reads the terminal's bytes, and follows its size.

#[cfg(target_os = "linux")]
use super::local_keyboard::LocalKeyboard;
use super::wait::first_readable;
use crate::decoder::{Decoder, Message};
use arcade_api::{Event, EventKind, Result};
use rustix::io::Errno;
use rustix::stdio::{stdin, stdout};
use signal_hook::SigId;
use signal_hook::consts::SIGWINCH;
use std::io::Read;
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

pub struct Input {
    /// A resize writes to this socket, and closing it ends the input.
    control: UnixStream,
    #[cfg(target_os = "linux")]
    keyboard: LocalKeyboard,
}

/// Dropping it ends the input.
pub struct InputGuard {
    control: UnixStream,
    resizes: SigId,
}

impl Input {
    pub fn open() -> Result<(Self, InputGuard)> {
        let (ours, theirs) = UnixStream::pair()?;
        let resizes = signal_hook::low_level::pipe::register(SIGWINCH, ours.try_clone()?)?;
        let input = Self {
            control: theirs,
            #[cfg(target_os = "linux")]
            keyboard: LocalKeyboard::connect(),
        };
        Ok((input, InputGuard { control: ours, resizes }))
    }

    pub fn size(&mut self) -> Result<Event> {
        let size = rustix::termios::tcgetwinsize(stdout())?;
        Ok(Event::new(EventKind::RESIZE, 0).at(size.ws_col.into(), size.ws_row.into()))
    }

    /// Waits for messages. Returns `None` once the guard has been dropped, and fails if the terminal is gone.
    pub fn read(&mut self, decoder: &mut Decoder) -> Result<Option<Vec<Message>>> {
        let (files, timeout) = (vec![self.control.as_fd(), stdin()], decoder.timeout(Instant::now()));
        #[cfg(target_os = "linux")]
        let (files, timeout) = (
            Vec::from_iter(files.into_iter().chain(self.keyboard.socket())),
            timeout.into_iter().chain(self.keyboard.timeout()).min(),
        );
        let (mut messages, mut bytes) = (Vec::new(), [0; 1024]);
        let count = match first_readable(&files, timeout)? {
            Some(0) if self.control.read(&mut bytes)? == 0 => return Ok(None),
            Some(0) => {
                messages.push(Message::Event(self.size()?));
                0
            }
            Some(1) => read_terminal(&mut bytes)?,
            _ => 0,
        };
        let now = Instant::now();
        messages.extend(decoder.decode(&bytes[..count], now));
        #[cfg(target_os = "linux")]
        let messages = self.keyboard.refine(messages, now);
        Ok(Some(messages))
    }
}

impl Drop for InputGuard {
    fn drop(&mut self) {
        signal_hook::low_level::unregister(self.resizes);
        let _ = self.control.shutdown(Shutdown::Both);
    }
}

/// Returns the next that the terminal sends within `timeout`, which may be nothing.
pub fn read_replies(timeout: Duration) -> Result<String> {
    let mut bytes = [0; 1024];
    let count = match first_readable(&[stdin()], Some(timeout))? {
        Some(_) => read_terminal(&mut bytes)?,
        None => 0,
    };
    Ok(String::from_utf8_lossy(&bytes[..count]).into_owned())
}

fn read_terminal(bytes: &mut [u8]) -> Result<usize> {
    match rustix::io::read(stdin(), bytes) {
        Ok(count @ 1..) => Ok(count),
        Err(Errno::INTR | Errno::AGAIN) => Ok(0),
        _ => Err("the terminal is gone".into()),
    }
}
