//! Waiting for sockets.

use super::Socket;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::time::Duration;

/// Which of `sockets` can be read, after waiting up to `timeout` for one. A signal may end the wait.
pub fn wait_readable<const N: usize>(sockets: [&Socket; N], timeout: Duration) -> [bool; N] {
    let mut polled = sockets.map(|socket| PollFd::new(socket, PollFlags::IN));
    match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
        Ok(_) => polled.map(|socket| !socket.revents().is_empty()),
        Err(_) => [false; N],
    }
}
