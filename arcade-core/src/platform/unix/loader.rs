//! Has the system load a shared library.

use std::path::Path;
use std::process::Command;

/// A linker makes a new file, and a library that is loaded keeps the old one.
pub const LOCKS_LOADED_LIBRARIES: bool = false;

/// Fails with the loader's reason.
///
/// # Safety
/// Loading runs the library's code.
pub unsafe fn load_library(path: &Path) -> Result<libloading::Library, String> {
    // SAFETY: the caller answers for that.
    unsafe { libloading::Library::new(path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
        cause.trim_start_matches(&format!("{}: ", path.display())).to_owned()
    })
}

/// A library here names the folders of those that it links, so a worker need not be told.
pub fn look_for_libraries_in(_folder: &Path, _worker: &mut Command) {}
