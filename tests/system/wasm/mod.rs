//! These tests cover games in WebAssembly.

mod alike;
mod faults;
mod files;
mod frozen;
mod states;
