//! What unit tests do differently on each system.

use std::os::windows::fs::{symlink_dir, symlink_file};
use std::path::Path;

/// This needs Windows' developer mode.
pub fn link(target: &Path, link: &Path) {
    if target.is_dir() { symlink_dir(target, link) } else { symlink_file(target, link) }.unwrap();
}

pub fn endless_stream() -> std::fs::File {
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::thread::spawn(move || std::io::copy(&mut std::io::repeat(0), &mut writer));
    std::os::windows::io::OwnedHandle::from(reader).into()
}
