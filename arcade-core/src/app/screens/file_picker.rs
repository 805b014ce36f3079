//! Picking the file for a game that opens one. An archive with several games is shown as a folder.

use crate::app::openers;
use crate::app::services::{PickingFor, Services};
use crate::platform::other_roots;
use crate::play::{Found, Opening, open_content, open_matching};
use crate::plugin::{Archive, Content, FileTypes, ending_of, is_archive, split_archive_path};
use crate::ui::{Dialog, FileBrowser, FileEntry, FileEntryKind};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

/// Opens the browser where the last file was.
pub fn open(types: &FileTypes, cx: &mut Services) {
    let last = cx.selection.content().map(|content| content.path().to_owned());
    let last = last.or_else(|| cx.preferences.settings.content.as_ref().map(PathBuf::from));
    let last = last.as_deref().map(|path| split_archive_path(path).map_or(path, |(archive, _)| archive));
    let folders = last.and_then(Path::parent).map(Path::to_owned).into_iter();
    let mut folders = folders.chain(std::env::current_dir()).chain(std::env::home_dir());
    let folder = folders.find(|folder| folder.read_dir().is_ok()).unwrap_or("/".into());
    show_folder(folder, last, types, cx);
}

/// Returns whether the player has made a choice, which is then selected.
pub fn open_entry(index: usize, types: &FileTypes, cx: &mut Services) -> bool {
    let Some((browser, entry)) = entry(index, cx) else { return false };
    let (path, from, option) = (entry.path.clone(), browser.folder.clone(), entry.option.clone());
    let content = match entry.kind {
        FileEntryKind::Parent | FileEntryKind::Drive | FileEntryKind::Folder => {
            show_folder(path, Some(&from), types, cx);
            return false;
        }
        FileEntryKind::NoFile => None,
        FileEntryKind::File => {
            let opened = open_file(&path, types, cx);
            match cx.notices.ok_or_post(opened) {
                Some(Some(content)) => Some(content),
                Some(None) => {
                    show_folder(path, None, types, cx);
                    return false;
                }
                None => return false,
            }
        }
    };
    cx.selection.select_content(content);
    cx.selection.select_opener(option);
    true
}

/// Selects the file, and asks which opener is to play it.
pub fn open_entry_with(index: usize, types: &FileTypes, cx: &mut Services) {
    if entry(index, cx).is_some_and(|(_, entry)| entry.kind == FileEntryKind::File)
        && open_entry(index, types, cx)
    {
        match openers::question(types, cx) {
            Some(question) => cx.dialogs.push(question),
            None => cx.notices.post("There is only one way to open that file."),
        }
    }
}

pub fn look_inside(index: usize, types: &FileTypes, cx: &mut Services) {
    if let Some(archive) =
        entry(index, cx).map(|(_, entry)| entry.path.clone()).filter(|path| is_archive(path))
    {
        show_folder(archive, None, types, cx);
    }
}

fn entry(index: usize, cx: &Services) -> Option<(&FileBrowser, &FileEntry)> {
    let browser = cx.dialogs.top().and_then(Dialog::form::<FileBrowser>)?;
    Some((browser, browser.entries.get(index)?))
}

/// Returns `None` for an archive with several games.
fn open_file(path: &Path, types: &FileTypes, cx: &Services) -> Result<Option<Content>> {
    let (game, config) =
        cx.selection.game().zip(cx.selection.config_without_opener()).context("no game is installed")?;
    let wanted = if let PickingFor::Joining(wanted) = &cx.picking_for { Some(wanted) } else { None };
    if let Some(found) = wanted.and_then(|wanted| open_matching(path, wanted, &cx.folders)) {
        return Ok(Some(found));
    }
    let Found::One(path) = Opening::new(game, &config, &cx.folders).knowing(types).find(path)? else {
        return Ok(None);
    };
    match (open_content(&path, &cx.folders)?, wanted) {
        (content, Some(wanted)) if !content.has_digest(wanted.digest) => {
            bail!("That is not the host's {}, or is another version of it.", wanted.name())
        }
        (content, _) => Ok(Some(content)),
    }
}

