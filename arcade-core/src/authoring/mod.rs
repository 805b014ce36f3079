//! Tools for the authors of plugins.

pub mod check;
pub mod describe;
pub mod inspect;
mod kinds;
pub mod new;
mod rooms;

use check::Rule;
