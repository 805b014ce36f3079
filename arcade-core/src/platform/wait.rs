//! Waiting for sockets.

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use smallvec::SmallVec;
use std::sync::Arc;
use std::time::Duration;

/// Returns which of `sockets` can be read, after waiting up to `timeout` for one. A signal may end the wait.
pub fn wait_readable<const N: usize>(sockets: [&impl AsFd; N], timeout: Duration) -> [bool; N] {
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
    // Windows refuses to poll nothing.
    if sockets.is_empty() {
        return std::thread::sleep(timeout);
    }
    let watch = |socket| PollFd::from_borrowed_fd(AsFd::as_fd(socket), PollFlags::IN);
    let mut polled: Vec<_> = sockets.iter().map(Arc::as_ref).map(watch).collect();
    // After a signal, as after the timeout, the caller looks again.
    let _ = poll(&mut polled, Timespec::try_from(timeout).ok().as_ref());
}

/// The loop waits for every frame, and does not allocate for up to this many sockets.
const INLINE_SOCKETS: usize = 8;

/// A socket to wait for, until it can be read or, if wanted, written.
pub struct Interest<'a> {
    socket: BorrowedFd<'a>,
    wants_to_write: bool,
}

impl<'a> Interest<'a> {
    pub fn new(socket: &'a impl AsFd, wants_to_write: bool) -> Self {
        Self { socket: socket.as_fd(), wants_to_write }
    }
}

/// The sockets that could be read when a wait ended. Ask before opening any other, which may reuse a number.
#[derive(Default)]
pub struct Readiness(SmallVec<[RawFd; INLINE_SOCKETS]>);

impl Readiness {
    /// Waits up to `timeout` for one of `interests`. A signal may end the wait.
    pub fn wait<'a>(interests: impl Iterator<Item = Interest<'a>>, timeout: Duration) -> Self {
        let flags = |writes| if writes { PollFlags::IN | PollFlags::OUT } else { PollFlags::IN };
        let mut polled: SmallVec<[_; INLINE_SOCKETS]> =
            interests.map(|each| PollFd::from_borrowed_fd(each.socket, flags(each.wants_to_write))).collect();
        if poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()).is_err() {
            return Self::default();
        }
        let readable = polled.iter().filter(|socket| !(socket.revents() - PollFlags::OUT).is_empty());
        Self(readable.map(|socket| socket.as_fd().as_raw_fd()).collect())
    }

    pub fn is_readable(&self, socket: &impl AsFd) -> bool {
        self.0.contains(&socket.as_fd().as_raw_fd())
    }
}
