//! A worker's side of its process: taking its socket, and tying its life to the core's.

use super::kernel;
use super::socket::Socket;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

/// Each unconfined worker has a value of its own in this variable, and its descendants inherit that.
pub(super) const MARK_VARIABLE: &str = "ARCADE_WORKER";

/// Unix gives every process fine timers and quiet crashes unasked.
pub fn prepare_process() {}

/// Takes the worker's end of the socket that it was started with.
pub fn adopt_socket(number: i32) -> io::Result<Socket> {
    // SAFETY: this only asks whether the number is open, and keeps it from the plugin's children.
    if number < 3 || unsafe { libc::fcntl(number, libc::F_SETFD, libc::FD_CLOEXEC) } < 0 {
        return Err(io::Error::other("only the arcade itself starts workers"));
    }
    kernel::become_worker()?;
    // SAFETY: it is open, and nothing else in this new process owns it.
    Ok(unsafe { Socket::from_raw_fd(number) })
}

/// Makes C's `stdout` hand over each line at once, so that a crash loses none.
pub fn flush_each_line() {
    // SAFETY: nothing has used the stream yet, and it allocates its own buffer.
    unsafe { libc::setvbuf(kernel::C_STDOUT, std::ptr::null_mut(), libc::_IOLBF, 0) };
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
    kernel::adopt_orphans();
    // SAFETY: the handler only makes system calls.
    unsafe { libc::pthread_atfork(None, None, Some(close_sockets)) };
}

/// Ends the processes that the plugin has started, if it could start any.
pub fn finish_worker() {
    if SOCKETS[0].load(Ordering::Relaxed) >= 0 {
        kernel::end_descendants(&format!(
            "{MARK_VARIABLE}={}",
            std::env::var(MARK_VARIABLE).unwrap_or_default()
        ));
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
        kernel::wait_for_the_core_to_end(&socket);
        std::thread::sleep(grace);
        std::thread::sleep(EXTRA_GRACE.get().copied().unwrap_or_default());
        finish_worker();
        // SAFETY: always safe; unlike `exit` it runs none of the plugin's code.
        unsafe { libc::_exit(1) }
    });
}
