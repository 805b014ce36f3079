//! The sockets. Every guest has a link to the host, who passes on what guests say to each other.
//!
//! A link is a TCP stream, for what must arrive, and UDP datagrams on the same port, for what must be
//! quick. A thread serves them, so that nothing on the network can hold up a frame.

mod connect;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod handshake;
mod link;
mod listener;
mod pending_guest;
mod rate_limiter;
mod replay_window;
mod router;
mod session;
mod wire;

pub use router::{Absence, NetEvent};

use super::message::{DisconnectReason, Message};
use super::{Address, Code, Seat};
use crate::platform::wait_for_any;
use anyhow::Result;
use listener::Listener;
use router::Router;
use std::net::SocketAddr;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// The timers are checked this often while nothing arrives.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// The others get this long to receive our last messages.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Transport {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    router: Mutex<Router>,
    has_events: Condvar,
}

impl Transport {
    /// Listens for the guests of `seats`, the host's own included. Returns where.
    pub fn host(address: &Address, code: Code, seats: usize) -> Result<(Self, SocketAddr)> {
        let (listener, datagrams) = Listener::open(address, code)?;
        let (listening, shared) = (datagrams.local_addr()?, Arc::<Shared>::default());
        shared.router().open_as_host(listener, datagrams, seats);
        Ok((Self::start(shared, |_| {}), listening))
    }

    /// Returns at once; a failure comes as an event.
    pub fn join(address: Address, code: Code) -> Self {
        Self::start(Arc::default(), move |shared| {
            let admitted = connect::connect(&address, &code);
            shared.router().open_as_guest(admitted);
        })
    }

    fn start(shared: Arc<Shared>, first: impl FnOnce(&Shared) + Send + 'static) -> Self {
        let theirs = shared.clone();
        let thread = std::thread::spawn(move || {
            first(&theirs);
            theirs.serve();
        });
        Self { shared, thread: Some(thread) }
    }

    /// Sends to everybody else, reliably and in order.
    pub fn broadcast(&self, message: Message) {
        self.shared.router().send(None, message);
    }

    pub fn send(&self, seat: Seat, message: Message) {
        self.shared.router().send(Some(seat), message);
    }

    pub fn next_event(&self) -> Option<NetEvent> {
        self.shared.router().next_event()
    }

    /// Waits until there is an event, or `timeout` has passed.
    pub fn wait(&self, timeout: Duration) {
        drop(
            self.shared
                .has_events
                .wait_timeout_while(self.shared.router(), timeout, |router| !router.has_events()),
        );
    }

    /// Returns the bytes that wait to be sent on the slowest line.
    pub fn backlog(&self) -> usize {
        self.shared.router().backlog()
    }

    /// Returns the round trip of the slowest link, once it is known.
    pub fn round_trip(&self) -> Option<Duration> {
        self.shared.router().round_trip()
    }

    pub fn absence(&self) -> Option<Absence> {
        self.shared.router().absence()
    }

    /// Ends one guest's link, and frees the seat.
    pub fn kick(&self, seat: Seat) {
        self.shared.router().kick(seat);
    }

    /// From now on, whoever comes is told that the match is full.
    pub fn stop_admitting(&self) {
        self.shared.router().stop_admitting();
    }

    /// Tells the others why, and closes every socket.
    pub fn close(&mut self, disconnect_reason: DisconnectReason) {
        let Some(thread) = self.thread.take() else { return };
        let was_open = self.shared.router().close(disconnect_reason, Instant::now() + CLOSE_TIMEOUT);
        // A thread that is still waiting for a name or a connection ends by itself.
        if was_open {
            let _ = thread.join();
        }
    }
}

impl Drop for Transport {
    fn drop(&mut self) {
        self.close(DisconnectReason::Quit);
    }
}

impl Shared {
    fn router(&self) -> MutexGuard<'_, Router> {
        self.router.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self) {
        loop {
            let mut router = self.router();
            let goes_on = router.serve(Instant::now());
            if router.has_events() {
                self.has_events.notify_all();
            }
            if !goes_on {
                return;
            }
            let (sockets, timeout) =
                (router.sockets(), if router.backlog() > 0 { POLL_INTERVAL / 20 } else { POLL_INTERVAL });
            drop(router);
            wait_for_any(&sockets, timeout);
        }
    }
}
