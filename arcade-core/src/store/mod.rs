//! What outlasts a run of the program.

mod database;
mod folders;
mod memories;
mod saves;
mod scores;
mod seal;
mod settings;
mod settings_reader;
mod subject;

pub use database::Database;
pub use folders::Folders;
pub use saves::Slot;
pub use scores::{NewScore, Score};
pub use seal::Seal;
pub use settings::Settings;
pub use subject::Subject;
