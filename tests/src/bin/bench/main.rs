//! `make bench`: the release build beside its peers, in one run. docs/performance.md has the method.

mod swap;
mod table;
mod terminal;

use arcade_tests::Built;

/// Arguments choose parts by name; with none, all run.
fn main() {
    let (built, chosen) = (Built::release(), Vec::from_iter(std::env::args().skip(1)));
    let parts: [(&str, fn(&Built)); 2] = [("terminal", terminal::measure), ("swap", swap::measure)];
    table::print_heading();
    for (name, measure) in parts {
        if chosen.is_empty() || chosen.iter().any(|part| part == name) {
            measure(&built);
        }
    }
}
