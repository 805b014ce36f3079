//! What Linux does in its own way for sockets, terminals and displays.

use crate::platform::screens::is_set;
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use std::io::{self, ErrorKind};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

pub fn socket_pair() -> io::Result<(UnixStream, UnixStream)> {
    UnixStream::pair()
}

/// Returns how many of `bytes` the socket had room for.
pub fn send_without_waiting(socket: &UnixStream, bytes: &[u8]) -> io::Result<usize> {
    let flags = libc::MSG_DONTWAIT | libc::MSG_NOSIGNAL;
    // SAFETY: the socket is open, and the pointer and length are those of one slice.
    let sent = unsafe { libc::send(socket.as_raw_fd(), bytes.as_ptr().cast(), bytes.len(), flags) };
    match usize::try_from(sent).map_err(|_| io::Error::last_os_error()) {
        Err(error) if [ErrorKind::WouldBlock, ErrorKind::Interrupted].contains(&error.kind()) => Ok(0),
        sent => sent,
    }
}

/// Returns the master and the terminal.
pub fn open_pty() -> io::Result<(OwnedFd, OwnedFd)> {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let master = openpt(flags)?;
    unlockpt(&master)?;
    Ok(ioctl_tiocgptpeer(&master, flags).map(|terminal| (master, terminal))?)
}

pub fn has_display() -> bool {
    // SDL can draw on the Linux console with no display server.
    let is_console = std::env::var("TERM").is_ok_and(|name| name == "linux");
    is_console || ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"].into_iter().any(is_set)
}
