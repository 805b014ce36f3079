//! The arcade program. Each module imports only those listed after it.

pub mod cli;
#[cfg(test)]
mod schemas;

#[cfg(any(test, fuzzing))]
pub mod readers;

mod authoring;

mod shell;

mod app;

mod ui;

mod net;

mod play;

mod plugin;

mod audio;
mod compose;
mod store;

mod input;

mod assets;

mod bounded;
mod log;
mod output;
mod read_limit;
mod stderr;
mod text;

mod platform;
