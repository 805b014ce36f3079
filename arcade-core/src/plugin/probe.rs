//! Asks files what they are, each in a worker, and remembers the answers.

use super::Launcher;
use super::channel::Deadline;
use super::info::Info;
use super::process::Worker;
use super::protocol::{OPEN_DEADLINE, Refusal};
use super::worker::Job;
use crate::output::write_whole;
use crate::platform::file_identity;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const PROBES_AT_ONCE: usize = 8;

pub type Verdict = Result<Info, Refusal>;

#[derive(Default, Serialize, Deserialize)]
struct Cache {
    /// Another build of the arcade may judge differently.
    program: String,
    /// By path: the file's identity, and what it was found to be.
    files: BTreeMap<String, (String, Verdict)>,
}

fn identity(path: &Path) -> std::io::Result<String> {
    path.metadata().map(|file| file_identity(&file))
}

/// A verdict for each of `paths`.
pub fn probe_all(paths: &[PathBuf], cache_file: &Path, launcher: &Launcher) -> Vec<Verdict> {
    let program = std::env::current_exe().and_then(|program| identity(&program)).unwrap_or_default();
    let saved = std::fs::read(cache_file).ok().and_then(|bytes| serde_json::from_slice::<Cache>(&bytes).ok());
    let mut cache =
        saved.filter(|cache| cache.program == program).unwrap_or(Cache { program, ..Cache::default() });

    let mut learned = false;
    let mut verdicts = Vec::new();
    for batch in paths.chunks(PROBES_AT_ONCE) {
        let started: Vec<_> = batch.iter().map(|path| (path, start(path, &cache, launcher))).collect();
        for (path, progress) in started {
            verdicts.push(match progress {
                Progress::Known(verdict) => verdict,
                Progress::Asked(identity, mut worker) => {
                    let verdict = worker.receive(&mut Deadline::new(OPEN_DEADLINE)).unwrap_or_else(|error| {
                        let reason = format!("while loading, {error:#}");
                        // That is how a page past the end of a mapped file shows itself.
                        let hint = if reason.contains("SIGBUS") { "; is the file cut short?" } else { "" };
                        Err(Refusal { reason: reason + hint, lasting: true })
                    });
                    if verdict.as_ref().err().is_none_or(|refusal: &Refusal| refusal.lasting) {
                        cache.files.insert(path.display().to_string(), (identity, verdict.clone()));
                        learned = true;
                    }
                    verdict
                }
            });
        }
    }
    if learned {
        cache.files.retain(|path, _| Path::new(path).exists());
        // Without a cache the next start is slower, and that is all.
        let _ = serde_json::to_vec(&cache).map(|bytes| write_whole(cache_file, &bytes));
    }
    verdicts
}

enum Progress {
    Known(Verdict),
    Asked(String, Worker),
}

fn start(path: &Path, cache: &Cache, launcher: &Launcher) -> Progress {
    let start = || {
        let identity = identity(path)?;
        anyhow::ensure!(path.is_file(), "it is not a file");
        Ok(match cache.files.get(&path.display().to_string()) {
            Some((known, verdict)) if *known == identity => Progress::Known(verdict.clone()),
            _ => Progress::Asked(identity, launcher.start(Job::Probe, path)?),
        })
    };
    start().unwrap_or_else(|error| {
        Progress::Known(Err(Refusal { reason: format!("{error:#}"), lasting: false }))
    })
}
