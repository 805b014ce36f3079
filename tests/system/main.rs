//! The built arcade, played on a pty and on Xvfb.

mod commands;
mod data;
mod discovery;
mod examples;
mod faults;
mod growth;
mod header;
mod input;
mod layers;
mod menu;
mod new;
mod play_protocol;
mod project;
mod reloading;
mod replays;
mod rewind;
mod saves;
mod scores;
mod sound;
mod swap;
mod terminal;
mod timing;
mod tutorial;
mod windows;
mod witness;
