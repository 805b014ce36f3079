//! What the system says of files.

use crate::platform::identity::FileIdentity;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

pub const NULL_DEVICE: &str = "/dev/null";

pub fn file_identity(path: &Path) -> io::Result<FileIdentity> {
    let file = path.metadata()?;
    Ok(FileIdentity { number: file.ino(), length: file.size(), changed: [file.ctime(), file.ctime_nsec()] })
}

/// Returns whether both paths lead to one file that exists, by whatever links.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    place(one).is_some_and(|known| Some(known) == place(other))
}

/// Returns whether `path` stands for something that the shell has opened, as `/dev/stdout` does.
pub fn names_a_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|start| path.starts_with(start))
}

/// Makes a symbolic link to a file.
pub fn make_link(target: &Path, link: &Path) -> std::io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}