/// `folder` may be an archive. The cursor goes to `focus`, if that is in it.
fn show_folder(folder: PathBuf, focus: Option<&Path>, types: &FileTypes, cx: &mut Services) {
    let Some((game, config)) = cx.selection.game().zip(cx.selection.config_without_opener()) else { return };
    let entries =
        entries_of(&folder, types).with_context(|| format!("cannot look into {}", folder.display()));
    let Some(mut entries) = cx.notices.ok_or_post(entries) else { return };
    let wanted = if let PickingFor::Joining(wanted) = &cx.picking_for { Some(wanted.name()) } else { None };
    if wanted.is_none() && !is_archive(&folder) {
        let no_file = |label, option| FileEntry {
            option,
            ..FileEntry::new(FileEntryKind::NoFile, label, PathBuf::new())
        };
        let alone = types.openers.iter().filter(|it| it.needs_no_file && !config.has_option(&it.option.0));
        entries.extend(
            alone.map(|it| no_file(format!("{} (needs no file)", it.name()), Some(it.option.clone()))),
        );
        entries.extend((!config.options.is_empty()).then(|| no_file("No file".into(), None)));
    }
    entries.sort_by_cached_key(|entry| (entry.kind, entry.label.to_lowercase()));
    let first = |wanted: &dyn Fn(&FileEntry) -> bool| entries.iter().position(wanted);
    let wanted_stem = wanted.as_ref().and_then(|name| Path::new(name).file_stem());
    let cursor = first(&|entry| entry.kind == FileEntryKind::File && entry.path.file_stem() == wanted_stem)
        .or_else(|| first(&|entry| Some(&*entry.path) == focus && entry.kind != FileEntryKind::Parent))
        .or_else(|| first(&|entry| entry.kind > FileEntryKind::Parent));
    let help_text = match types.endings.as_slice() {
        [] => "There is no file here.".to_owned(),
        endings => format!("No file here ends in .{}", endings.join(" .")),
    };
    let browser = FileBrowser {
        title: match &wanted {
            Some(name) => format!("FIND {name}"),
            None => format!("{} · CHOOSE A FILE", game.info.name.to_uppercase()),
        },
        color: game.info.color,
        folder,
        entries,
        cursor: cursor.unwrap_or(0),
        help_text,
        offers_openers: types.openers.len() > 1 && matches!(cx.picking_for, PickingFor::Playing),
        typed: None,
    };
    cx.dialogs.show_only(browser.into_dialog());
    cx.effects.play_sound("select");
}

/// Returns the folders, the archives and the files that the game opens. Hidden ones are left out.
fn entries_of(folder: &Path, types: &FileTypes) -> Result<Vec<FileEntry>> {
    let entry = |path: PathBuf| {
        let name = path.file_name()?.to_string_lossy().into_owned();
        let is_taken = types.endings.is_empty() || types.lists(&ending_of(&path)) || is_archive(&path);
        match (name.starts_with('.'), path.is_dir()) {
            (true, _) => None,
            (_, true) => Some(FileEntry::new(FileEntryKind::Folder, name + "/", path)),
            _ => is_taken.then(|| FileEntry::new(FileEntryKind::File, name, path)),
        }
    };
    let member = |name: String| FileEntry::new(FileEntryKind::File, name.clone(), folder.join(name));
    let mut entries: Vec<_> = match is_archive(folder) {
        true => types.games_in(&Archive::open(folder)?).into_iter().map(member).collect(),
        false => folder.read_dir()?.flatten().filter_map(|found| entry(found.path())).collect(),
    };
    entries.extend(
        folder.parent().map(|path| FileEntry::new(FileEntryKind::Parent, "../".into(), path.to_owned())),
    );
    let roots = if folder.parent().is_none() { other_roots(folder) } else { Vec::new() };
    let drive = |root: PathBuf| FileEntry::new(FileEntryKind::Drive, root.display().to_string(), root);
    Ok(entries.into_iter().chain(roots.into_iter().map(drive)).collect())
}
