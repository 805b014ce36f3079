//! What scores and saves are kept apart by.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreKey {
    pub game: String,
    pub mode: String,
    /// This is the digest of the file that is played, or of the options that stand for one. Empty for most games.
    pub content: String,
    /// This is the name of that file. It is only shown, so a renamed file keeps what is stored for it.
    pub name: String,
}

impl ScoreKey {
    /// A game's memory, like its profile, is shared by its modes, and by all its runs that have no file.
    pub fn of_memory(&self) -> Self {
        let content = if self.name.is_empty() { String::new() } else { self.content.clone() };
        Self { mode: String::new(), content, ..self.clone() }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.game, &self.mode, &self.content) == (&other.game, &other.mode, &other.content)
    }

    /// Returns the file's name, or else the game's id.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { &self.game } else { &self.name }
    }
}
