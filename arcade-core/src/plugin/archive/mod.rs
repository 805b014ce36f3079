//! Game files inside `.zip` and `.7z` archives. Such a file has a path like `games.zip/puzzles/a.gb`.

mod contents;
mod format;
mod reader;
mod seven_z;
mod unpacked;
mod zip;

pub use contents::{games_among, is_extra};
pub use reader::{Archive, is_archive, split};
pub use unpacked::Unpacked;
