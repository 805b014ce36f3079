//! The built arcade, played on a pty and on Xvfb.

mod commands;
mod discovery;
mod faults;
mod input;
mod layers;
mod menu;
mod play_protocol;
mod scores;
mod sound;
mod swap;
mod terminal;
mod timing;
mod windows;
mod witness;
