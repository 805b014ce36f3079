//! The catalog lists the plugins that this arcade can see.

use super::adapted::Adapted;
use super::info::{GameInfo, Info, LibInfo};
use super::portable::{is_portable, read_module};
use super::protocol::ProbeResult;
use super::search::{LibraryFile, id_in_file_name, is_path};
use super::trust::{Trust, needs_trust};
use crate::platform::{GET_THE_PLUGINS, RealPath, quoted};
use crate::store::Folders;
use crate::text::suggestion;
use anyhow::{Result, anyhow, bail, ensure};
use arcade_api::Roles;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Plugin<I> {
    pub path: PathBuf,
    pub info: I,
    pub trust: Trust,
}

impl Plugin<GameInfo> {
    /// Returns the game that this adapter makes of `library`.
    pub fn adapt(&self, library: Self, folders: &Folders) -> Self {
        let Self { path, mut info, mut trust } = library;
        info.adapted = Some(Adapted::new(&path, &self.path, &self.info.id, folders));
        // The two run in one process, so the user must trust both.
        trust.grant.unconfined &= self.trust.may_run_unconfined();
        trust.is_built_in &= self.trust.is_built_in;
        Self { path, info, trust }
    }

    /// Returns the file that a worker loads to play the game.
    pub fn entry_library(&self) -> &Path {
        self.info.adapted.as_ref().map_or(&self.path, |adapted| &adapted.adapter)
    }
}

/// Games, libs and adapters are in the order of their ids.
#[derive(Default)]
pub struct Catalog {
    pub games: Vec<Plugin<GameInfo>>,
    pub libs: Vec<Plugin<LibInfo>>,
    pub adapters: Vec<Plugin<GameInfo>>,
    /// Each of these files has the reason for its rejection as its `info`.
    pub rejected: Vec<Plugin<String>>,
    /// This system cannot confine, so these files are not even probed until the user agrees.
    pub unprobed: Vec<PathBuf>,
    /// There is a sentence here for each plugin that another with its id has replaced.
    pub overrides: Vec<String>,
    /// Each plugin has its id here, even if another has replaced it.
    ids: Vec<(String, PathBuf)>,
    /// The files had these identities when they were probed.
    pub files: Vec<LibraryFile>,
}

impl Catalog {
    /// Returns the best lib that can show the arcade to guests, and may run.
    pub fn lib_for_guests(&self) -> Option<&Plugin<LibInfo>> {
        let is_able = |lib: &&Plugin<LibInfo>| {
            lib.info.is_remote && lib.info.roles.has(Roles::GUESTS) && lib.trust.may_run_unconfined()
        };
        self.libs.iter().filter(is_able).max_by_key(|lib| lib.info.rank)
    }

    /// A file has no result if it may not be loaded. Of two plugins with one id, the later wins.
    pub(super) fn of(files: Vec<(LibraryFile, Option<ProbeResult>)>, folders: &Folders) -> Self {
        let (mut catalog, mut first_with_id) = (Self::default(), HashMap::new());
        for (LibraryFile { path, trust, .. }, result) in &files {
            if let Some(Ok(Info::Adapter(info))) = result {
                let adapter = Plugin { path: path.clone(), info: info.clone(), trust: trust.clone() };
                let hidden = insert(&mut catalog.adapters, adapter, |adapter| adapter.info.id.clone());
                catalog.note_override(&info.id, path, hidden);
            }
        }
        for (file, result) in files {
            let LibraryFile { path, trust, .. } = file.clone();
            catalog.ids.extend(result.iter().flatten().map(|info| (info.id().to_owned(), path.clone())));
            match result {
                Some(Ok(Info::Game(info))) => {
                    catalog.add_game(Plugin { path, info, trust }, &mut first_with_id)
                }
                Some(Ok(Info::Adapted { game: info, adapter })) => {
                    // If its adapter has just gone, the file is being probed again.
                    if let Some(adapter) = catalog.adapters.iter().find(|known| known.info.id == adapter) {
                        let game = adapter.adapt(Plugin { path, info, trust }, folders);
                        catalog.add_game(game, &mut first_with_id);
                    }
                }
                Some(Ok(Info::Adapter(_))) => {}
                Some(Ok(Info::Lib(info))) => catalog.add_lib(Plugin { path, info, trust }),
                Some(Err(refusal)) => {
                    insert(&mut catalog.rejected, Plugin { path, info: refusal.reason, trust }, |file| {
                        file.path.clone()
                    });
                }
                None if catalog.unprobed.contains(&path) => {}
                None => catalog.unprobed.push(path),
            }
            catalog.files.push(file);
        }
        catalog
    }

    fn add_game(&mut self, mut game: Plugin<GameInfo>, first_with_id: &mut HashMap<String, Plugin<()>>) {
        let (id, path) = (game.info.id.clone(), game.path.clone());
        let this = || Plugin { path: path.clone(), info: (), trust: game.trust.clone() };
        let first = first_with_id.entry(id.clone()).or_insert_with(this);
        game.info.replaces_another = !is_copy_of(&path, &first.path);
        game.info.replaces_a_built_in =
            game.info.replaces_another && first.trust.is_built_in && !game.trust.is_built_in;
        let hidden = insert(&mut self.games, game, |game| game.info.id.clone());
        self.note_override(&id, &path, hidden);
    }

