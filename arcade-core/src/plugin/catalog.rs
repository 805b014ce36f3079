//! The plugins that this arcade can see.

use super::info::Info;
use super::probe::probe_all;
use super::{GameInfo, Launcher, LibInfo};
use crate::store::Folders;
use crate::text::suggestion;
use anyhow::{Context, Result, anyhow, bail};
use std::env::consts::DLL_EXTENSION;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Found<I> {
    pub path: PathBuf,
    pub info: I,
}

/// Games and libs are in the order of their ids.
#[derive(Default)]
pub struct Catalog {
    pub games: Vec<Found<GameInfo>>,
    pub libs: Vec<Found<LibInfo>>,
    /// With the reason.
    pub rejected: Vec<Found<String>>,
}

impl Catalog {
    /// Looks beside the program, in the user's folder, in `extra_folders`, and at those of `named`
    /// that are paths. Of two plugins with one id, the later wins.
    pub fn discover(
        folders: &Folders,
        extra_folders: &[PathBuf],
        named: &[&str],
        launcher: &Launcher,
    ) -> Result<Self> {
        let program = std::env::current_exe().context("cannot tell where the program is")?;
        let usual = [program.with_file_name("lib"), folders.plugins()];
        let mut paths: Vec<PathBuf> =
            usual.iter().flat_map(|folder| libraries_in(folder)).flatten().collect();
        for folder in extra_folders {
            paths.extend(
                libraries_in(folder)
                    .with_context(|| format!("cannot read the folder {}", folder.display()))?,
            );
        }
        for name in named.iter().filter(|name| is_path(name)) {
            paths.push(Path::new(name).canonicalize().with_context(|| format!("cannot open {name}"))?);
        }

        let mut catalog = Self::default();
        for (verdict, path) in probe_all(&paths, &folders.probe_cache(), launcher).into_iter().zip(paths) {
            match verdict {
                Ok(Info::Game(info)) => {
                    insert(&mut catalog.games, Found { path, info }, |game| game.info.id.clone())
                }
                Ok(Info::Lib(info)) => {
                    insert(&mut catalog.libs, Found { path, info }, |lib| lib.info.id.clone())
                }
                Err(refusal) => insert(&mut catalog.rejected, Found { path, info: refusal.reason }, |file| {
                    file.path.clone()
                }),
            }
        }
        Ok(catalog)
    }

    /// The index of the game with this id or path.
    pub fn game(&self, name: &str) -> Result<usize> {
        let games = self.games.iter().map(|game| (&*game.info.id, &*game.path));
        self.find("game", name, games.collect())
    }

    /// The index of the lib with this id or path.
    pub fn lib(&self, name: &str) -> Result<usize> {
        let libs = self.libs.iter().map(|lib| (&*lib.info.id, &*lib.path));
        self.find("graphics lib", name, libs.collect())
    }

    fn find(&self, kind: &str, name: &str, known: Vec<(&str, &Path)>) -> Result<usize> {
        let named_path = is_path(name).then(|| Path::new(name).canonicalize().ok()).flatten();
        let is_named = |id: &str, path: &Path| id == name || named_path.as_deref() == Some(path);
        if let Some(index) = known.iter().position(|(id, path)| is_named(id, path)) {
            return Ok(index);
        }
        if let Some(file) =
            self.rejected.iter().find(|file| is_named(&id_in_file_name(&file.path), &file.path))
        {
            bail!("cannot use {}: {}", file.path.display(), file.info);
        }
        if let Some(game) = self.games.iter().find(|game| is_named(&game.info.id, &game.path)) {
            bail!("{name} is a game, not a {kind}; to play it: arcade --game {}", game.info.id);
        }
        if self.libs.iter().any(|lib| is_named(&lib.info.id, &lib.path)) {
            bail!("{name} is a graphics lib, not a {kind}; `arcade list` shows the games");
        }
        let ids: Vec<&str> = known.iter().map(|(id, _)| *id).collect();
        Err(match ids.as_slice() {
            [] => anyhow!(
                "there is no {kind} \"{name}\", nor any other; run `make`, or name a folder with --plugins"
            ),
            ids => anyhow!(
                "there is no {kind} \"{name}\" among {}{}",
                ids.join(", "),
                suggestion(name, ids.to_vec())
            ),
        })
    }
}

/// An id has neither a slash nor a dot.
fn is_path(name: &str) -> bool {
    name.contains(['/', '.'])
}

/// `snake` for `arcade_snake.so`: all that is known of a library that would not load.
fn id_in_file_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().trim_start_matches("arcade_").to_owned()
}

fn libraries_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = folder.read_dir()?.flatten().map(|entry| entry.path());
    let mut libraries: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|end| end == DLL_EXTENSION)).collect();
    libraries.sort();
    Ok(libraries.into_iter().map(|path| path.canonicalize().unwrap_or(path)).collect())
}

fn insert<T, K: Ord>(sorted: &mut Vec<T>, item: T, key: impl Fn(&T) -> K) {
    match sorted.binary_search_by_key(&key(&item), key) {
        Ok(index) => sorted[index] = item,
        Err(index) => sorted.insert(index, item),
    }
}
