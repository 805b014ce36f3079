//! Keeps track of what the library files are. Each is probed on a thread, so a slow one holds up nothing else.

use super::catalog::{Catalog, Plugin};
use super::info::{GameInfo, Info};
use super::probe::{probe, probe_together};
use super::probe_cache::{ProbeCache, stamp};
use super::process::Launcher;
use super::protocol::{ProbeResult, Refusal};
use super::search::{LibraryFile, Search, id_in_file_name, is_path};
use crate::platform::{RealPath, why_foreign};
use crate::store::{Folders, Settings};
use anyhow::Result;
use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

const PROBES_AT_ONCE: usize = 16;
/// A command that plays one game waits this long for other files, which may hold a newer build of it. So
/// does the menu for built-in ones.
const WAIT_FOR_OTHERS: Duration = Duration::from_secs(1);
/// The menu waits this long for what it may begin with.
const WAIT_FOR_FAVOURITES: Duration = Duration::from_millis(100);

/// The plugins that the user has named are always waited for. This says which others are.
pub enum Wait {
    ForAll,
    /// This waits for all built-in plugins too.
    Briefly,
    /// The menu takes the others as they come, but for built-in and trusted ones and what was used last.
    ForMenu,
}

pub struct Discovery {
    search: Search,
    folders: Folders,
    launcher: Launcher,
    cache: ProbeCache,
    files: Vec<LibraryFile>,
    /// Each path has its latest result, and the file as it was then. It stands until a rebuilt file has its own.
    results: HashMap<PathBuf, Probed>,
    running: HashSet<PathBuf>,
    sender: Sender<Probed>,
    receiver: Receiver<Probed>,
}

struct Probed {
    file: LibraryFile,
    result: ProbeResult,
    /// The fingerprints of the adapters that were known then.
    adapters: String,
}

impl Discovery {
    /// Looks beside the program, in the user's folder, in `extra_folders`, and at those of `named` that are paths.
    pub fn start(
        folders: &Folders,
        extra_folders: &[PathBuf],
        named: &[&str],
        launcher: &Launcher,
        wait: Wait,
    ) -> Result<Self> {
        let (search, (sender, receiver)) = (Search::new(folders, extra_folders, named)?, mpsc::channel());
        let (cache, files, launcher) = (ProbeCache::load(&search.cache), search.scan(), launcher.clone());
        let (results, running) = Default::default();
        let mut discovery = Self {
            search,
            folders: folders.clone(),
            launcher,
            cache,
            files,
            results,
            running,
            sender,
            receiver,
        };
        discovery.probe_built_in();
        discovery.start_probes();
        // Most launches find every file in the cache, and need not spend a millisecond on the settings here.
        let settings = LazyCell::new(|| Settings::read(&folders.settings()).unwrap_or_default());
        let start = Instant::now();
        while let Some(patience) =
            discovery.pending().map(|file| discovery.patience(file, named, &wait, &settings)).max()
            && patience > start.elapsed()
        {
            discovery.receive(patience.saturating_sub(start.elapsed()));
        }
        discovery.save_cache();
        Ok(discovery)
    }

    pub fn catalog(&self) -> Catalog {
        let files = self.files.iter().filter_map(|file| {
            let known = self.results.get(&file.path).filter(|_| file.trust.may_load());
            let probed = known.map(|known| (known.file.identity, Some(known.result.clone())));
            // Asking for trust in a file that cannot run here would only mislead.
            let unprobed = || why_foreign(&file.path).map(|reason| Err(Refusal { reason, lasting: true }));
            let (identity, result) =
                probed.or((!file.trust.may_load()).then(|| (file.identity, unprobed())))?;
            Some((LibraryFile { identity, ..file.clone() }, result))
        });
        Catalog::of(files.collect(), &self.folders)
    }

    /// Naming a lib is the user's word that it may run, now and later.
    pub fn allow_lib(&mut self, name: &str) -> Result<()> {
        let named = Path::new(name).real_path().ok().filter(|_| is_path(name));
        let is_lib =
            |path: &PathBuf| matches!(self.results.get(path), Some(Probed { result: Ok(Info::Lib(_)), .. }));
        let path = match named.filter(is_lib) {
            Some(path) => path,
            None => {
                let catalog = self.catalog();
                catalog.libs[catalog.lib(name)?].path.clone()
            }
        };
        for file in self.files.iter_mut().filter(|file| file.path == path && !file.trust.may_run_unconfined())
        {
            file.trust.grant.unconfined = true;
            // A home that cannot be written to is no reason not to play.
            let _ = self.search.grants.add(&path, file.trust.grant.clone());
            // It has loaded confined, so there is no need to probe it again.
            self.results.entry(path.clone()).and_modify(|known| known.file.trust = file.trust.clone());
        }
        Ok(())
    }

    pub(super) fn scan(&self) -> Vec<LibraryFile> {
        self.search.scan()
    }

