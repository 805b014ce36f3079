//! What one run of a game may open.

use super::access::{Access, RunFacts};
use super::catalog::Plugin;
use super::companions::with_companions;
use super::game::messages::RunSetup;
use super::info::GameInfo;
use super::portable::rights_to_load;
use crate::platform::{Confinement, is_shared_library};
use crate::store::SaveFolderLease;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Users keep BIOS files and cores in one place and link to them. Such links are followed this far down.
const LINK_DEPTH: usize = 2;

/// Returns the paths that the game wants to read and the user has not approved, as the user is shown them.
pub fn unapproved(game: &Plugin<GameInfo>) -> Vec<String> {
    let declared = game.info.access.iter().filter(|access| !is_approved(game, access)).map(Access::to_string);
    declared.chain(game.info.adapted.as_ref().and_then(|adapted| adapted.unapproved(&game.trust))).collect()
}

/// Returns the further paths for a run, each with the name that the game has given it.
pub fn granted_paths(game: &Plugin<GameInfo>, setup: &RunSetup) -> Vec<(String, OsString)> {
    let content = setup.run_inputs.content.as_ref().map(|content| content.path());
    let facts = RunFacts { options: &setup.options, content, is_foreign: setup.run_inputs.foreign };
    let approved = game.info.access.iter().filter(|access| is_approved(game, access));
    approved
        .flat_map(|access| access.resolve(&facts).into_iter().map(|path| (access.name.clone(), path.into())))
        .chain(adapted_paths(game))
        .collect()
}

/// `library` is the game's entry library, or a copy of it. Returns `None` for a game that runs unconfined.
pub fn confinement(game: &Plugin<GameInfo>, library: &Path, setup: &RunSetup) -> Option<Confinement> {
    let mut rights = game.trust.is_confined().then(|| rights_to_load([library]))?;
    let inputs = &setup.run_inputs;
    let mut readable =
        inputs.content.as_ref().map(|content| with_companions(content.readable_path())).unwrap_or_default();
    if let Some(adapted) = &game.info.adapted {
        // A project comes from a stranger, so the links in it are not followed.
        rights.libraries.push(game.path.clone().into());
        readable.extend(adapted.readable_project(&game.trust).map(Path::to_owned));
    }
    let adapted = adapted_paths(game);
    for path in inputs.paths.iter().filter(|path| !adapted.contains(path)).map(|(_, path)| Path::new(path)) {
        if is_shared_library(path) {
            rights.libraries.push(path.into());
            readable.extend(with_companions(path));
        } else {
            readable.extend(with_links(path));
        }
    }
    if !inputs.folder.is_empty() {
        // A rule needs something to hold on to. A home that cannot be written to is no reason not to play.
        let _ = std::fs::create_dir_all(&inputs.folder);
        readable.extend(with_links(inputs.folder.as_ref()));
        // Any file can claim another game's id, and its preview starts with no key pressed.
        let is_anothers = game.info.replaces_a_built_in || game.info.replaces_another && setup.demo;
        rights.writable.extend((!is_anothers).then(|| inputs.folder.clone()));
    }
    if !inputs.saves.is_empty() {
        rights.writable.extend([inputs.saves.clone(), SaveFolderLease::file(inputs.saves.as_ref()).into()]);
    }
    rights.readable.extend(readable.into_iter().map(OsString::from));
    Some(rights)
}

fn adapted_paths(game: &Plugin<GameInfo>) -> Vec<(String, OsString)> {
    game.info.adapted.iter().flat_map(|adapted| adapted.paths(&game.path)).collect()
}

fn is_approved(game: &Plugin<GameInfo>, access: &Access) -> bool {
    game.trust.may_run_unconfined() || game.trust.grant.paths.contains(&access.to_string())
}

/// A rule for a folder does not reach the targets of the links in it.
fn with_links(path: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(path).min_depth(1).max_depth(LINK_DEPTH).into_iter().flatten();
    entries
        .filter(|entry| entry.path_is_symlink())
        .map(|link| link.into_path())
        .chain([path.to_owned()])
        .collect()
}
