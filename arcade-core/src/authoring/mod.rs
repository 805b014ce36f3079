//! Tools for the authors of plugins.

pub mod check;
pub mod new;
