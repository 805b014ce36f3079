//! Tells files apart, and one state of a file from the next.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};

/// This value changes whenever the file is written or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileIdentity {
    pub(super) number: u64,
    pub(super) length: u64,
    /// This is when it last changed, in the two parts in which the system gives that.
    pub(super) changed: [i64; 2],
}

impl FileIdentity {
    /// Returns a value that changes whenever one of these files does, or comes or goes.
    pub fn of_several(files: &[(String, Self)]) -> Self {
        let number = BuildHasherDefault::<DefaultHasher>::default().hash_one(files);
        Self { number, length: files.len() as u64, changed: [0; 2] }
    }
}

impl std::fmt::Display for FileIdentity {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}:{}:{}.{}", self.number, self.length, self.changed[0], self.changed[1])
    }
}

pub trait RealPath {
    /// Does as `canonicalize`, but spares Windows the prefix `\\?\`, which users and many plugins do not know.
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}
