//! This crate drives the built arcade as a player would. Every failure panics, and says what was awaited.

// The fixtures are built for Windows too, and Cargo builds this library before them.
#![cfg(unix)]

mod artifacts;
mod browser;
mod draw_calls;
mod files;
mod gamepad;
mod graphics;
mod home;
mod kills;
mod leaks;
mod page_client;
mod peer;
mod portable;
mod process;
mod relay;
pub mod roms;
mod slow_link;
mod stopwatch;
mod tty;
mod wait;
mod x_server;

pub use artifacts::Artifacts;
pub use browser::{Browser, Tab};
pub use draw_calls::most_draw_calls;
pub use files::{files_in, workspace};
pub use gamepad::Gamepad;
pub use graphics::{Capabilities, Graphics};
pub use home::{Home, RunOutput};
pub use kills::assert_kills_lose_nothing;
pub use leaks::assert_swaps_leak_nothing;
pub use page_client::{Link, PageClient, Received};
pub use peer::{Peer, erratic_script};
pub use portable::{WASM_GAMES, lua_interpreter, wasm_game};
pub use process::{ChildGuard, Process};
pub use relay::{LinkConditions, Recording, Relay, Traffic};
pub use slow_link::SlowLink;
pub use stopwatch::{Stopwatch, compile_fixture};
pub use tty::{Tty, keys};
pub use wait::{poll_precisely, wait_for, wait_until};
pub use x_server::{Picture, Window, XServer};
