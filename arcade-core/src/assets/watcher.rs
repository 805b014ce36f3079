//! Notices the files that change in a game's folders.
//!
//! It looks at intervals, which also covers a folder that does not exist yet, and it waits until two
//! looks agree, so that a file is not read while it is being written.

use super::disk::Disk;
use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(80);
/// A large folder is looked at less often: the pause is at least so many times as long as the look.
const REST_FACTOR: u32 = 10;

/// Each file's path, with what changes when it does.
type Files = BTreeSet<(String, [i64; 4])>;

pub struct Watcher {
    news: Receiver<Vec<String>>,
    /// The thread ends with it.
    _wanted: Sender<()>,
}

impl Watcher {
    pub fn start(folders: Vec<PathBuf>) -> Self {
        let ((reports, news), (_wanted, dismissal)) = (mpsc::channel(), mpsc::channel());
        let mut known = look(&folders);
        std::thread::spawn(move || {
            let (mut last_seen, mut pause) = (known.clone(), INTERVAL);
            while dismissal.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let start = Instant::now();
                let seen = look(&folders);
                pause = INTERVAL.max(start.elapsed() * REST_FACTOR);
                if seen != known && seen == last_seen {
                    let changed = seen.symmetric_difference(&known).map(|(path, _)| path.clone());
                    let _ = reports.send(changed.collect());
                    known.clone_from(&seen);
                }
                last_seen = seen;
            }
        });
        Self { news, _wanted }
    }

    /// The paths that have come, gone or changed since the last call.
    pub fn changes(&self) -> BTreeSet<String> {
        self.news.try_iter().flatten().collect()
    }
}

fn look(folders: &[PathBuf]) -> Files {
    let mut files = Files::new();
    for folder in folders {
        for path in Disk::new(folder.clone()).files_in("") {
            if let Ok(about) = folder.join(&path).metadata() {
                files.insert((
                    path,
                    [about.ino() as i64, about.len() as i64, about.ctime(), about.ctime_nsec()],
                ));
            }
        }
    }
    files
}
