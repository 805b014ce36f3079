//! Notices the files that change in a game's folders.
//!
//! It scans at intervals, which also covers a folder that does not exist yet, and it waits until two
//! scans agree, so that a file is not read while it is being written.

use super::folder::Folder;
use crate::platform::{FileIdentity, file_identity};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(80);
/// A large folder is scanned less often: the pause is at least this many times as long as the scan.
const IDLE_FACTOR: u32 = 10;

/// Each file's path, with its identity.
type Snapshot = BTreeSet<(String, FileIdentity)>;

pub struct Watcher {
    changes: Receiver<Vec<String>>,
    /// The thread ends when this is dropped.
    _stop: Sender<()>,
}

impl Watcher {
    pub fn start(folders: Vec<PathBuf>) -> Self {
        let ((sender, changes), (_stop, stopped)) = (mpsc::channel(), mpsc::channel());
        let mut known = scan(&folders);
        std::thread::spawn(move || {
            let (mut last_seen, mut pause) = (known.clone(), INTERVAL);
            while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let start = Instant::now();
                let seen = scan(&folders);
                pause = INTERVAL.max(start.elapsed() * IDLE_FACTOR);
                if seen != known && seen == last_seen {
                    let changed = seen.symmetric_difference(&known).map(|(path, _)| path.clone());
                    let _ = sender.send(changed.collect());
                    known.clone_from(&seen);
                }
                last_seen = seen;
            }
        });
        Self { changes, _stop }
    }

    /// Returns the paths that have come, gone or changed since the last call.
    pub fn changes(&self) -> BTreeSet<String> {
        self.changes.try_iter().flatten().collect()
    }
}

fn scan(folders: &[PathBuf]) -> Snapshot {
    let mut files = Snapshot::new();
    for folder in folders {
        for path in Folder::new(folder.clone()).files_in("") {
            files.extend(file_identity(&folder.join(&path)).map(|identity| (path, identity)));
        }
    }
    files
}