    /// A lib that may not run takes no other's place, or whoever named that one would get the newcomer.
    fn add_lib(&mut self, lib: Plugin<LibInfo>) {
        let (id, path) = (lib.info.id.clone(), lib.path.clone());
        match self.libs.iter().find(|known| known.info.id == id && known.trust.may_run_unconfined()) {
            Some(known) if !lib.trust.may_run_unconfined() => self.overrides.push(format!(
                "Two plugins are called {id}: using {}, until you `arcade trust` {}",
                known.path.display(),
                quoted(&path.to_string_lossy())
            )),
            _ => {
                let hidden = insert(&mut self.libs, lib, |lib| lib.info.id.clone());
                self.note_override(&id, &path, hidden);
            }
        }
    }

    fn note_override(&mut self, id: &str, winner: &Path, hidden: Option<PathBuf>) {
        if let Some(hidden) = hidden.filter(|hidden| hidden != winner) {
            let (winner, hidden) = (winner.display(), hidden.display());
            self.overrides.push(format!("Two plugins are called {id}: using {winner}, not {hidden}"));
        }
    }

    /// Returns the paths of all the plugins with this id, or else of the files named after it that have not loaded.
    pub fn paths_of(&self, id: &str) -> Result<BTreeSet<&Path>> {
        let mut paths: BTreeSet<_> =
            self.ids.iter().filter(|(known, _)| known == id).map(|(_, path)| &**path).collect();
        if paths.is_empty() {
            let unknown = self.rejected.iter().map(|file| &file.path).chain(&self.unprobed);
            paths.extend(unknown.map(PathBuf::as_path).filter(|path| id_in_file_name(path) == id));
        }
        ensure!(!paths.is_empty(), "there is no plugin \"{id}\"; `arcade list` shows them");
        Ok(paths)
    }

    /// Returns the index of the game with this id or path.
    pub fn game(&self, name: &str) -> Result<usize> {
        let games = self.games.iter().map(|game| (&*game.info.id, &*game.path));
        self.find("game", name, games.collect())
    }

    /// Returns the index of the lib with this id or path.
    pub fn lib(&self, name: &str) -> Result<usize> {
        let libs = self.libs.iter().map(|lib| (&*lib.info.id, &*lib.path));
        self.find("graphics lib", name, libs.collect())
    }

    fn find(&self, kind: &str, name: &str, known: Vec<(&str, &Path)>) -> Result<usize> {
        let named_path = is_path(name).then(|| Path::new(name).real_path().ok()).flatten();
        let is_named = |id: &str, path: &Path| id == name || named_path.as_deref() == Some(path);
        if let Some(index) = known.iter().position(|(id, path)| is_named(id, path)) {
            return Ok(index);
        }
        if let Some(file) =
            self.rejected.iter().find(|file| is_named(&id_in_file_name(&file.path), &file.path))
        {
            bail!("cannot use {}: {}", file.path.display(), file.info);
        }
        if let Some(path) = self.unprobed.iter().find(|path| is_named(&id_in_file_name(path), path)) {
            bail!("{}", needs_trust(path));
        }
        if let Some(game) = self.games.iter().find(|game| is_named(&game.info.id, &game.path)) {
            bail!("{name} is a game, not a {kind}; to play it: arcade --game {}", game.info.id);
        }
        if self.libs.iter().any(|lib| is_named(&lib.info.id, &lib.path)) {
            bail!("{name} is a graphics lib, not a {kind}; `arcade list` shows the games");
        }
        if self.adapters.iter().any(|adapter| is_named(&adapter.info.id, &adapter.path)) {
            bail!("{name} is an adapter, not a {kind}; name a library for it to run: arcade FILE");
        }
        let ids: Vec<&str> = known.iter().map(|(id, _)| *id).collect();
        Err(match ids.as_slice() {
            [] => anyhow!(
                "there is no {kind} \"{name}\", nor any other; {GET_THE_PLUGINS}, or name a folder with --plugins"
            ),
            ids => anyhow!(
                "there is no {kind} \"{name}\" among {}{}",
                ids.join(", "),
                suggestion(name, ids.to_vec())
            ),
        })
    }
}

/// A project in Lua is a copy of what it packs to.
fn is_copy_of(library: &Path, original: &Path) -> bool {
    if library != original && is_portable(library) && is_portable(original) {
        return read_module(library).is_ok_and(|own| read_module(original).is_ok_and(|other| own == other));
    }
    let (length, bytes) =
        (|file: &Path| file.metadata().ok().map(|about| about.len()), |file| std::fs::read(file).ok());
    library == original || length(library) == length(original) && bytes(library) == bytes(original)
}

/// Returns the path of the plugin that the new one replaces, if any.
fn insert<I, K: Ord>(
    sorted: &mut Vec<Plugin<I>>,
    item: Plugin<I>,
    key: impl Fn(&Plugin<I>) -> K,
) -> Option<PathBuf> {
    match sorted.binary_search_by_key(&key(&item), key) {
        Ok(index) => Some(std::mem::replace(&mut sorted[index], item).path),
        Err(index) => {
            sorted.insert(index, item);
            None
        }
    }
}
