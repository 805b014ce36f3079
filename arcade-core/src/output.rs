//! Files that the arcade writes for the user. One takes the place of an older file only when it is whole.

use crate::platform::{RealPath, plain_name};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file that a flag names may replace only a file of the same kind.
#[derive(Clone, Copy)]
pub enum OutputKind {
    Png,
    Wav,
    Gif,
    Log,
    Wasm,
}

impl OutputKind {
    /// Fails if writing to `path` would destroy a file of another kind.
    pub fn check(self, path: &Path) -> Result<()> {
        let check = || {
            let Some(old) = old_file(path)? else { return Ok(()) };
            let mut start = Vec::new();
            old.take(16).read_to_end(&mut start)?;
            let (is_alike, noun) = match self {
                Self::Png => (start.starts_with(b"\x89PNG\r\n\x1a\n"), "PNG picture"),
                Self::Wav => (start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WAVE"), "WAV file"),
                Self::Gif => (start.starts_with(b"GIF8"), "GIF"),
                Self::Wasm => (start.starts_with(b"\0asm"), "WebAssembly module"),
                Self::Log => (start.starts_with(b"{\"event\":\""), "log of this arcade"),
            };
            ensure!(is_alike, "it is not a {noun}");
            Ok(())
        };
        check().with_context(|| format!("will not write over {}", path.display()))
    }
}

/// Returns the file that writing to `path` would destroy, unless there is none or it is empty.
pub fn old_file(path: &Path) -> io::Result<Option<File>> {
    match path.metadata() {
        Ok(about) if about.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(about) if about.len() > 0 && !is_stream(path) => File::open(path).map(Some),
        _ => Ok(None),
    }
}

/// Returns whether `path` is a pipe or a device. Such a thing is written to, and never replaced.
pub fn is_stream(path: &Path) -> bool {
    crate::platform::names_a_descriptor(path) || path.metadata().is_ok_and(|about| !about.is_file())
}

/// Opens `path` to be written from its start. A stream keeps what the shell has put there already.
pub fn open_in_place(path: &Path) -> io::Result<File> {
    if is_stream(path) { File::options().append(true).open(path) } else { File::create(path) }
}

/// A file that is written beside its place. Dropping it leaves the old file as it was.
pub enum OutputFile {
    Pending { file: NamedTempFile, path: PathBuf },
    Stream(File),
}

impl OutputFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            return File::options().write(true).open(path).map(Self::Stream);
        }
        // People link their settings into a repository, and the link must survive.
        let path = path.real_path().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        if path.file_name().and_then(|name| name.to_str()).is_some_and(|name| plain_name(name) != name) {
            return Err(io::Error::new(
                ErrorKind::InvalidFilename,
                "this system allows no file of that name",
            ));
        }
        // A temporary file would be private, and this one gets the usual permissions.
        let create = |path: &Path| File::create_new(path);
        // The error would name the temporary file, which means nothing to the user.
        let file = tempfile::Builder::new().make_in(folder, create).map_err(|error| error.kind())?;
        if let Ok(old) = path.metadata() {
            // Renaming would go past the protection that the user has given the file.
            File::options().write(true).open(&path)?;
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self::Pending { file, path })
    }

    pub fn file(&self) -> &File {
        match self {
            Self::Pending { file, .. } => file.as_file(),
            Self::Stream(file) => file,
        }
    }

    /// Puts the file in its place. Whatever buffers its content must have been flushed.
    pub fn commit(self) -> io::Result<()> {
        if let Self::Pending { file, path } = self {
            // Some file systems report a full disk only now.
            file.as_file().sync_all()?;
            // Unlike `persist`, this also replaces a file that another arcade on Windows is reading.
            let mut draft = file.into_temp_path();
            std::fs::rename(&draft, path)?;
            draft.disable_cleanup(true);
        }
        Ok(())
    }

    /// Keeps the part that a failed command has made, unless that would cost an older file.
    pub fn commit_if_new(self) -> io::Result<()> {
        match &self {
            Self::Pending { path, .. } if path.exists() => Ok(()),
            _ => self.commit(),
        }
    }
}

/// Replaces a file so that a reader, or a crash, finds the old content or the new and never a part.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let output = OutputFile::create(path)?;
    output.file().write_all(bytes)?;
    output.commit()
}
