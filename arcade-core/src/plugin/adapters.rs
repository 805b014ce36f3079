//! Asks the adapters about a library that the core has refused.

use super::catalog::Plugin;
use super::channel::Deadline;
use super::info::{GameInfo, Info, Offer};
use super::process::Launcher;
use super::protocol::{Answer, OPEN_DEADLINE, shortened};
use super::worker::Job;
use crate::platform::Confinement;
use anyhow::Result;
use std::path::Path;

/// Returns the first offer, or else the first reason why an adapter that knows the library cannot run it.
pub fn consult(adapters: &[Plugin<GameInfo>], library: &Path, launcher: &Launcher) -> Option<Answer<Info>> {
    let mut refusal = None;
    for adapter in adapters.iter().filter(|_| library.is_file()) {
        match ask(adapter, library, launcher) {
            Ok(Ok(Some(offer))) => return Some(offered_game(&adapter.info, offer)),
            Ok(Err(reason)) => refusal = refusal.or(Some(Err(shortened(&reason)))),
            // An adapter that fails says nothing of the library, so the core's own reason stands.
            Ok(Ok(None)) | Err(_) => {}
        }
    }
    refusal
}

fn ask(adapter: &Plugin<GameInfo>, library: &Path, launcher: &Launcher) -> Result<Answer<Option<Offer>>> {
    // The library's code may run here, so trust in the adapter does not lift the confinement.
    let libraries = vec![adapter.path.clone().into(), library.into()];
    let confinement = crate::platform::can_confine().then(|| Confinement { libraries, ..Default::default() });
    let mut worker = launcher.start(Job::Offer, &adapter.path, confinement.as_ref())?;
    worker.send(&library.as_os_str())?;
    worker.receive(&mut Deadline::new(OPEN_DEADLINE))
}

fn offered_game(adapter: &GameInfo, Offer { id, name, description }: Offer) -> Answer<Info> {
    let description = if description.is_empty() { adapter.description.clone() } else { description };
    match (GameInfo { id, name, description, ..adapter.clone() }).checked() {
        Ok(game) => Ok(Info::Adapted { game, adapter: adapter.id.clone() }),
        Err(error) => Err(format!("the adapter {} offers to run it, but {error:#}", adapter.id)),
    }
}
