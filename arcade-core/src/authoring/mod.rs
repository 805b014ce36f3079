//! For those who write plugins.

pub mod new;
