//! The core's connection to one game.

use super::driver::GameDriver;
use super::host::Host;
use super::messages::{EmbeddedFiles, RunSetup};
use super::requests::{AnyRequest, GameRequest};
use crate::assets::{Assets, EmbeddedFile};
use crate::plugin::catalog::Plugin;
use crate::plugin::channel::Deadline;
use crate::plugin::info::GameInfo;
use crate::plugin::process::{Launcher, Worker};
use crate::plugin::protocol::{Answer, OPEN_DEADLINE, shortened};
use crate::plugin::rights::confinement;
use crate::plugin::trust::needs_trust;
use crate::plugin::worker::Job;
use anyhow::{Result, anyhow, ensure};
use arcade_api::abi::GameFlags;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub struct GameLink(Transport);

enum Transport {
    Worker(Box<Worker>),
    InProcess { game: Box<GameDriver>, _lock: Option<SingleInstanceLock> },
}

impl GameLink {
    /// Loads the game with the rights that `setup` needs, and returns the files embedded in it too.
    pub fn open(
        game: &Plugin<GameInfo>,
        setup: &RunSetup,
        launcher: &Launcher,
    ) -> Result<(Self, Vec<EmbeddedFile>)> {
        let library = game.path.as_path();
        ensure!(game.trust.may_load(), needs_trust(library));
        let (needs_lock, in_process) =
            (game.info.flags.has(GameFlags::ONE_INSTANCE), launcher.games_in_process.contains(&game.path));
        let _lock = (in_process && needs_lock).then(SingleInstanceLock::try_take).flatten();
        if in_process && (_lock.is_some() || !needs_lock) {
            let copy = launcher.copy(library)?;
            let mut game = GameDriver::open(copy.as_ref().map_or(library, |copy| &copy.path))?;
            let files = game.files();
            return Ok((Self(Transport::InProcess { game: game.into(), _lock }), files));
        }
        ensure!(library.exists(), "the game is no longer at {}", library.display());
        let mut worker = launcher
            .start_copy(Job::Game, game.entry_library(), |loaded| confinement(game, loaded, setup))?;
        let files: Answer<EmbeddedFiles> = worker.receive(&mut Deadline::new(OPEN_DEADLINE))?;
        Ok((Self(Transport::Worker(worker.into())), files.map_err(|reason| anyhow!(shortened(&reason)))?.0))
    }

    /// Makes the request, and serves whatever the game asks of `assets` meanwhile.
    pub fn call<R: GameRequest + Into<AnyRequest>>(
        &mut self,
        request: R,
        assets: &Assets,
    ) -> Result<R::Reply> {
        match &mut self.0 {
            Transport::Worker(worker) => {
                let reply = worker.call(&request.into(), R::DEADLINE, assets)?;
                R::check(&reply).map(|()| reply)
            }
            Transport::InProcess { game, .. } => {
                let mut ask = |request| assets.serve(request);
                let mut host = Host::new(&mut ask);
                let reply = request.run(game, &mut host)?;
                assets.apply(host.resources.take_commands());
                Ok(reply)
            }
        }
    }

    /// Ends the game, which has `timeout` to close.
    pub fn close(mut self, timeout: Duration) {
        if let Transport::Worker(worker) = &mut self.0 {
            worker.close_timeout = timeout;
        }
    }
}

/// Only one game that declares `ONE_INSTANCE` may run in this process. It holds this lock.
struct SingleInstanceLock;

static IS_LOCKED: AtomicBool = AtomicBool::new(false);

impl SingleInstanceLock {
    fn try_take() -> Option<Self> {
        (!IS_LOCKED.swap(true, Ordering::AcqRel)).then(|| Self)
    }
}

impl Drop for SingleInstanceLock {
    fn drop(&mut self) {
        IS_LOCKED.store(false, Ordering::Release);
    }
}
