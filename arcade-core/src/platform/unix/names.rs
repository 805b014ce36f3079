//! What the names of files may be.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// Undoes `as_encoded_bytes`.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// Returns a name like `name` that a file can have. It must have no separator, and be neither `.` nor `..`.
pub fn plain_name(name: &str) -> Cow<'_, str> {
    name.into()
}

/// Returns one form for the spellings of `path` that a real path may still have.
pub fn comparable(path: &Path) -> PathBuf {
    path.to_owned()
}

/// Returns whether merely looking at `path` would call another machine. Here only a mount can do that.
pub fn is_remote(_path: &Path) -> bool {
    false
}

/// Returns the roots that no path from `root` leads to. Here all files are in one tree.
pub fn other_roots(_root: &Path) -> Vec<PathBuf> {
    Vec::new()
}
