//! The harness of `arcade check`: one plugin in a worker, called one entry at a time.
//!
//! The worker can hold several instances of a game, and has a terminal of its own.

pub(super) mod protocol;

use super::capture::OutputCapture;
use super::display_protocol::WindowOptions;
use super::game::messages::EmbeddedFiles;
use super::game::requests::{AnyRequest, GameRequest};
use super::process::Worker;
use super::protocol::{CALL_DEADLINE, OPEN_DEADLINE};
use super::worker::Job;
use crate::assets::{Assets, EmbeddedFile};
use crate::compose::{Cels, Frame};
use crate::log::Log;
use crate::platform::{Confinement, Cost, Denials, Pty};
use anyhow::{Context, Result};
use arcade_api::abi::EffectsBy;
use arcade_api::{Event, Roles};
use protocol::{Inspection, OpenResult, ShaderTrial, ToHarness};
use serde::de::DeserializeOwned;
use std::path::Path;
use std::time::Duration;

const LAST_BYTES_TIMEOUT: Duration = Duration::from_secs(1);

/// A library to check, and its rights.
#[derive(Clone)]
pub struct Subject<'a> {
    pub library: &'a Path,
    pub confinement: Option<Confinement>,
    /// All its workers add to this.
    pub denials: Denials,
}

pub struct CheckHarness {
    worker: Worker,
    terminal_output: OutputCapture,
}

impl CheckHarness {
    /// Starts a lib that the user has agreed to, with these variables added to its environment.
    pub fn unconfined(library: &Path, environment: &[(&str, &str)]) -> Result<Self> {
        Self::spawn(library, None, Some(environment))
    }

    pub fn start(subject: &Subject) -> Result<Self> {
        let confinement =
            subject.confinement.clone().map(|rights| Confinement { reports_denials: true, ..rights });
        let harness = Self::spawn(subject.library, confinement.as_ref(), None)?;
        confinement.iter().for_each(|rights| subject.denials.watch(harness.worker.channel.socket(), rights));
        Ok(harness)
    }

    fn spawn(
        library: &Path,
        confinement: Option<&Confinement>,
        lib_environment: Option<&[(&str, &str)]>,
    ) -> Result<Self> {
        let environment = lib_environment.unwrap_or_default();
        let start = || {
            let (attach_terminal, screen) = Pty::open(lib_environment.is_some())?.seat()?;
            let mut worker =
                Worker::spawn_process(Job::Check, library, confinement, &Log::default(), |command| {
                    attach_terminal(command.envs(environment.iter().copied()));
                })?;
            worker.quotes_hangs = true;
            std::io::Result::Ok(Self { worker, terminal_output: OutputCapture::start(screen, |_| {}) })
        };
        start().context("cannot start a worker on a terminal of its own")
    }

    pub fn inspect<T: DeserializeOwned>(subject: &Subject, inspection: Inspection<T>) -> Result<T> {
        Self::start(subject)?.ask(&ToHarness::Inspect(inspection.0), OPEN_DEADLINE)
    }

    pub fn files(&mut self) -> Result<Vec<EmbeddedFile>> {
        self.ask(&ToHarness::Files, OPEN_DEADLINE).map(|EmbeddedFiles(files)| files).context("`files`")
    }

    /// Makes a request of one instance, and measures it. A new number loads the game for a new instance.
    pub fn call<R: GameRequest + Into<AnyRequest>>(
        &mut self,
        instance: usize,
        request: R,
        assets: &Assets,
    ) -> Result<(R::Reply, Cost)> {
        let request = ToHarness::Game { instance, request: Box::new(request.into()) };
        let (reply, cost) = self.worker.call(&request, R::DEADLINE, assets)?;
        R::check(&reply).map(|()| (reply, cost))
    }

    pub fn destroy(&mut self, instance: usize) -> Result<()> {
        self.ask(&ToHarness::Destroy { instance }, CALL_DEADLINE).context("`destroy`")
    }

    /// With `as_newer`, the request and every frame after it come as from a newer arcade.
    pub fn open(&mut self, roles: Roles, options: WindowOptions, as_newer: bool) -> Result<OpenResult> {
        self.ask(&ToHarness::Open { roles, options, as_newer }, OPEN_DEADLINE).context("`open`")
    }

    pub fn present(&mut self, frame: Frame, cels: Cels) -> Result<()> {
        self.ask(&ToHarness::Present(Box::new(frame), cels), CALL_DEADLINE).context("`present`")
    }

    /// Has the lib compile the frame's first shader, show the frame, and release the shader.
    pub fn try_shader(&mut self, frame: Frame) -> Result<ShaderTrial> {
        let shader = frame.shaders().first().context("the frame has no shader")?.clone();
        self.ask(&ToHarness::TryShader(Box::new(frame), shader), OPEN_DEADLINE)
    }

    pub fn poll(&mut self, wait: Duration) -> Result<()> {
        self.ask(&ToHarness::Poll(wait), CALL_DEADLINE).context("`poll`")
    }

    /// Wakes the lib this long `after` a long poll has begun, or with `None` before the poll.
    pub fn poll_until_woken(&mut self, after: Option<Duration>) -> Result<()> {
        self.ask(&ToHarness::PollUntilWoken(after), CALL_DEADLINE).context("`poll`")
    }

    /// Returns how many frames are unplayed.
    pub fn queue_silence(&mut self, frames: usize) -> Result<u32> {
        self.ask(&ToHarness::QueueSilence(frames), CALL_DEADLINE).context("`queue`")
    }

    pub fn read_gamepads(&mut self) -> Result<Vec<(Event, String)>> {
        self.ask(&ToHarness::ReadGamepads, CALL_DEADLINE).context("`read`")
    }

    pub fn effects_by(&mut self) -> Result<EffectsBy> {
        self.ask(&ToHarness::EffectsBy, CALL_DEADLINE)
    }

    pub fn handled_signals(&mut self) -> Result<Vec<String>> {
        self.ask(&ToHarness::HandledSignals, CALL_DEADLINE)
    }

    pub fn close(&mut self) -> Result<()> {
        self.ask(&ToHarness::Close, CALL_DEADLINE).context("`close`")
    }

    pub fn terminal_is_taken(&mut self) -> Result<bool> {
        self.ask(&ToHarness::TerminalIsTaken, CALL_DEADLINE)
    }

    /// Ends the worker, and returns the last of what it wrote to its terminal.
    pub fn into_terminal_output(mut self) -> Result<String> {
        let on_screen: String = self.ask(&ToHarness::TerminalText, CALL_DEADLINE)?;
        drop(self.worker);
        Ok(self.terminal_output.finish(LAST_BYTES_TIMEOUT) + &on_screen)
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &ToHarness, deadline: Duration) -> Result<T> {
        self.worker.call(request, deadline, &Assets::default())
    }
}
