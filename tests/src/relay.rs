//! The relay simulates a bad network on loopback, between one guest and a host, and records what passes.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::mpsc;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::{Duration, Instant};

/// These are the sizes of the IPv4 headers with UDP and with TCP.
const HEADERS: [usize; 2] = [28, 52];

/// The chances are for each datagram, in percent. The stream is only delayed, as TCP mends the rest.
#[derive(Clone, Copy, Default)]
pub struct LinkConditions {
    pub round_trip: Duration,
    pub loss: u64,
    pub duplication: u64,
    /// Such a datagram is late by up to 40 ms, so that those after it overtake it.
    pub reordering: u64,
    /// Such a datagram is followed by copies that are cut off, changed and too long.
    pub junk: u64,
    /// The byte at this offset of the stream is changed, towards the host and towards the guest.
    pub changed_byte: [Option<usize>; 2],
}

#[derive(Clone, Copy, Default)]
pub struct Traffic {
    /// The counts include headers. The first is towards the host, and the second towards the guest.
    pub bytes: [usize; 2],
    pub datagrams: usize,
    pub lost: usize,
}

/// In each pair, the first went towards the host and the second towards the guest.
#[derive(Clone, Default)]
pub struct Recording {
    pub streams: [Vec<u8>; 2],
    pub datagrams: [Vec<Vec<u8>>; 2],
}

pub struct Relay {
    /// The guest joins this address.
    pub address: SocketAddr,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    conditions: LinkConditions,
    traffic: Traffic,
    recording: Recording,
    is_cut: bool,
    rng_state: u64,
    /// Each datagram's direction and bytes are keyed by when it is due, and by a number that breaks ties.
    in_flight: BTreeMap<(Instant, u64), (usize, Vec<u8>)>,
}

impl LinkConditions {
    /// Returns a link with a round trip of 150 ms, 10% loss, and every other fault.
    pub fn lossy() -> Self {
        let round_trip = Duration::from_millis(150);
        Self { round_trip, loss: 10, duplication: 5, reordering: 10, junk: 2, ..Self::default() }
    }
}

impl Relay {
    pub fn to(host: SocketAddr, conditions: LinkConditions) -> Self {
        assert!(host.ip().is_loopback());
        let bind = || TcpListener::bind((host.ip(), 0)).unwrap();
        let with_datagrams =
            |listener: TcpListener| Some((UdpSocket::bind(listener.local_addr().unwrap()).ok()?, listener));
        let (guest_socket, listener) = std::iter::repeat_with(bind).find_map(with_datagrams).unwrap();
        let state = Arc::new(Mutex::new(State { conditions, rng_state: 1, ..State::default() }));
        let relay = Self { address: listener.local_addr().unwrap(), state };
        let [for_datagrams, for_the_stream] = [(); 2].map(|()| Arc::downgrade(&relay.state));
        std::thread::spawn(move || forward_datagrams(&guest_socket, host, &for_datagrams));
        std::thread::spawn(move || {
            let ends = [listener.accept().unwrap().0, TcpStream::connect(host).unwrap()].map(Arc::new);
            for direction in [0, 1] {
                forward_stream(
                    ends[direction].clone(),
                    ends[1 - direction].clone(),
                    direction,
                    for_the_stream.clone(),
                );
            }
        });
        relay
    }

    /// While it is cut, datagrams are lost and the stream stands still.
    pub fn cut(&self, is_cut: bool) {
        self.state().is_cut = is_cut;
    }

    pub fn traffic(&self) -> Traffic {
        self.state().traffic
    }

    pub fn recording(&self) -> Recording {
        self.state().recording.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl State {
    fn random_below(&mut self, bound: u64) -> u64 {
        self.rng_state = self.rng_state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.rng_state >> 33) % bound
    }

    fn receive(&mut self, direction: usize, datagram: &[u8]) {
        let LinkConditions { round_trip, loss, duplication, reordering, junk, .. } = self.conditions;
        self.recording.datagrams[direction].push(datagram.to_vec());
        self.traffic.bytes[direction] += datagram.len() + HEADERS[0];
        self.traffic.datagrams += 1;
        if self.is_cut || self.random_below(100) < loss {
            self.traffic.lost += 1;
            return;
        }
        let mut copies = vec![datagram.to_vec(); 1 + usize::from(self.random_below(100) < duplication)];
        if self.random_below(100) < junk {
            let (place, mut changed) = (self.random_below(datagram.len() as u64) as usize, datagram.to_vec());
            changed[place] ^= 4;
            copies.extend([datagram[..place].to_vec(), changed, [datagram, &[0xff; 9000]].concat()]);
        }
        for copy in copies {
            let late = if self.random_below(100) < reordering { self.random_below(40) } else { 0 };
            let due = Instant::now() + round_trip / 2 + Duration::from_millis(late);
            self.in_flight.insert((due, self.rng_state), (direction, copy));
        }
    }
}

/// Returns `None` once the relay has been dropped.
fn forward_datagrams(guest_socket: &UdpSocket, host: SocketAddr, state: &Weak<Mutex<State>>) -> Option<()> {
    let host_socket = UdpSocket::bind((host.ip(), 0)).unwrap();
    let (sockets, mut senders, mut buffer) = ([guest_socket, &host_socket], [host; 2], [0; 2048]);
    sockets.iter().for_each(|socket| socket.set_nonblocking(true).unwrap());
    loop {
        std::thread::sleep(Duration::from_millis(1));
        let state = state.upgrade()?;
        let mut state = state.lock().ok()?;
        for direction in [0, 1] {
            while let Ok((size, from)) = sockets[direction].recv_from(&mut buffer) {
                senders[direction] = from;
                state.receive(direction, &buffer[..size]);
            }
        }
        while let Some(next) = state.in_flight.first_entry().filter(|next| next.key().0 <= Instant::now()) {
            let (direction, datagram) = next.remove();
            let _ = sockets[1 - direction].send_to(&datagram, senders[1 - direction]);
        }
    }
}

fn forward_stream(from: Arc<TcpStream>, to: Arc<TcpStream>, direction: usize, state: Weak<Mutex<State>>) {
    let ((sender, pieces), counted) = (mpsc::channel(), state.clone());
    std::thread::spawn(move || -> Option<()> {
        loop {
            let mut piece = vec![0; 64 << 10];
            let size = (&*from).read(&mut piece).ok().filter(|size| *size > 0)?;
            piece.truncate(size);
            let state = counted.upgrade()?;
            let mut state = state.lock().ok()?;
            let offset = state.recording.streams[direction].len();
            state.recording.streams[direction].extend(&piece);
            let changed = state.conditions.changed_byte[direction].and_then(|at| at.checked_sub(offset));
            if let Some(byte) = changed.and_then(|at| piece.get_mut(at)) {
                *byte ^= 4;
            }
            state.traffic.bytes[direction] += size + HEADERS[1];
            // The other side's acknowledgement counts too.
            state.traffic.bytes[1 - direction] += HEADERS[1];
            sender.send((Instant::now() + state.conditions.round_trip / 2, piece)).ok()?;
        }
    });
    std::thread::spawn(move || -> Option<()> {
        to.set_nodelay(true).ok()?;
        for (due, piece) in pieces {
            while Instant::now() < due || state.upgrade()?.lock().ok()?.is_cut {
                std::thread::sleep(Duration::from_millis(1));
            }
            (&*to).write_all(&piece).ok()?;
        }
        to.shutdown(Shutdown::Write).ok()
    });
}
