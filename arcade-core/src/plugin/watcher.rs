//! Notices plugins that come, go or are rebuilt while the arcade runs, and changes in what the user allows them.
//!
//! It polls. Unlike inotify, that also covers folders that do not exist yet, links, and
//! network file systems, and a file has to be seen at rest anyway before it is worth loading.

use super::catalog::Catalog;
use super::discovery::Discovery;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

pub struct PluginWatcher {
    catalogs: Receiver<Catalog>,
    /// The thread ends after this is dropped.
    _stop: Sender<()>,
}

impl PluginWatcher {
    pub fn start(mut discovery: Discovery, interval: Duration) -> Self {
        let ((sender, catalogs), (_stop, stopped)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut last_seen = Vec::new();
            while stopped.try_recv() == Err(TryRecvError::Empty) {
                let has_changed = discovery.receive(interval) || {
                    let before = std::mem::replace(&mut last_seen, discovery.scan());
                    before == last_seen && discovery.update(&last_seen)
                };
                if has_changed {
                    discovery.save_cache();
                    let _ = sender.send(discovery.catalog());
                }
            }
        });
        Self { catalogs, _stop }
    }

    /// Returns the latest catalog, if the plugins have changed since the last call.
    pub fn take_catalog(&self) -> Option<Catalog> {
        self.catalogs.try_iter().last()
    }
}
