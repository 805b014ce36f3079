//! All that is particular to the operating system.

#[cfg(not(unix))]
compile_error!("`cargo install` serves Linux and macOS; docs/windows.md says how to build for Windows");

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

unsafe extern "C" {
    /// Returns the number of the user whose rights this process has.
    #[link_name = "geteuid"]
    pub safe fn user() -> u32;
}

/// Makes `folder` unless it exists, and fails if anyone else can write there.
pub fn make_private(folder: &Path) -> io::Result<()> {
    let made = DirBuilder::new().mode(0o700).create(folder);
    let found = fs::symlink_metadata(folder).map_err(|error| made.err().unwrap_or(error))?;
    // Anyone could have made it first, and could then swap the program.
    if !found.is_dir() || found.uid() != user() || found.mode() & 0o077 != 0 {
        return Err(io::Error::other("it is not yours alone"));
    }
    Ok(())
}

/// On Linux this still leads to the running program after an upgrade has replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

pub fn create_executable(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(true).mode(0o755).open(path)
}

/// Makes this process the arcade at `program`. Returns only if that fails.
pub fn become_arcade(program: &Path) -> io::Error {
    Command::new(program).arg0("arcade").args(std::env::args_os().skip(1)).exec()
}
