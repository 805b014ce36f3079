//! Calling a game, whatever kind of code it is.
//!
//! The core sends typed `requests` through a `GameLink`. In the worker, or in the core itself under
//! `--in-process`, a `GameDriver` turns each one into calls on a `GameBackend`.

pub mod backend;
pub mod driver;
#[cfg(test)]
mod driver_tests;
pub mod host;
pub mod limits;
pub mod link;
pub mod messages;
pub mod profile;
pub mod requests;
