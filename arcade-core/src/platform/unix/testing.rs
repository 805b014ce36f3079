//! What unit tests do differently on each system.

use std::path::Path;

pub fn link(target: &Path, link: &Path) {
    std::os::unix::fs::symlink(target, link).unwrap();
}

pub fn endless_stream() -> std::fs::File {
    std::fs::File::open("/dev/zero").unwrap()
}
