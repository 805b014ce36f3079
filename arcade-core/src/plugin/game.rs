//! The core's line to one game.

use super::Launcher;
use super::channel::Deadline;
use super::native::NativeGame;
use super::process::Worker;
use super::protocol::{CALL_DEADLINE, FromGame, GameCall, GameReply, OPEN_DEADLINE, ToGame, answer};
use super::worker::Job;
use crate::assets::{Assets, EmbeddedFile};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct GameLink(Link);

enum Link {
    Worker(Worker),
    Direct(NativeGame),
}

impl GameLink {
    /// Loads the library, and takes the files inside it.
    pub fn open(library: &Path, launcher: &Launcher) -> Result<(Self, Vec<EmbeddedFile>)> {
        // Once it is loaded, the copy can go.
        let copy = launcher.copies.as_deref().map(|folder| private_copy(library, folder)).transpose()?;
        let library = copy.as_ref().map_or(library, |(_, path)| path);
        if launcher.in_process {
            let game = NativeGame::load(library)?;
            let files = game.files();
            return Ok((Self(Link::Direct(game)), files));
        }
        let mut worker = launcher.start(Job::Game, library)?;
        match worker.receive(&mut Deadline::new(OPEN_DEADLINE))? {
            FromGame::Opened(files) => Ok((Self(Link::Worker(worker)), files)),
            FromGame::Failed(reason) => bail!(reason),
            _ => bail!("it answered out of turn"),
        }
    }

    /// Makes the call, and serves what the game asks of `assets` meanwhile.
    pub fn call(&mut self, call: GameCall, assets: &Assets) -> Result<GameReply> {
        let worker = match &mut self.0 {
            Link::Direct(game) => return game.call(&call, &mut |name| answer(assets.data(name))),
            Link::Worker(worker) => worker,
        };
        let mut deadline = Deadline::new(if call.create.is_some() { OPEN_DEADLINE } else { CALL_DEADLINE });
        worker.send(&ToGame::Call(Box::new(call)))?;
        loop {
            match worker.receive(&mut deadline)? {
                FromGame::Reply(reply) => return Ok(reply),
                FromGame::Load(name) => {
                    worker.send(&ToGame::Data(answer(assets.data(&name)).map(Into::into)))?
                }
                FromGame::Failed(reason) => bail!(reason),
                FromGame::Opened(_) => bail!("it answered out of turn"),
            }
        }
    }
}

fn private_copy(library: &Path, parent: &Path) -> Result<(TempDir, PathBuf)> {
    let copy = || {
        std::fs::create_dir_all(parent)?;
        let folder = TempDir::new_in(parent)?;
        let path = folder.path().join(library.file_name().unwrap_or_default());
        std::fs::copy(library, &path).map(|_| (folder, path))
    };
    copy().with_context(|| format!("cannot copy {} into {}", library.display(), parent.display()))
}
