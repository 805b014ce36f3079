//! Runs the package for Windows under Wine. `make test-windows` builds what these tests need.

mod computer;

mod console;
mod network;
mod package;
mod portable;
mod retro;
mod scaffolds;
mod stored;
mod web;
mod windows;
mod workers;
