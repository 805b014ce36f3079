//! Finding the user's files for a run, and finding them again for a replay, which holds no paths.

use super::replay::name_in_path;
use super::{Replay, RunConfig};
use crate::platform::{RealPath, is_remote};
use crate::plugin::{Archive, Content, RunSetup, ending_of, is_archive};
use crate::store::{Database, Folders, SaveTable};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf, is_separator};

/// In an archive, this many files are unpacked to see whether one is a wanted file under another name.
const MAX_TRIED: usize = 8;

/// Opens a file to play, and brings along what older formats have stored for it.
pub fn open_content(path: &Path, folders: &Folders) -> Result<Content> {
    let content = Content::read(path, folders)?;
    if content.head_digest != content.digest {
        let old_key = Content::wanted(path, content.head_digest).key();
        SaveTable(&Database::at(folders.database())).change_digest(
            &content.name(),
            &old_key,
            &content.key(),
        )?;
    }
    Ok(content)
}

/// Opens the file at `path` if that is the wanted one, or else finds the wanted one inside it.
pub fn open_matching(path: &Path, wanted: &Content, folders: &Folders) -> Option<Content> {
    let open = |path: &Path| open_content(path, folders).ok().filter(|found| found.has_digest(wanted.digest));
    open(path).or_else(|| {
        let archive = Archive::open(Some(path).filter(|path| is_archive(path))?).ok()?;
        let mut names = archive.names();
        names.retain(|name| ending_of(name.as_ref()) == wanted.ending());
        names.sort_by_key(|name| Path::new(name).file_name() != wanted.path().file_name());
        names.iter().take(MAX_TRIED).find_map(|name| open(&path.join(name)))
    })
}

/// Finds the wanted file where it was last played.
pub fn find_played(wanted: &Content, folders: &Folders) -> Option<Content> {
    open_matching(&folders.path_cache().path(&wanted.key())?, wanted, folders)
}

/// Notes the paths that the run's replay will leave out.
pub(super) fn note_paths(setup: &RunSetup, folders: &Folders) {
    let cache = folders.path_cache();
    setup.run_inputs.content.iter().for_each(|content| cache.note_path(&content.key(), content.path()));
    for (key, value) in &setup.options {
        name_in_path(value).iter().for_each(|name| cache.note_path(&format!("{key}={name}"), value.as_ref()));
        // A relative path is stored as it was typed, and means nothing in another folder.
        let is_granted = |path: &PathBuf| setup.run_inputs.paths.iter().any(|(_, granted)| granted == path);
        let relative = Some(Path::new(value)).filter(|path| path.is_relative() && !setup.run_inputs.foreign);
        let found = relative.and_then(|path| path.real_path().ok()).filter(is_granted);
        found.iter().for_each(|path| cache.note_path(&format!("{key}={value}"), path));
    }
}

/// Puts the paths back into `replay`. What `config` names comes first, and then where the files were last seen.
pub(super) fn find_paths(replay: &mut Replay, config: &RunConfig, folders: &Folders) -> Result<()> {
    find_options(replay, config, folders);
    let Some(wanted) = &mut replay.setup.run_inputs.content else { return Ok(()) };
    let (name, given) = (wanted.name(), config.run_inputs.content.as_ref());
    if let Some(given) = given.filter(|given| given.has_digest(wanted.digest)) {
        *wanted = given.clone();
        return Ok(());
    }
    let beside = replay.folder.as_ref().map(|folder| folder.join(&name));
    let nearby = || [wanted.path().to_owned()].into_iter().chain(beside.clone());
    let archives = nearby().flat_map(|path| ["zip", "7z"].map(|ending| path.with_extension(ending)));
    let known = [given.map(|given| given.path().to_owned()), folders.path_cache().path(&wanted.key())];
    let places: Vec<_> = known.into_iter().flatten().chain(nearby()).chain(archives).collect();
    let holders = replay.folder.iter().flat_map(|folder| archives_holding(&name, folder));
    if let Some(found) =
        places.iter().cloned().chain(holders).find_map(|path| open_matching(&path, wanted, folders))
    {
        *wanted = found;
        return Ok(());
    }
    match places.iter().find_map(|path| open_content(path, folders).ok()) {
        Some(other) => bail!(
            "it was recorded with another {name} than {}; name that with --content",
            other.path().display()
        ),
        None => bail!("it needs {name}; name that with --content, or play it once from its new place"),
    }
}

/// Returns the archives in `folder` that list a file of this name.
fn archives_holding(name: &str, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let holds = move |archive: Archive| archive.names().iter().any(|inner| Path::new(inner).ends_with(name));
    let paths = folder.join(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(move |path| is_archive(path) && Archive::open(path).is_ok_and(holds))
}

pub fn find_options(replay: &mut Replay, config: &RunConfig, folders: &Folders) {
    for (index, (key, name)) in replay.setup.options.iter_mut().enumerate() {
        let is_lost_path =
            || name.contains(is_separator) && !is_remote(name.as_ref()) && !Path::new(name).exists();
        if !replay.path_options.contains(&index) && !is_lost_path() {
            continue;
        }
        let given =
            config.options.iter().rfind(|(known, path)| known == key && name_in_path(path) == Some(name));
        let noted =
            || folders.path_cache().path(&format!("{key}={name}"))?.into_os_string().into_string().ok();
        if let Some(path) = given.map(|(_, path)| path.clone()).or_else(noted) {
            *name = path;
        }
    }
}
