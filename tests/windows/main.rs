//! Runs the package for Windows under Wine. `make test-windows` builds what these tests need.

mod computer;

mod package;
mod scaffolds;
mod workers;
