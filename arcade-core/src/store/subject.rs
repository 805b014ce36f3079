//! What scores and saves are kept apart by.

#[derive(Clone, Debug, Default)]
pub struct Subject {
    pub game: String,
    pub mode: String,
    /// The name of the file that is played, a slash and its digest. Empty for most games.
    pub content: String,
}
