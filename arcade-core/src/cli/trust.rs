//! `arcade trust`.

use super::print::table;
use crate::platform::{RealPath, is_shared_library, why_foreign};
use crate::plugin::{Catalog, is_id, is_portable, unapproved};
use crate::store::{Folders, Grant};
use crate::text::printable;
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The plugin's file, or its id [default: list those that you trust]
    path: Option<PathBuf>,
    /// Take back all that you have allowed it
    #[arg(long, requires = "path")]
    revoke: bool,
    /// Leave the game confined, and let it read the further paths that it asks for
    #[arg(long, requires = "path", conflicts_with = "revoke")]
    paths: bool,
}

/// Returns what to print. `discover` is given a name that may be a path.
pub fn run(
    arguments: Arguments,
    folders: &Folders,
    discover: impl Fn(&[&str]) -> Result<Catalog>,
) -> Result<String> {
    let Some(name) = &arguments.path else { return Ok(list(folders)) };
    let library = match name.to_str().filter(|id| is_id(id) && !name.is_file()) {
        Some(id) => only_file_with(id, &discover(&[id])?)?,
        // A file that has gone still has its grant.
        None if arguments.revoke && !name.exists() => super::outputs::place_of(name),
        None => name.real_path().with_context(|| format!("cannot open {}", name.display()))?,
    };
    let (grants, shown) = (folders.grants(), printable(&library.to_string_lossy()));
    if arguments.revoke {
        ensure!(
            grants.revoke(&library)?,
            "you have allowed {shown} nothing; `arcade trust` lists what you have"
        );
        return Ok(format!("{shown} is no longer trusted.\n"));
    }
    ensure!(
        !is_portable(&library),
        "{shown} is a portable game, which reaches nothing but the arcade and needs no trust"
    );
    if let Some(reason) = why_foreign(&library) {
        bail!("cannot load {shown}: {reason}");
    }
    ensure!(is_shared_library(&library), "{shown} is not a shared library");
    if !arguments.paths {
        grants.add(&library, Grant { unconfined: true, ..Grant::default() })?;
        return Ok(format!("{shown} now runs unconfined, with all your rights, also when it is rebuilt.\n"));
    }
    let path = library.to_str().context("its path is not UTF-8")?;
    let catalog = discover(&[path])?;
    let paths = unapproved(&catalog.games[catalog.game(path)?]);
    if paths.is_empty() {
        return Ok(format!("{shown} asks for no path that it may not read already.\n"));
    }
    grants.add(&library, Grant { paths: paths.iter().cloned().collect(), ..Grant::default() })?;
    Ok(format!(
        "{shown} may now read:\n  {}\n",
        Vec::from_iter(paths.iter().map(|path| printable(path))).join("\n  ")
    ))
}

/// Any file can claim an id, so one that two files have says nothing of which the user means.
fn only_file_with(id: &str, catalog: &Catalog) -> Result<PathBuf> {
    match Vec::from_iter(catalog.paths_of(id)?).as_slice() {
        [only] => Ok(only.to_path_buf()),
        paths => {
            let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
            bail!("several plugins are called {id}; name one by its path: {}", paths.join(", "))
        }
    }
}

fn list(folders: &Folders) -> String {
    let grants = folders.grants().all();
    if grants.is_empty() {
        return "You trust no plugin beside those that came with the arcade.\n".to_owned();
    }
    let rows = grants.into_iter().flat_map(|(plugin, Grant { unconfined, paths })| {
        let reads = paths.into_iter().map(|path| format!("read {path}"));
        let rights = unconfined.then(|| "run unconfined".to_owned()).into_iter().chain(reads);
        rights.map(move |right| [plugin.clone(), right])
    });
    table(["FILE", "MAY"], rows)
}
