//! `arcade install` and `arcade uninstall`.

use super::check::check_plugin;
use crate::output::write_whole;
use crate::platform::{LOCKS_LOADED_LIBRARIES, RealPath, is_shared_library, make_link, why_foreign};
use crate::plugin::{
    Catalog, GameInfo, Info, Launcher, LibraryFile, LuaProject, Plugin, Search, Trust, WASM_ENDING,
    file_name_for, is_id, is_portable, needs_trust, probe, read_module, remove_library,
};
use crate::store::{Folders, Grant};
use crate::text::printable;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::Path;
use tempfile::{NamedTempFile, TempPath};

/// Returns what to print.
pub fn install(
    file: &Path,
    folders: &Folders,
    discover: impl Fn(&[&str]) -> Result<Catalog>,
) -> Result<String> {
    let source = file.real_path().with_context(|| format!("cannot open {}", file.display()))?;
    if let Some(reason) = why_foreign(&source) {
        bail!("cannot install {}: {reason}", file.display());
    }
    ensure!(
        is_portable(&source) || is_shared_library(&source),
        "{} is not a whole shared library, as a plugin is",
        file.display()
    );
    let search = Search::new(folders, &[], &[])?;
    let trust = search.trust_in(&source);
    ensure!(trust.may_load(), needs_trust(&source));
    check_plugin(file, folders).context("nothing was installed")?;

    let folder = folders.plugins();
    // Finding the adapters waits for every plugin, which only a refused file is worth.
    if !trust.is_portable
        && identify(&source, trust.clone(), &[]).is_err()
        && let Ok(Info::Adapted { game, .. }) = identify(&source, trust.clone(), &discover(&[])?.adapters)
    {
        return link_into(&folder, &source, &game.id);
    }
    let draft =
        copy_into(&folder, &source).with_context(|| format!("cannot write to {}", folder.display()))?;
    // A library that it finds beside itself is not there in the new place.
    let info = identify(&draft, trust.clone(), &[]).context("it does not load from the plugin folder")?;
    let (id, is_lib) = (info.id(), matches!(info, Info::Lib(_)));
    let native = draft.with_file_name(file_name_for(id));
    let portable = native.with_extension(WASM_ENDING);
    let (destination, twin) = if trust.is_portable { (portable, native) } else { (native, portable) };
    // The same game in its other form would go on hiding this one, or be hidden by it.
    let has_twin = !is_lib
        && matches!(identify(&twin, search.trust_in(&twin), &[]), Ok(Info::Game(old)) if old.id == id);
    let is_upgrade = destination.symlink_metadata().is_ok();
    if let Ok(old) = identify(&destination, search.trust_in(&destination), &[]) {
        let is_alike = old.id() == id && matches!(old, Info::Lib(_)) == is_lib;
        ensure!(
            is_alike,
            "{} holds another plugin; `arcade uninstall {}` removes that",
            destination.display(),
            old.id()
        );
    }
    let grants = folders.grants();
    if !is_upgrade {
        // What was allowed to an earlier file of this name was not meant for this one.
        grants.revoke(&destination)?;
    }
    put_in_place(draft, &destination).with_context(|| format!("cannot write {}", destination.display()))?;
    if has_twin {
        grants.revoke(&twin)?;
        remove_library(&twin).with_context(|| format!("cannot remove {}", twin.display()))?;
    }
    let grant = Grant { unconfined: is_lib || trust.grant.unconfined, ..trust.grant };
    if grant != Grant::default() {
        grants.add(&destination, grant.clone())?;
    }

    let (kind, how) = match (is_lib, trust.is_portable || search.trust_in(&destination).is_confined()) {
        (true, _) => ("graphics lib", "unconfined, as every lib does"),
        (false, true) => ("game", "confined"),
        (false, false) => ("game", "unconfined, since you trust it"),
    };
    let kind = if matches!(info, Info::Adapter(_)) { "adapter" } else { kind };
    let verb = if is_upgrade || has_twin { "Replaced" } else { "Installed" };
    let mut lines =
        vec![format!("{verb} the {kind} {id}: {}", destination.display()), format!("It runs {how}.")];
    if !is_lib && grant != Grant::default() {
        lines.push(format!(
            "What you have allowed it holds for this copy too, until `arcade trust --revoke {id}`."
        ));
    }
    let clash = format!("Two plugins are called {id}:");
    lines.extend(discover(&[id])?.overrides.into_iter().filter(|line| line.starts_with(&clash)));
    Ok(lines.iter().map(|line| printable(line) + "\n").collect())
}

