//! Calls a game's entries in the order that the contract promises, and checks what they return.

use super::backend::GameBackend;
use super::host::Host;
use super::limits::{self, Outbox};
use super::messages::{Created, GameStatus, Loaded, Packet, ProfileReport, Progress, RunSetup, Ticked};
use super::profile::ProfileClient;
use crate::assets::{Answers, Count, EmbeddedFile};
use crate::compose::Scene;
use crate::plugin::file_types::{FileTypes, MAX_OPENERS};
use crate::plugin::native::NativeGame;
use crate::plugin::portable::is_portable;
use crate::plugin::wasm::WasmGame;
use crate::store::{Profile, ProfileChanges, SaveFolderLease};
use anyhow::{Context, Result};
use arcade_api::{Input, Outcome};
use std::path::Path;

pub struct GameDriver {
    backend: Box<dyn GameBackend>,
    progress: Progress,
    profile: ProfileClient,
    answers: Answers,
    /// This is dropped after the backend, since a game may write its last files as it is destroyed.
    save_folder: Option<SaveFolderLease>,
}

impl GameDriver {
    /// Loads a game. This is the only place that chooses a backend.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::new(match is_portable(path) {
            true => Box::new(WasmGame::open(path)?),
            false => Box::new(NativeGame::open(path)?),
        }))
    }

    pub fn new(backend: Box<dyn GameBackend>) -> Self {
        Self {
            backend,
            progress: Progress::default(),
            profile: ProfileClient::default(),
            answers: Answers::default(),
            save_folder: None,
        }
    }

    pub fn has_save_folder(&self) -> bool {
        self.save_folder.is_some()
    }

    pub fn files(&mut self) -> Vec<EmbeddedFile> {
        self.backend.files()
    }

    pub fn adopt<'a>(&'a mut self, setup: &'a RunSetup, host: &mut Host) -> Result<&'a [u8]> {
        let memory = self.backend.adopt(setup, host)?;
        // The run has not begun, so it does not inherit these commands.
        host.resources.take_commands();
        limits::memory(memory)
    }

    pub fn create(&mut self, setup: &RunSetup, host: &mut Host) -> Result<Created> {
        let saves = Some(Path::new(&setup.run_inputs.saves)).filter(|folder| *folder != Path::new(""));
        self.save_folder = saves.map(SaveFolderLease::take).transpose().context("its save folder")?;
        self.profile = ProfileClient::new(setup.run_inputs.profile.clone());
        let profile = self.with_profile(host, |backend, _, host| backend.create(setup, host))?;
        let status = self.status()?;
        let mut file_types = FileTypes::default();
        if setup.demo && setup.run_inputs.content.is_none() {
            file_types.endings = limits::endings(&self.backend.endings()?);
            file_types.openers = self.backend.openers(MAX_OPENERS)?;
        }
        Ok(Created { status, cues: host.cues.take(), file_types, profile })
    }

    pub fn tick(
        &mut self,
        input: &Input,
        packets: &[Packet],
        arrived: &ProfileChanges,
        host: &mut Host,
    ) -> Result<Ticked> {
        if !packets.is_empty() {
            self.backend.receive_packets(packets)?;
        }
        self.profile.begin_tick(arrived);
        let profile =
            self.with_profile(host, |backend, progress, host| backend.tick(input, host, progress))?;
        let status = self.status()?;
        let samples = self.backend.samples()?.map(limits::samples).transpose()?;
        let mut outbox = Outbox::default();
        self.backend.send_packets(&mut outbox)?;
        Ok(Ticked { status, cues: host.cues.take(), samples, packets: outbox.into_packets(), profile })
    }

    pub fn draw(&mut self, best_score: i64, mut counts: Vec<Count>, host: &mut Host) -> Result<Scene> {
        counts.retain(|count| !host.resources.is_stale(count));
        with_answers(&mut self.answers, host, |host| self.backend.draw(best_score, &counts, host))
    }

    /// Forgets the sizes and bytes that it has kept, and tells the game of `files` if there are any.
    pub fn files_changed(
        &mut self,
        files: Option<&[String]>,
        host: &mut Host,
    ) -> Result<(GameStatus, Option<String>)> {
        self.answers = Answers::default();
        let tell =
            |files| with_answers(&mut self.answers, host, |host| self.backend.files_changed(files, host));
        let complaint = files.map(tell).and_then(Result::err).map(|reason| format!("{reason:#}"));
        Ok((self.status()?, complaint))
    }

    pub fn save(&mut self) -> Result<Option<&[u8]>> {
        self.backend.save()?.map(limits::state).transpose()
    }

    /// The core keeps the score and the profile, so they come with a state.
    pub fn load(&mut self, state: &[u8], score: i64, profile: Profile) -> Result<Loaded> {
        let loaded = self.backend.load(state);
        self.follow_load(loaded, score, profile)
    }

    /// Does as `load` with a state of the build before this one.
    pub fn carry_over(
        &mut self,
        state: &[u8],
        score: i64,
        profile: Profile,
        host: &mut Host,
    ) -> Result<Loaded> {
        let loaded = self.with_profile(host, |backend, _, host| backend.carry_over(state, host));
        self.follow_load(loaded.map(drop), score, profile)
    }

    fn follow_load(&mut self, loaded: Result<()>, score: i64, profile: Profile) -> Result<Loaded> {
        if let Err(reason) = loaded {
            return Ok(Loaded::Refused(format!("{reason:#}")));
        }
        self.progress = Progress { score, outcome: Outcome::PLAYING, ..Progress::default() };
        self.profile.go_back_to(profile);
        self.status().map(Loaded::Accepted)
    }

    pub fn memory(&mut self) -> Result<&[u8]> {
        limits::memory(self.backend.memory()?)
    }

    /// Makes a call in which the game can reach its profile.
    fn with_profile(
        &mut self,
        host: &mut Host,
        call: impl FnOnce(&mut dyn GameBackend, &mut Progress, &mut Host) -> Result<()>,
    ) -> Result<ProfileReport> {
        std::mem::swap(&mut self.profile, &mut host.profile);
        let called =
            with_answers(&mut self.answers, host, |host| call(&mut *self.backend, &mut self.progress, host));
        std::mem::swap(&mut self.profile, &mut host.profile);
        let report = self.profile.end_call();
        called.and(report)
    }

    fn status(&mut self) -> Result<GameStatus> {
        Ok(GameStatus { progress: self.progress, screen: limits::screen(self.backend.screen()?)? })
    }
}

fn with_answers<T>(answers: &mut Answers, host: &mut Host, call: impl FnOnce(&mut Host) -> T) -> T {
    std::mem::swap(answers, &mut host.answers);
    let result = call(host);
    std::mem::swap(answers, &mut host.answers);
    result
}
