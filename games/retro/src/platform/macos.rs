//! On macOS, RetroArch keeps its cores apart from what the player has made.

use super::access::access;
use libloading::Library;
use std::path::{Path, PathBuf};

pub const INFO_FOLDERS: &[&str] = &[];

pub const ACCESS: &[arcade_api::Access] = access!(
    [],
    (
        "~/Library/Application Support/RetroArch",
        "~/Documents/RetroArch",
        "~/Library/Application Support/RetroArch/config"
    ),
);

pub fn core_folders() -> Vec<PathBuf> {
    Vec::new()
}

/// # Safety
/// Loading runs the library's own code.
pub unsafe fn load_library(path: &Path) -> Result<Library, libloading::Error> {
    // SAFETY: the caller accepts what the library does.
    unsafe { Library::new(path) }
}
