//! A worker's side of its process: taking its socket, and tying its life to the core's.

use super::{descendants, usage};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

pub type Socket = std::os::unix::net::UnixStream;

/// Takes the worker's end of the socket that it was started with.
pub fn adopt_socket(number: i32) -> io::Result<Socket> {
    // SAFETY: this only asks whether the number is open, and keeps it from the plugin's children.
    if number < 3 || unsafe { libc::fcntl(number, libc::F_SETFD, libc::FD_CLOEXEC) } < 0 {
        return Err(io::Error::other("only the arcade itself starts workers"));
    }
    // Process lists would otherwise call it "exe".
    rustix::thread::set_name(c"arcade-worker")?;
    usage::volunteer_for_the_oom_killer();
    // SAFETY: it is open, and nothing else in this new process owns it.
    Ok(unsafe { Socket::from_raw_fd(number) })
}

/// Makes C's `stdout` hand over each line at once, so that a crash loses none.
pub fn flush_each_line() {
    unsafe extern "C" {
        static stdout: *mut libc::FILE;
    }
    // SAFETY: nothing has used the stream yet, and it allocates its own buffer.
    unsafe { libc::setvbuf(stdout, std::ptr::null_mut(), libc::_IOLBF, 0) };
}

/// These are -1 in a worker that cannot fork.
static SOCKETS: [AtomicI32; 2] = [const { AtomicI32::new(-1) }; 2];

/// Prepares an unconfined worker for a plugin that forks. A child that kept `sockets` open would hide a crash.
pub fn expect_children(sockets: [&Socket; 2]) {
    extern "C" fn close_sockets() {
        for socket in &SOCKETS {
            // SAFETY: this runs in a new child, which has no business with the core.
            unsafe { libc::close(socket.swap(-1, Ordering::Relaxed)) };
        }
    }
    SOCKETS.iter().zip(sockets).for_each(|(slot, socket)| slot.store(socket.as_raw_fd(), Ordering::Relaxed));
    descendants::adopt_orphans();
    // SAFETY: the handler only makes system calls.
    unsafe { libc::pthread_atfork(None, None, Some(close_sockets)) };
}

/// Ends the processes that the plugin has started, if it could start any.
pub fn end_children() {
    if SOCKETS[0].load(Ordering::Relaxed) >= 0 {
        descendants::end_all();
    }
}

static EXTRA_GRACE: OnceLock<Duration> = OnceLock::new();

/// Makes [`end_with_peer`] wait so much longer.
pub fn extend_grace(extra: Duration) {
    EXTRA_GRACE.get_or_init(|| extra);
}

/// Ends this process `grace` after the other end of `socket` closes, even if a plugin hangs.
pub fn end_with_peer(socket: Socket, grace: Duration) {
    std::thread::spawn(move || {
        while poll(&mut [PollFd::new(&socket, PollFlags::empty())], None) == Err(Errno::INTR) {}
        std::thread::sleep(grace);
        std::thread::sleep(EXTRA_GRACE.get().copied().unwrap_or_default());
        end_children();
        // SAFETY: always safe; unlike `exit` it runs none of the plugin's code.
        unsafe { libc::_exit(1) }
    });
}
