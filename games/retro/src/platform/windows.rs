//! On Windows, RetroArch keeps all its files beside its program.

use super::access::access;
use libloading::Library;
use libloading::os::windows::{self, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR};
use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

/// Windows' own words for `ERROR_MOD_NOT_FOUND` and `ERROR_BAD_EXE_FORMAT` do not say what is wrong.
const CAUSES: [(i32, &str); 2] = [
    (126, "a DLL that it needs is missing; put that beside it"),
    (193, "it is for another system or processor, or damaged"),
];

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
pub unsafe fn load_library(path: &Path) -> Result<Library, String> {
    // These flags need a whole path with backslashes.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let places = LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS;
    // SAFETY: the caller accepts what the library does.
    let loaded = unsafe { windows::Library::load_with_flags(&path, places) };
    loaded.map(Library::from).map_err(|error| {
        // libloading gives the system's error only as text.
        let cause = error.source().map_or(error.to_string(), ToString::to_string);
        let known = CAUSES.iter().find(|(code, _)| io::Error::from_raw_os_error(*code).to_string() == cause);
        known.map_or(cause, |(_, plainly)| (*plainly).to_owned())
    })
}
