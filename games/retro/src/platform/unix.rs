//! Linux and macOS load a core in the same way.

use libloading::Library;
use std::error::Error;
use std::path::Path;

/// # Safety
/// Loading runs the library's own code.
pub unsafe fn load_library(path: &Path) -> Result<Library, String> {
    // SAFETY: the caller accepts what the library does.
    unsafe { Library::new(path) }.map_err(|error| {
        let cause = error.source().map_or(error.to_string(), ToString::to_string);
        cause.trim_start_matches(&format!("{}: ", path.display())).to_owned()
    })
}
