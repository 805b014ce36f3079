//! `make bench` measures what `make` builds beside its peers, in one run. docs/performance.md has the method.

mod composing;
mod confinement;
mod floors;
mod gamepads;
mod gl3d;
mod hour;
mod launch;
mod maps;
mod network;
mod pixels;
mod portable;
mod resources;
mod retro;
mod retroarch;
mod saves;
mod swap;
mod table;
mod terminal;
mod ticks;
mod timing;
mod web;

use arcade_tests::Artifacts;

type Part = (&'static str, fn(&Artifacts));

#[rustfmt::skip]
const PARTS: &[Part] = &[
    ("launch", launch::measure),
    ("ticks", ticks::measure),
    ("confinement", confinement::measure),
    ("hour", hour::measure),
    ("saves", saves::measure),
    ("terminal", terminal::measure),
    ("pixels", pixels::measure),
    ("composing", composing::measure),
    ("maps", maps::measure),
    ("floors", floors::measure),
    ("swap", swap::measure),
    ("network", network::measure),
    ("web", web::measure),
    ("portable", portable::measure),
    ("gamepads", gamepads::measure),
    ("gl3d", gl3d::measure),
    ("retro", retro::measure),
    ("resources", resources::measure),
];

/// Arguments choose parts by name; with none, all run. `--debug` tries them on the debug build.
fn main() {
    arcade_tests::poll_precisely();
    let (flags, chosen): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word == "--debug");
    let release = flags.is_empty().then(Artifacts::release);
    let built = release.as_ref().unwrap_or_else(|| Artifacts::debug());
    table::print_heading();
    for (name, measure) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|part| part == name) {
            measure(built);
        }
    }
}
