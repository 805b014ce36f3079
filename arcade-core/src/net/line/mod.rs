//! The sockets. Every guest has a line to the host, who passes on what guests say to each other.
//!
//! A line is a TCP stream, for what must arrive, and UDP datagrams on the same port, for what must be
//! quick. A thread serves them, so that nothing on the network can hold up a frame.

mod door;
mod handshake;
mod link;
mod switchboard;
mod wire;

pub use switchboard::{Absence, News};

use super::message::{Message, Parting};
use super::{Address, Code, Seat};
use crate::platform::wait_for_any;
use anyhow::Result;
use door::Door;
use std::net::SocketAddr;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use switchboard::Switchboard;

/// Between two looks at the timers, while nothing arrives.
const GLANCE: Duration = Duration::from_millis(20);
/// How long the others get to take in our last words.
const PARTING_TIME: Duration = Duration::from_secs(2);

pub struct Lines {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    board: Mutex<Switchboard>,
    has_news: Condvar,
}

impl Lines {
    /// Listens for the guests of `seats`, the host's own included. Returns where.
    pub fn host(address: &Address, code: Code, seats: usize) -> Result<(Self, SocketAddr)> {
        let (door, datagrams) = Door::open(address, code)?;
        let (listening, shared) = (datagrams.local_addr()?, Arc::<Shared>::default());
        shared.board().open_as_host(door, datagrams, seats);
        Ok((Self::start(shared, |_| {}), listening))
    }

    /// Returns at once; a failure comes as news.
    pub fn join(address: Address, code: Code) -> Self {
        Self::start(Arc::default(), move |shared| {
            let admitted = handshake::knock(&address, &code);
            shared.board().open_as_guest(admitted);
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

    /// To everybody else, reliably and in order.
    pub fn tell_all(&self, message: Message) {
        self.shared.board().post(None, message);
    }

    pub fn tell(&self, seat: Seat, message: Message) {
        self.shared.board().post(Some(seat), message);
    }

    pub fn news(&self) -> Option<News> {
        self.shared.board().take_news()
    }

    /// Until there is news, or `timeout` has passed.
    pub fn wait(&self, timeout: Duration) {
        drop(
            self.shared.has_news.wait_timeout_while(self.shared.board(), timeout, |board| !board.has_news()),
        );
    }

    /// The bytes that wait to be sent on the slowest line.
    pub fn backlog(&self) -> usize {
        self.shared.board().backlog()
    }

    /// Of the slowest line, once it is known.
    pub fn round_trip(&self) -> Option<Duration> {
        self.shared.board().round_trip()
    }

    pub fn absence(&self) -> Option<Absence> {
        self.shared.board().absence()
    }

    /// Ends one guest's line, and frees the seat.
    pub fn dismiss(&self, seat: Seat) {
        self.shared.board().dismiss(seat);
    }

    /// From now on, whoever comes is told that the match is full.
    pub fn admit_no_more(&self) {
        self.shared.board().admit_no_more();
    }

    /// Tells the others why, and closes every socket.
    pub fn close(&mut self, parting: Parting) {
        let Some(thread) = self.thread.take() else { return };
        let was_open = self.shared.board().close(parting, Instant::now() + PARTING_TIME);
        // A thread that is still waiting for a name or a connection ends by itself.
        if was_open {
            let _ = thread.join();
        }
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.close(Parting::Quit);
    }
}

impl Shared {
    fn board(&self) -> MutexGuard<'_, Switchboard> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self) {
        loop {
            let mut board = self.board();
            let goes_on = board.serve(Instant::now());
            if board.has_news() {
                self.has_news.notify_all();
            }
            if !goes_on {
                return;
            }
            let (sockets, timeout) =
                (board.sockets(), if board.backlog() > 0 { GLANCE / 20 } else { GLANCE });
            drop(board);
            wait_for_any(&sockets, timeout);
        }
    }
}
