//! What the command line gives to the games that are checked.

use crate::plugin::{Content, Search};
use crate::store::Folders;
use std::path::PathBuf;

/// Games get these just as when they are played.
pub struct CheckOptions {
    pub options: Vec<(String, String)>,
    pub content: Option<Content>,
    pub assets: Option<PathBuf>,
    pub folders: Folders,
    /// This says how far the user trusts a file.
    pub search: Search,
}
