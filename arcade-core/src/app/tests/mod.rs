//! The whole interface in memory, with a fake clock and games that are linked into the test.

mod claims;
mod consent;
mod games;
mod guests;
mod harness;
mod keyboard;
mod libs;
mod menu;
mod mouse;
mod notices;
mod online;
mod play;
mod presence;
mod progress;
mod replay;
