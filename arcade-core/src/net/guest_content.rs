//! Finding a guest's copy of the file that the host plays.

use crate::play::{find_played, open_matching};
use crate::plugin::Content;
use crate::store::Folders;

/// A guest fails with this if it has named no file, and has never played the host's.
#[derive(Debug)]
pub struct MissingContent {
    pub game: String,
    pub wanted: Content,
}

impl std::fmt::Display for MissingContent {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "the host plays {}; name your copy of it with --content", self.wanted.name())
    }
}

impl std::error::Error for MissingContent {}

/// A file that the player has `named` is never traded for another, but the host's may be inside it.
pub(super) fn find(
    game: &str,
    wanted: Content,
    named: Option<Content>,
    folders: &Folders,
) -> Result<Content, MissingContent> {
    match named {
        Some(named) if named.digest == wanted.digest => Ok(named),
        Some(named) => Ok(open_matching(named.path(), &wanted, folders).unwrap_or(named)),
        // The host's name for it is never taken for a path here.
        None => find_played(&wanted, folders).ok_or(MissingContent { game: game.to_owned(), wanted }),
    }
}