/// Returns what to print.
pub fn uninstall(
    id: &str,
    folders: &Folders,
    discover: impl Fn(&[&str]) -> Result<Catalog>,
) -> Result<String> {
    ensure!(is_id(id), "\"{id}\" is no plugin's id; `arcade list` shows them");
    let folder = folders.plugins();
    let catalog = discover(&[id])?;
    let paths = catalog.paths_of(id)?;
    // A file that was copied by hand may have any name, and may be a link.
    let target = |entry: &Path| entry.real_path().unwrap_or_else(|_| entry.to_owned());
    let mut entries = target(&folder).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let entry = entries.find(|entry| paths.contains(&*target(entry)));
    let entry =
        entry.with_context(|| format!("{id} is not among your own plugins in {}", folder.display()))?;
    ensure!(
        entry.is_symlink() || LuaProject::at(&entry).is_none(),
        "{} may be the only copy of that game's source, so move it out of the folder yourself",
        entry.display()
    );
    folders.grants().revoke(&target(&entry))?;
    remove_library(&entry).with_context(|| format!("cannot remove {}", entry.display()))?;
    let mut lines = vec![format!("Removed {}. Any scores and saves are kept.", entry.display())];
    let others = entries.filter(|other| paths.contains(&*target(other)));
    lines.extend(
        others.map(|other| format!("{} is {id} too; to remove it, run this again.", other.display())),
    );
    Ok(lines.iter().map(|line| printable(line) + "\n").collect())
}

/// A game that an adapter runs finds its assets by where its file is, so that file stays in its project.
fn link_into(folder: &Path, source: &Path, id: &str) -> Result<String> {
    let link = folder.join(file_name_for(id));
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    let earlier = link.read_link().ok();
    if earlier.is_some() {
        std::fs::remove_file(&link).with_context(|| format!("cannot replace {}", link.display()))?;
    }
    make_link(source, &link).with_context(|| format!("cannot write {}", link.display()))?;
    let mut lines = vec![
        format!("Installed the game {id}: {}", link.display()),
        format!("It is a link to {}, so keep that project where it is.", source.display()),
    ];
    lines.extend(earlier.filter(|earlier| earlier != source).map(|earlier| {
        format!(
            "It replaces {}. To have both, rename one in its project and install it again.",
            earlier.display()
        )
    }));
    Ok(lines.iter().map(|line| printable(line) + "\n").collect())
}

/// The copy's name is hidden, or not that of a library, so a running arcade never sees half a file.
fn copy_into(folder: &Path, source: &Path) -> Result<TempPath> {
    std::fs::create_dir_all(folder)?;
    if is_portable(source) {
        let draft =
            NamedTempFile::with_suffix_in(format!(".{WASM_ENDING}"), folder.real_path()?)?.into_temp_path();
        // A game in Lua is packed, so that it keeps the interpreter that its saves are for.
        write_whole(&draft, &read_module(source)?)?;
        return Ok(draft);
    }
    let (mut draft, mut original) =
        (NamedTempFile::new_in(folder.real_path()?)?, std::fs::File::open(source)?);
    std::io::copy(&mut original, &mut draft)?;
    draft.as_file().set_permissions(original.metadata()?.permissions())?;
    draft.as_file().sync_all()?;
    // Windows loads no file that is open for writing.
    Ok(draft.into_temp_path())
}

fn put_in_place(draft: TempPath, destination: &Path) -> std::io::Result<()> {
    match draft.persist(destination) {
        Err(refusal) if LOCKS_LOADED_LIBRARIES && destination.is_file() => {
            remove_library(destination)?;
            Ok(refusal.path.persist(destination)?)
        }
        persisted => Ok(persisted?),
    }
}

fn identify(library: &Path, trust: Trust, adapters: &[Plugin<GameInfo>]) -> Result<Info> {
    let file = LibraryFile { path: library.to_owned(), identity: None, trust };
    probe(&file, adapters, &Launcher::default()).map_err(|refusal| anyhow!(refusal.reason))
}
