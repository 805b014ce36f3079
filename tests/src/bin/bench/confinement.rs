//! This part measures what confinement costs, beside the same game when it is trusted.

use crate::table::{Row, median};
use crate::ticks::with_a_counter;
use arcade_tests::{Artifacts, Home};
use std::time::Instant;

const STARTS: usize = 301;
const RUNS: usize = 41;
const TICKS: u32 = 20_000;

/// Returns the median seconds of a run in each home. They take turns, so that a busy moment falls on both.
fn seconds(homes: &[Home; 2], prefix: &str, ticks: u32, runs: usize) -> [f64; 2] {
    let once = |home: &Home| {
        let (mut command, start) =
            (home.command(&format!("{prefix} ./arcade run counter --ticks {ticks}")), Instant::now());
        assert!(command.output().unwrap().status.success());
        start.elapsed().as_secs_f64()
    };
    let pairs: Vec<_> = (0..runs).map(|_| homes.each_ref().map(once)).collect();
    [0, 1].map(|side| median(pairs.iter().map(|pair| pair[side]).collect()))
}

pub fn measure(built: &Artifacts) {
    let homes = [(); 2].map(|()| with_a_counter(built, "", 60));
    assert_eq!(homes[1].run("trust counter").status, Some(0));
    let runs = homes.each_ref().map(|home| home.json("list")["games"][0]["runs"].clone());
    assert_eq!(runs, ["confined", "unconfined"]);

    let [ours, theirs] = seconds(&homes, "", 1, STARTS).map(|seconds| seconds * 1e3);
    let (measure, peer) = ("A run of one tick, confined", ("trusted", theirs));
    Row { measure, unit: "ms", ours, peer, target: Some(theirs + 1.0) }.print();

    // Waking another core costs far more than a filter does, and varies.
    let [long, short] = [TICKS + 1, 1].map(|ticks| seconds(&homes, "taskset --cpu-list 0", ticks, RUNS));
    let [ours, theirs] = [0, 1].map(|side| (long[side] - short[side]) * 1e6 / f64::from(TICKS));
    let (measure, peer) = ("A tick on one core, confined", ("trusted", theirs));
    Row { measure, unit: "µs", ours, peer, target: Some(theirs * 1.03) }.print();
}
