//! One running game.

mod headless;
mod run;

pub use headless::{Headless, Summary};
pub use run::{Plan, Run};
