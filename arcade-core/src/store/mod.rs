//! What outlasts a run of the program.

mod folders;
mod scores;
mod settings;

pub use folders::{Folders, write_whole};
pub use scores::{Score, Scores};
pub use settings::Settings;
