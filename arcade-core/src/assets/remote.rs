//! A server's files as one run sees them: each is asked about once, and comes from the cache after that.

use super::download_cache::DownloadCache;
use super::folder::folded;
use super::limits::max_download_bytes;
use super::server::{Fetched, Server, Validators};
use crate::read_limit::over_the_limit;
use anyhow::{Context, Result, ensure};
use arcade_formats::{MAX_JSON_BYTES, decode_text};
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};

/// The server may list its files in this one, with a path on each line.
const INDEX: &str = "files.txt";
const MAX_CACHE_BYTES: u64 = 1 << 30;
/// A game may make up names for ever, so only this many that the server lacks are remembered.
const MAX_ABSENT: usize = 10_000;
const MAX_PATH_BYTES: usize = 1 << 16;

#[derive(Clone)]
enum Download {
    Cached,
    /// The content is kept here if the cache cannot be written.
    InMemory(Arc<[u8]>),
    TooLarge,
}

pub struct RemoteFiles {
    server: Server,
    cache: DownloadCache,
    trimmed: Once,
    witnessed: Once,
    /// The listed paths, by their folded forms.
    index: OnceLock<Option<HashMap<String, String>>>,
    /// This lock is never held during a request.
    downloads: Mutex<HashMap<String, Option<Download>>>,
    downloaded_bytes: AtomicU64,
    errors: Mutex<BTreeSet<String>>,
}

impl RemoteFiles {
    pub fn new(server: Server, cache: PathBuf) -> Self {
        let (index, downloads, downloaded_bytes, errors) = Default::default();
        Self {
            server,
            cache: DownloadCache(cache),
            trimmed: Once::new(),
            witnessed: Once::new(),
            index,
            downloads,
            downloaded_bytes,
            errors,
        }
    }

    /// Returns `path` as the server spells it, if the file is available.
    pub fn find(&self, path: &str) -> Option<String> {
        let path = match self.index() {
            Some(index) => index.get(&folded(path))?,
            None => path,
        };
        self.download(path).map(|_| path.to_owned())
    }

    /// Returns `None` if the file is not available.
    pub fn read(&self, path: &str) -> Option<Result<Vec<u8>>> {
        self.content(&self.find(path)?)
    }

    /// Returns each listed path, after its folded form.
    pub fn listed(&self) -> impl Iterator<Item = (&String, &String)> {
        self.index().into_iter().flatten()
    }

    pub fn take_server_errors(&self) -> Vec<String> {
        std::mem::take(&mut *lock(&self.errors)).into_iter().collect()
    }

    fn index(&self) -> Option<&HashMap<String, String>> {
        let read = || {
            let bytes = self.content(INDEX)?.ok().filter(|bytes| bytes.len() <= MAX_JSON_BYTES)?;
            let lines = decode_text(&bytes).ok()?.replace('\\', "/");
            let paths = lines.lines().map(|line| line.trim().trim_start_matches("./"));
            let is_plain =
                |path: &&str| path.split('/').all(|step| !step.is_empty() && !step.starts_with('.'));
            Some(paths.filter(is_plain).map(|path| (folded(path), path.to_owned())).collect())
        };
        self.index.get_or_init(read).as_ref()
    }

    fn content(&self, path: &str) -> Option<Result<Vec<u8>>> {
        Some(match self.download(path)? {
            Download::Cached => self
                .cache
                .read(&self.server.url_of(path), max_download_bytes(path))
                .context("cannot read its copy"),
            Download::InMemory(bytes) => Ok(bytes.to_vec()),
            Download::TooLarge => Err(over_the_limit(max_download_bytes(path))),
        })
    }

    fn download(&self, path: &str) -> Option<Download> {
        let known = lock(&self.downloads).get(path).cloned();
        known.unwrap_or_else(|| {
            let download = self.fetch(path);
            let mut downloads = lock(&self.downloads);
            if download.is_none() && downloads.len() >= MAX_ABSENT {
                return None;
            }
            downloads.entry(path.to_owned()).or_insert(download).clone()
        })
    }

    /// The cache is trimmed only as a run begins, so a run adds no more than the cache may hold.
    fn get(&self, path: &str, known: &Validators) -> Result<Fetched> {
        let has_room = self.downloaded_bytes.load(Ordering::Relaxed) < MAX_CACHE_BYTES;
        ensure!(has_room, "this run's downloads are over the limit of {} GiB", MAX_CACHE_BYTES >> 30);
        let fetched = self.server.get(path, known, max_download_bytes(path))?;
        if let Fetched::New(_, bytes) = &fetched {
            // A file takes a whole block of the disk, however small it is.
            self.downloaded_bytes
                .fetch_add(bytes.len().next_multiple_of(4096).max(4096) as u64, Ordering::Relaxed);
        }
        Ok(fetched)
    }

    fn fetch(&self, path: &str) -> Option<Download> {
        self.trimmed.call_once(|| self.cache.trim(MAX_CACHE_BYTES));
        let url = self.server.url_of(path);
        let version = self.cache.version(&url);
        let copy = version.as_ref().map(|_| Download::Cached);
        let fetched = self.get(path, &version.unwrap_or_default());
        if let Ok(Fetched::New(..) | Fetched::Unchanged) = fetched {
            self.witnessed.call_once(|| self.note_witness(path));
        }
        match fetched {
            Ok(Fetched::New(version, bytes)) => Some(match self.cache.write(&url, &version, &bytes) {
                Ok(()) => Download::Cached,
                Err(_) => Download::InMemory(bytes.into()),
            }),
            Ok(Fetched::Unchanged) => copy,
            Ok(Fetched::TooLarge) => Some(Download::TooLarge),
            Ok(Fetched::Forbidden) if copy.is_some() && !self.serves_witness() => {
                let root = self.server.url_of("");
                lock(&self.errors).insert(format!("{root}: it refuses the files that it once gave (403)"));
                None
            }
            Ok(Fetched::Page) if copy.is_some() && !self.serves_witness() => {
                self.report("it answers with a web page, as a network does that wants a login");
                copy
            }
            Ok(Fetched::Absent | Fetched::Forbidden | Fetched::Page) => {
                self.cache.remove(&url);
                None
            }
            Err(fault) => {
                self.report(&format!("{fault:#}"));
                copy
            }
        }
    }

    /// Remembers a file that the server has, in the cache's entry for the folder itself.
    fn note_witness(&self, path: &str) {
        let _ = self.cache.write(&self.server.url_of(""), &Validators::default(), path.as_bytes());
    }

    /// Returns whether a file that the server is known to have still comes. If it does, then a page or a
    /// refusal for another is the server's own word, and not that of something in the way.
    fn serves_witness(&self) -> bool {
        let path = self.cache.read(&self.server.url_of(""), MAX_PATH_BYTES).ok();
        path.and_then(|path| String::from_utf8(path).ok()).is_some_and(|path| {
            let version = self.cache.version(&self.server.url_of(&path)).unwrap_or_default();
            matches!(self.get(&path, &version), Ok(Fetched::New(..) | Fetched::Unchanged))
        })
    }

    fn report(&self, fault: &str) {
        lock(&self.errors).insert(format!("{}: {fault}; using what is in the cache", self.server.url_of("")));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
