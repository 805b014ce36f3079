//! On Windows, RetroArch keeps all its files beside its program.

use super::access::access;
use libloading::Library;
use libloading::os::windows::{self, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR};
use std::path::{Path, PathBuf};

pub const INFO_FOLDERS: &[&str] = &[];

/// These are the usual places of its installer, of its older installers and of Steam.
pub const ACCESS: &[arcade_api::Access] = access!(
    [],
    "C:/RetroArch-Win64",
    "$APPDATA/RetroArch",
    "C:/Program Files (x86)/Steam/steamapps/common/RetroArch",
);

pub fn core_folders() -> Vec<PathBuf> {
    Vec::new()
}

/// A core's own DLLs are looked for beside it and beside the arcade, and never in the current folder.
///
/// # Safety
/// Loading runs the library's own code.
pub unsafe fn load_library(path: &Path) -> Result<Library, libloading::Error> {
    // These flags need a whole path with backslashes.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let places = LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS;
    // SAFETY: the caller accepts what the library does.
    unsafe { windows::Library::load_with_flags(&path, places) }.map(Library::from)
}
