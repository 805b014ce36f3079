//! This relay on loopback passes TCP on at a limited rate. It buffers without limit, as a bad router does.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak, mpsc};
use std::time::{Duration, Instant};

const PACKET_BYTES: usize = 1448;
const HEADER_BYTES: usize = 52;

pub struct SlowLink {
    pub address: SocketAddr,
    is_cut: Arc<AtomicBool>,
}

impl SlowLink {
    pub fn to(server: SocketAddr, bits_per_second: f64, round_trip: Duration) -> Self {
        assert!(server.ip().is_loopback());
        let listener = TcpListener::bind((server.ip(), 0)).unwrap();
        let link = Self { address: listener.local_addr().unwrap(), is_cut: Arc::default() };
        let is_cut = Arc::downgrade(&link.is_cut);
        std::thread::spawn(move || {
            for client in listener.incoming().flatten().take_while(|_| is_cut.strong_count() > 0) {
                let Ok(server) = TcpStream::connect(server) else { continue };
                for (from, to) in [(&client, &server), (&server, &client)] {
                    let [from, to] = [from, to].map(|stream| stream.try_clone().unwrap());
                    carry(from, to, bits_per_second, round_trip / 2, is_cut.clone());
                }
            }
        });
        link
    }

    /// While it is cut, each connection ends as soon as it carries anything.
    pub fn cut(&self, is_cut: bool) {
        self.is_cut.store(is_cut, Ordering::Relaxed);
    }
}

fn carry(
    mut from: TcpStream,
    mut to: TcpStream,
    bits_per_second: f64,
    delay: Duration,
    is_cut: Weak<AtomicBool>,
) {
    let (queue, packets) = mpsc::channel::<(Instant, Vec<u8>)>();
    std::thread::spawn(move || {
        let (mut packet, mut free_at) = ([0; PACKET_BYTES], Instant::now());
        while let Ok(count @ 1..) = from.read(&mut packet) {
            free_at = free_at.max(Instant::now())
                + Duration::from_secs_f64((count + HEADER_BYTES) as f64 * 8.0 / bits_per_second);
            let is_up = is_cut.upgrade().is_some_and(|is_cut| !is_cut.load(Ordering::Relaxed));
            if !is_up || queue.send((free_at + delay, packet[..count].to_vec())).is_err() {
                return;
            }
        }
    });
    std::thread::spawn(move || {
        let _ = to.set_nodelay(true);
        let _ = packets.iter().try_for_each(|(due, packet)| {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&packet)
        });
        let _ = to.shutdown(Shutdown::Both);
    });
}
