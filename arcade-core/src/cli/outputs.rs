//! The check that no flag makes a command write over what it reads, or over a file of another kind.

use crate::output::{OutputKind, is_stream};
use crate::platform::{RealPath, comparable, is_same_file};
use crate::play::Replay;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// The files that one command is asked to write.
#[derive(Default)]
pub struct Outputs<'a> {
    pub screenshot: Option<&'a Path>,
    pub wav: Option<&'a Path>,
    pub gif: Option<&'a Path>,
    pub log: Option<&'a Path>,
    pub record: Option<&'a Path>,
}

impl Outputs<'_> {
    /// Call before anything is written. An input is a file, or a folder whose files the command may read.
    pub fn check(&self, inputs: &[Option<&Path>]) -> Result<()> {
        let Self { screenshot, wav, gif, log, record } = *self;
        let mut places = Vec::new();
        for path in [screenshot, wav, gif, log, record].into_iter().flatten() {
            let is_read = |input: &&Path| is_same_file(path, input);
            ensure!(
                is_stream(path) || !inputs.iter().flatten().any(is_read),
                "will not write over {}: this command reads it",
                path.display()
            );
            let place = comparable(&place_of(path));
            ensure!(is_stream(path) || !places.contains(&place), "{} is named twice", path.display());
            places.push(place);
        }
        // Only pictures and sounds can be mistaken for resources.
        for path in [screenshot, wav, gif].into_iter().flatten().filter(|path| path.is_file()) {
            let holds_it = |folder: &&Path| place_of(path).starts_with(place_of(folder));
            ensure!(
                !inputs.iter().flatten().any(holds_it),
                "will not write over {}: it is among the game's resources",
                path.display()
            );
        }
        let kinds = [OutputKind::Png, OutputKind::Wav, OutputKind::Gif, OutputKind::Log];
        for (path, kind) in [screenshot, wav, gif, log].into_iter().zip(kinds) {
            path.map(|path| kind.check(path)).transpose()?;
        }
        record.map_or(Ok(()), Replay::check_destination)
    }
}

/// The same for every spelling of a path, whether or not its file exists yet.
pub fn place_of(path: &Path) -> PathBuf {
    let in_its_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.real_path().ok()?.join(path.file_name()?))
    };
    path.real_path().ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
}
