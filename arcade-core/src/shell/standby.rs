//! Libs that are loaded ahead of time, so that a swap to one of them is quick.

use super::reaper::Reaper;
use crate::plugin::{DisplayLink, Launcher, LibInfo, Plugin, WindowOptions};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A prepared lib holds a process and maybe a GL context, so it goes when the player has stopped swapping.
const LIFETIME: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Standby {
    links: Vec<(PathBuf, DisplayLink)>,
    expiry: Option<Instant>,
}

impl Standby {
    /// Keeps `libs` ready, and no others. One that cannot be prepared is tried afresh when it is opened.
    pub fn prepare(
        &mut self,
        libs: &[Plugin<LibInfo>],
        options: &WindowOptions,
        launcher: &Launcher,
        reaper: &mut Reaper,
        now: Instant,
    ) {
        let unwanted = self.links.extract_if(.., |(path, _)| libs.iter().all(|lib| lib.path != *path));
        unwanted.for_each(|(_, link)| reaper.reap(link));
        for lib in libs {
            if self.links.iter().all(|(path, _)| *path != lib.path)
                && let Ok(mut link) = DisplayLink::load(lib, launcher, now)
                && link.prepare(options.clone()).is_ok()
            {
                self.links.push((lib.path.clone(), link));
            }
        }
        self.expiry = Some(now + LIFETIME);
    }

    pub fn take(&mut self, library: &Path) -> Option<DisplayLink> {
        let index = self.links.iter().position(|(path, _)| path == library)?;
        Some(self.links.swap_remove(index).1)
    }

    /// The loop wakes at least once a second for its pings, so this needs no timer.
    pub fn expire(&mut self, reaper: &mut Reaper, now: Instant) {
        if self.expiry.take_if(|expiry| now >= *expiry).is_some() {
            self.clear(reaper);
        }
    }

    pub fn clear(&mut self, reaper: &mut Reaper) {
        self.links.drain(..).for_each(|(_, link)| reaper.reap(link));
    }
}
