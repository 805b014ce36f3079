//! What macOS does in its own way for sockets, terminals, displays and libraries.

use crate::platform::binary::{is_binary, why_foreign};
use crate::platform::screens::is_set;
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::net::sockopt::{set_socket_recv_buffer_size, set_socket_send_buffer_size};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use std::io::{self, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

/// The system's own 8 KiB would cut each frame into many writes.
const SOCKET_BUFFER_BYTES: usize = 256 << 10;

pub fn socket_pair() -> io::Result<(UnixStream, UnixStream)> {
    let pair = UnixStream::pair()?;
    for socket in [&pair.0, &pair.1] {
        set_socket_send_buffer_size(socket, SOCKET_BUFFER_BYTES)?;
        set_socket_recv_buffer_size(socket, SOCKET_BUFFER_BYTES)?;
    }
    Ok(pair)
}

/// Returns how many of `bytes` the socket had room for. Here `MSG_DONTWAIT` does not keep a send from waiting.
pub fn send_without_waiting(mut socket: &UnixStream, bytes: &[u8]) -> io::Result<usize> {
    socket.set_nonblocking(true)?;
    let sent = socket.write(bytes);
    socket.set_nonblocking(false)?;
    match sent {
        Err(error) if [ErrorKind::WouldBlock, ErrorKind::Interrupted].contains(&error.kind()) => Ok(0),
        sent => sent,
    }
}

/// Returns the master and the terminal.
pub fn open_pty() -> io::Result<(OwnedFd, OwnedFd)> {
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    fcntl_setfd(&master, FdFlags::CLOEXEC)?;
    grantpt(&master)?;
    unlockpt(&master)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = rustix::fs::open(ptsname(&master, Vec::new())?, flags, Mode::empty())?;
    Ok((master, terminal))
}

/// A window would open on the machine's own screen, and not on that of a user who has come by SSH.
pub fn has_display() -> bool {
    !is_set("SSH_CONNECTION") || is_set("SDL_VIDEODRIVER")
}

/// No rights depend on this here, so it is left to the loader to refuse a program.
pub fn is_shared_library(path: &Path) -> bool {
    is_binary(path) && why_foreign(path).is_none()
}