    /// Takes on a new list of files, and returns whether that differs from the old one.
    pub(super) fn update(&mut self, files: &[LibraryFile]) -> bool {
        if self.files == files {
            return false;
        }
        self.files = files.to_vec();
        self.results.retain(|path, _| files.iter().any(|file| file.path == *path));
        // What a refused file lacked may have come with this change.
        let passing =
            self.results.values().filter(|known| known.result.as_ref().is_err_and(|it| !it.lasting));
        passing
            .map(|known| known.file.clone())
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|file| self.start_probe(file));
        self.start_probes();
        true
    }

    /// Waits up to `timeout` for a probe to end, and returns whether one has.
    pub(super) fn receive(&mut self, timeout: Duration) -> bool {
        let Ok(probed) = self.receiver.recv_timeout(timeout) else { return false };
        self.running.remove(&probed.file.path);
        self.record(probed);
        self.start_probes();
        true
    }

    pub(super) fn save_cache(&mut self) {
        // Without a cache the next start is slower, and that is all.
        let _ = self.cache.save(&self.search.cache);
    }

    /// Returns the files that may be loaded and have no result as they are now.
    fn pending(&self) -> impl Iterator<Item = &LibraryFile> {
        let now = self.adapter_fingerprints();
        let is_known = move |file: &LibraryFile| {
            self.results.get(&file.path).is_some_and(|Probed { file: then, result, adapters }| {
                stamp(then, result, adapters) == stamp(file, result, &now)
            })
        };
        self.files.iter().filter(move |file| file.trust.may_load() && !is_known(file))
    }

    /// Returns the adapters that are known so far. Of two with one id, the later wins.
    fn adapters(&self) -> BTreeMap<&str, (&LibraryFile, &GameInfo)> {
        let usable = self.files.iter().filter(|file| file.trust.may_load());
        let adapters = usable.filter_map(|file| match self.results.get(&file.path)? {
            Probed { file, result: Ok(Info::Adapter(info)), .. } => Some((&*info.id, (file, info))),
            _ => None,
        });
        adapters.collect()
    }

    fn adapter_fingerprints(&self) -> String {
        self.adapters().into_values().filter_map(|(file, _)| file.fingerprint()).collect()
    }

    fn patience(
        &self,
        file: &LibraryFile,
        named: &[&str],
        wait: &Wait,
        settings: &impl Deref<Target = Settings>,
    ) -> Duration {
        let known = || self.results.values().filter_map(|it| Some((&it.file, it.result.as_ref().ok()?)));
        let has_id = |id: &str| known().any(|(_, info)| info.id() == id);
        let guessed_id = id_in_file_name(&file.path);
        let may_be = |name: &&str| !is_path(name) && (guessed_id == *name || !has_id(name));
        // Any other file may be the adapter that a named one needs.
        let is_refused = |path| self.results.get(path).is_some_and(|known| known.result.is_err());
        let is_named = self.search.files.contains(&file.path)
            || named.iter().any(may_be)
            || self.search.files.iter().any(is_refused);
        match wait {
            Wait::ForMenu if !is_named => {}
            Wait::Briefly if !is_named && !file.trust.is_built_in => return WAIT_FOR_OTHERS,
            _ => return Duration::MAX,
        }
        // Without the last lib the menu would open in another, and that would become the last one.
        let has_its_lib = match &settings.lib {
            Some(id) => has_id(id),
            None => {
                known().any(|(file, info)| file.trust.may_run_unconfined() && matches!(info, Info::Lib(_)))
            }
        };
        match &file.trust {
            trust if trust.may_run_unconfined() && !has_its_lib => Duration::MAX,
            trust if trust.is_built_in => WAIT_FOR_OTHERS,
            trust if trust.grant.unconfined || settings.game == Some(guessed_id) => WAIT_FOR_FAVOURITES,
            _ => Duration::ZERO,
        }
    }

    fn probe_built_in(&mut self) {
        let is_plain = |file: &&LibraryFile| file.trust.is_built_in && !file.trust.grant.unconfined;
        let uncached = self.files.iter().filter(is_plain).filter(|file| !self.cache.has(file));
        let files: Vec<_> = uncached.filter(|file| file.path.is_file()).collect();
        // A lone file gains nothing by it, and may be one that hangs every time.
        let infos = if files.len() > 1 { probe_together(&files, &self.launcher) } else { Vec::new() };
        let found: Vec<(LibraryFile, Info)> =
            files.into_iter().zip(infos).filter_map(|(file, info)| Some((file.clone(), info?))).collect();
        found
            .into_iter()
            .for_each(|(file, info)| self.record(Probed { file, result: Ok(info), adapters: String::new() }));
    }

    fn start_probes(&mut self) {
        // The first pass finds the adapters, without which the results for refused files would not count.
        (0..2).for_each(|_| self.read_cache());
        for file in self.pending().cloned().collect::<Vec<_>>() {
            if self.running.len() < PROBES_AT_ONCE {
                self.start_probe(file);
            }
        }
    }

    fn read_cache(&mut self) {
        let adapters = self.adapter_fingerprints();
        for file in self.pending().cloned().collect::<Vec<_>>() {
            if let Some(result) = self.cache.get(&file, &adapters) {
                self.results.insert(file.path.clone(), Probed { file, result, adapters: adapters.clone() });
            }
        }
    }

    fn start_probe(&mut self, file: LibraryFile) {
        if self.files.contains(&file) && self.running.insert(file.path.clone()) {
            let (sender, launcher) = (self.sender.clone(), self.launcher.clone());
            let plugin = |(file, info): (&LibraryFile, &GameInfo)| Plugin {
                path: file.path.clone(),
                info: info.clone(),
                trust: file.trust.clone(),
            };
            let known: Vec<_> = self.adapters().into_values().map(plugin).collect();
            let adapters = self.adapter_fingerprints();
            std::thread::spawn(move || {
                let result = probe(&file, &known, &launcher);
                sender.send(Probed { file, result, adapters }).is_ok()
            });
        }
    }

    fn record(&mut self, probed: Probed) {
        self.cache.insert(&probed.file, &probed.result, &probed.adapters);
        self.results.insert(probed.file.path.clone(), probed);
    }
}
