//! Removes a library that another arcade may have loaded.

use crate::platform::LOCKS_LOADED_LIBRARIES;
use std::io;
use std::path::Path;

/// A library that could not be removed has a name that starts with this, until it can be.
const PREFIX: &str = ".removed-";

/// Windows removes no library that is loaded, but lets it be renamed.
pub fn remove_library(file: &Path) -> io::Result<()> {
    if !LOCKS_LOADED_LIBRARIES {
        return std::fs::remove_file(file);
    }
    let folder = file.with_file_name("");
    std::fs::rename(
        file,
        tempfile::NamedTempFile::with_prefix_in(PREFIX, &folder)?.into_temp_path().keep()?,
    )?;
    for entry in folder.read_dir()?.flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
    Ok(())
}
