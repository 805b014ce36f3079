//! The friends who watch and play by a link.

mod invitation;
mod roster;
mod seating;

pub use invitation::Invitation;
pub use roster::Roster;
pub use seating::Seating;
