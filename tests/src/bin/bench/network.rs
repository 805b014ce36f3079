//! This part measures what a network match costs, in time for each rollback and in bytes.

use crate::table::{Row, median};
use arcade_tests::{Artifacts, Home, LinkConditions, Peer, Relay, erratic_script};
use std::time::Duration;

const TICKS: u64 = 720;
const SECONDS: f64 = TICKS as f64 / 60.0;

/// The input delay hides two ticks of this trip, which leaves about eight to predict.
pub fn far_link() -> LinkConditions {
    LinkConditions { round_trip: Duration::from_millis(310), ..LinkConditions::default() }
}

pub fn measure(built: &Artifacts) {
    let ([through_the_worker, in_process], _) = play(built, far_link());
    Row {
        measure: "A rollback of eight ticks through the worker",
        unit: "ms",
        ours: rollback_time(&through_the_worker),
        peer: ("--in-process", rollback_time(&in_process)),
        target: Some(1000.0 / 60.0 / 4.0),
    }
    .print();
    Row {
        measure: "A match at 150 ms and 10% loss, the busier way",
        unit: "kB/s",
        ours: play(built, LinkConditions::lossy()).1,
        peer: ("no delay or loss", play(built, LinkConditions::default()).1),
        target: Some(10.0),
    }
    .print();
}

/// Plays paddles in real time. Returns the host's and the guest's home, and the kB/s of the busier direction.
fn play(built: &Artifacts, conditions: LinkConditions) -> ([Home; 2], f64) {
    let homes = [(); 2].map(|()| Home::of(built, "paddles"));
    homes.iter().for_each(|home| home.write("script", erratic_script(TICKS)));
    let (host, address) = Peer::host(&homes[0], &format!("paddles --seed 1 --ticks {TICKS} --input script"));
    let relay = Relay::to(address, conditions);
    let guest = Peer::join(&homes[1], relay.address, "--input script --game paddles --in-process");
    assert_eq!(guest.summary(), host.summary());
    let [there, back] = relay.traffic().bytes;
    (homes, there.max(back) as f64 / 1000.0 / SECONDS)
}

/// Returns the time of a rollback of eight ticks. Slightly longer and shorter ones are scaled to eight.
pub fn rollback_time(home: &Home) -> f64 {
    let rollbacks = home.logged("rolled_back").into_iter();
    let numbers = rollbacks.map(|entry| ["ticks", "micros"].map(|field| entry[field].as_f64().unwrap()));
    let near = numbers.filter(|[ticks, _]| (6.0..=10.0).contains(ticks));
    median(near.map(|[ticks, micros]| micros / ticks * 8.0 / 1000.0).collect())
}
