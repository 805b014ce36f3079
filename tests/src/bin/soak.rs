//! `make soak`: the long forms of the tests, on the release build.

use arcade_tests::{Built, assert_swaps_leak_nothing};

const ROUNDS: usize = 67;

fn main() {
    let (before, after) = assert_swaps_leak_nothing(&Built::release(), ROUNDS);
    println!(
        "{} swaps leaked no process, descriptor or thread; memory went from {before} to {after} kB",
        3 * ROUNDS
    );
}
