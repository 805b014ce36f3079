//! This part measures what guests in a browser cost, and how soon they see the game.

use crate::table::Row;
use crate::timing::{FRAME_MS, percent_of_a_core};
use arcade_api::GamepadButton;
use arcade_tests::{Artifacts, Home, Link, PageClient, Received, SlowLink, Tty};
use std::collections::HashMap;
use std::thread::{JoinHandle, sleep, spawn};
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_secs(10);
/// The countdown is over after this.
const SETTLING: Duration = Duration::from_secs(3);
const ROUND_TRIP: Duration = Duration::from_millis(40);
const LAMP: &str = r#"
arcade.game { modes = { { id = "pair", name = "Pair", players = 2 } } }
local is_lit = false
function tick() is_lit = arcade.is_down("a", 2) end
function draw() arcade.text(is_lit and "on" or "off", 0, 0) end
"#;

/// This is what one guest has got after `SETTLING`.
#[derive(Default)]
struct Seen {
    bytes: usize,
    pictures: Vec<Instant>,
    /// Each block of sound is the same for all guests, so it tells when one of them is behind.
    sounds: Vec<(Vec<u8>, Instant)>,
}

pub fn measure(built: &Artifacts) {
    let (one, seen) = watched(built, "muncher", 1);
    let (_home, tty, _) = share_demo(built, "muncher");
    sleep(SETTLING);
    let before = tty.bytes_received();
    let alone = percent_of_a_core(tty.process(), PERIOD);
    Row {
        measure: "Muncher for one guest, with sound",
        unit: "kB/s",
        ours: kilobytes_a_second(seen.bytes),
        peer: ("as text in a terminal", kilobytes_a_second(tty.bytes_received() - before)),
        target: Some(100.0),
    }
    .print();
    drop(tty);
    Row {
        measure: "CPU of muncher with one guest",
        unit: "%",
        ours: one,
        peer: ("with none", alone),
        target: None,
    }
    .print();
    Row {
        measure: "CPU of muncher with 16 guests",
        unit: "%",
        ours: watched(built, "muncher", 16).0,
        peer: ("with one", one),
        target: Some(2.0 * one),
    }
    .print();
    measure_key_to_picture(built);
    ["muncher", "spheres", "manor"].into_iter().for_each(|game| measure_slow_link(built, game));
}

fn share(home: &Home, game: &str) -> (Tty, Link) {
    let tty =
        home.play(&format!("terminal --game {game} --seed 1 --ticks 99999 --sound off --share 127.0.0.1:0"));
    (tty, Link::logged(home, 1))
}

fn share_demo(built: &Artifacts, game: &str) -> (Home, Tty, Link) {
    let home = Home::of(built, &format!("{game} terminal web"));
    let (tty, link) = share(&home, &format!("{game} --demo"));
    (home, tty, link)
}

fn kilobytes_a_second(bytes: usize) -> f64 {
    bytes as f64 / 1000.0 / PERIOD.as_secs_f64()
}

/// Returns the CPU that the arcade uses with so many guests, and what the first of them sees.
fn watched(built: &Artifacts, game: &str, count: usize) -> (f64, Seen) {
    let (_home, tty, link) = share_demo(built, game);
    let guests: Vec<_> = (0..count).map(|_| watch(&link)).collect();
    sleep(SETTLING);
    let cpu = percent_of_a_core(tty.process(), PERIOD.mul_f64(0.9));
    let mut seen: Vec<_> = guests.into_iter().map(|guest| guest.join().unwrap()).collect();
    assert!(
        seen.iter()
            .all(|each| each.pictures.len() * 10 > seen[0].pictures.len() * 9 && !each.sounds.is_empty())
    );
    (cpu, seen.swap_remove(0))
}

fn watch(link: &Link) -> JoinHandle<Seen> {
    let (mut client, start) = (PageClient::join(link, "Guest"), Instant::now() + SETTLING);
    spawn(move || {
        client.receive_until(|_| Instant::now() >= start);
        let (mut seen, before) = (Seen::default(), client.bytes);
        while start.elapsed() < PERIOD {
            match client.receive() {
                Received::Picture(_) => seen.pictures.push(Instant::now()),
                Received::Sound(samples) => seen.sounds.push((samples, Instant::now())),
                Received::Closed(code) => panic!("the connection was closed with {code}"),
                Received::Status { .. } | Received::Other => {}
            }
        }
        Seen { bytes: client.bytes - before, ..seen }
    })
}

/// The game's picture changes only when the guest presses or releases A.
fn measure_key_to_picture(built: &Artifacts) {
    let home = Home::of(built, "terminal web").with_lua();
    home.write("lamp.lua", LAMP);
    let (tty, link) = share(&home, "lamp.lua");
    let far = SlowLink::to(link.address, 1e8, ROUND_TRIP);
    let mut client = PageClient::join(&link.at(far.address), "Guest");
    client.get_pad(|| tty.send("y"));
    let start = Instant::now();
    client.receive_until(|_| start.elapsed() > SETTLING);
    let mut time_press = |count: u64| {
        // The pauses differ, so that the presses fall anywhere in a tick.
        sleep(Duration::from_micros(30_000 + count * 417));
        let start = Instant::now();
        client.hold(&[GamepadButton::A.0][..usize::from(count.is_multiple_of(2))]);
        client.wait_for_picture();
        start.elapsed().as_secs_f64() * 1000.0
    };
    let round_trip = ROUND_TRIP.as_secs_f64() * 1000.0;
    Row {
        measure: "From a guest's key to their picture, the slowest of 80",
        unit: "ms",
        ours: (0..80).map(&mut time_press).fold(0.0, f64::max),
        peer: ("the round trip", round_trip),
        target: Some(2.0 * FRAME_MS + round_trip),
    }
    .print();
}

/// A picture waits in the same queue as the sound that follows it, so that sound's lateness is the picture's too.
fn measure_slow_link(built: &Artifacts, game: &str) {
    let (_home, _tty, link) = share_demo(built, game);
    let slow_link = SlowLink::to(link.address, 1e6, ROUND_TRIP);
    let [fast, slow] = [watch(&link), watch(&link.at(slow_link.address))].map(|guest| guest.join().unwrap());
    let sent: HashMap<_, _> = fast.sounds.iter().map(|(samples, at)| (samples, *at)).collect();
    let is_unique = |samples: &Vec<u8>| fast.sounds.iter().filter(|(other, _)| other == samples).count() == 1;
    let known = slow.sounds.iter().filter(|(samples, _)| is_unique(samples));
    let delays: Vec<_> = known
        .map(|(samples, at)| at.saturating_duration_since(sent[samples]).as_secs_f64() * 1000.0)
        .collect();
    assert!(delays.len() > 20, "too little of {game}'s sound has arrived to tell the delay");
    let per_second = |seen: &Seen| seen.pictures.len() as f64 / PERIOD.as_secs_f64();
    Row {
        measure: &format!("The longest delay of {game} at 1 Mbit/s"),
        unit: "ms",
        ours: delays.into_iter().fold(0.0, f64::max),
        peer: ("the round trip", ROUND_TRIP.as_secs_f64() * 1000.0),
        target: Some(300.0),
    }
    .print();
    Row {
        measure: &format!("Pictures of {game} at 1 Mbit/s"),
        unit: "/s",
        ours: per_second(&slow),
        peer: ("on loopback", per_second(&fast)),
        target: None,
    }
    .print();
}
