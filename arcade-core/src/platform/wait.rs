//! Waiting for sockets.

use super::Socket;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

/// Which of `sockets` can be read, after waiting up to `timeout` for one. A signal may end the wait.
pub fn wait_readable<const N: usize>(sockets: [&Socket; N], timeout: Duration) -> [bool; N] {
    let mut polled = sockets.map(|socket| PollFd::new(socket, PollFlags::IN));
    match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
        Ok(_) => polled.map(|socket| !socket.revents().is_empty()),
        Err(_) => [false; N],
    }
}

/// A socket that stays open for as long as it is waited for.
pub type Watched = Arc<dyn AsFd + Send + Sync>;

/// Waits up to `timeout` until one of `sockets` can be read.
pub fn wait_for_any(sockets: &[Watched], timeout: Duration) {
    let mut polled: Vec<_> = sockets.iter().map(|socket| PollFd::new(socket, PollFlags::IN)).collect();
    // After a signal, as after the timeout, the caller looks again.
    let _ = poll(&mut polled, Timespec::try_from(timeout).ok().as_ref());
}
