//! The error of a resource file.

use crate::text::shortened;
use std::fmt;

/// A message may quote a text of any length, and is kept.
pub const MAX_MESSAGE_BYTES: usize = 8 << 10;

/// A fault or a warning, with the path of the file that it is about.
#[derive(Clone, Debug)]
pub struct FileError {
    pub path: String,
    pub message: String,
}

impl FileError {
    /// Keeps the whole chain of `error`'s causes.
    pub fn new(path: &str, error: impl fmt::Display) -> Self {
        Self {
            path: path.to_owned(),
            message: shortened(&format!("{error:#}"), MAX_MESSAGE_BYTES).into_owned(),
        }
    }

    /// Returns the message for a report that has named the file at `path` already.
    pub fn within(&self, path: &str) -> String {
        if self.path == path { self.message.clone() } else { self.to_string() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.path, self.message)
    }
}

impl std::error::Error for FileError {}
