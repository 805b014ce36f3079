//! Starts workers, and holds the core's end of each.

use super::catalog::Plugin;
use super::channel::{Channel, Deadline, Silence};
use super::info::{GameInfo, LibInfo};
use super::library_copy::LibraryCopy;
use super::portable::is_portable;
use super::protocol::{CALL_DEADLINE, Response, shortened};
use super::worker::{self, Job};
use super::worker_output::WorkerOutput;
use crate::assets::Assets;
use crate::log::Log;
use crate::platform::{self, ChildProcess, Confinement, Socket};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, ErrorKind, Read};
use std::net::Shutdown;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A worker may take this long to close its plugin, unless it is given longer.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// The launcher starts plugins.
#[derive(Clone, Default)]
pub struct Launcher {
    /// Displays run on a thread, for debuggers. A fault then ends the arcade.
    pub in_process: bool,
    /// The games at these paths run by direct calls, and so unconfined.
    pub games_in_process: Vec<PathBuf>,
    /// If this is set, games are loaded from copies in this folder. Writing over a library that is loaded would
    /// crash it on Unix and fail on Windows, and loading one path twice in a process gives the old code.
    pub copies: Option<PathBuf>,
    pub log: Log,
}

impl Launcher {
    /// Returns whether the game is played confined.
    pub fn confines(&self, game: &Plugin<GameInfo>) -> bool {
        game.trust.is_portable || game.trust.is_confined() && !self.games_in_process.contains(&game.path)
    }

    /// Every lib that is opened, for any role, is started here.
    pub(super) fn start_lib(&self, job: Job, lib: &Plugin<LibInfo>) -> Result<Worker> {
        ensure!(lib.trust.may_run_unconfined(), "you have not allowed it to run");
        // SDL cannot serve a window on one thread, and sound or gamepads on another.
        match self.in_process && job == Job::Display {
            true => Worker::spawn_thread(job, &lib.path).context("cannot start a worker"),
            false if platform::LOCKS_LOADED_LIBRARIES && !lib.trust.is_built_in => {
                self.start_copy(job, &lib.path, |_| None)
            }
            false => self.start(job, &lib.path, None),
        }
    }

    pub(super) fn copy(&self, library: &Path) -> Result<Option<LibraryCopy>> {
        // A portable game is read whole as it starts.
        self.copies
            .as_deref()
            .filter(|_| !is_portable(library))
            .map(|folder| LibraryCopy::of(library, folder))
            .transpose()
    }

    /// Does as `start`, with a copy of the library if this launcher makes any.
    pub(super) fn start_copy(
        &self,
        job: Job,
        library: &Path,
        confinement: impl FnOnce(&Path) -> Option<Confinement>,
    ) -> Result<Worker> {
        let Some(copy) = self.copy(library)? else {
            return self.start(job, library, confinement(library).as_ref());
        };
        let configure =
            |command: &mut _| platform::look_for_libraries_in(&library.with_file_name(""), command);
        let mut worker =
            Worker::spawn_process(job, &copy.path, confinement(&copy.path).as_ref(), &self.log, configure)
                .context("cannot start a worker")?;
        worker.copy = Some(copy);
        Ok(worker)
    }

    pub(super) fn start(
        &self,
        job: Job,
        library: &Path,
        confinement: Option<&Confinement>,
    ) -> Result<Worker> {
        Worker::spawn_process(job, library, confinement, &self.log, |_| {}).context("cannot start a worker")
    }
}

/// Dropping a worker gives its plugin `close_timeout` to close, and then ends its process.
pub(super) struct Worker {
    pub channel: Channel,
    pub close_timeout: Duration,
    /// If this is set, an error quotes stderr when the worker has hung, and not only when it has died.
    pub quotes_hangs: bool,
    /// This is set once it has crashed or exited, rather than hung or been killed.
    pub has_ended_itself: bool,
    is_confined: bool,
    /// This is `None` for a thread, and once the process has been ended.
    process: Option<(ChildProcess, WorkerOutput)>,
    /// The process has loaded this in place of the library.
    copy: Option<LibraryCopy>,
}

impl Worker {
    /// `configure` has the last word on the worker's input, output and environment.
    pub fn spawn_process(
        job: Job,
        library: &Path,
        confinement: Option<&Confinement>,
        log: &Log,
        configure: impl FnOnce(&mut Command),
    ) -> io::Result<Self> {
        let (output, stdout, stderr) = WorkerOutput::start(library, log, job != Job::Display)?;
        let (child, socket) = ChildProcess::start(confinement.is_some(), job == Job::Display, |command| {
            command.args([worker::ARGUMENT, job.name()]).arg(library).stderr(stderr);
            // Only a display may touch the terminal.
            if job != Job::Display {
                command.stdin(Stdio::null()).stdout(stdout);
            }
            configure(command);
        })?;
        let mut worker = Self::new(socket, Some((child, output)))?;
        worker.is_confined = confinement.is_some();
        // If it has died already, the first reply says how.
        let _ = worker.channel.send(&confinement);
        Ok(worker)
    }

    fn spawn_thread(job: Job, library: &Path) -> io::Result<Self> {
        let ((ours, theirs), library) = (platform::socket_pair()?, library.to_owned());
        std::thread::spawn(move || worker::serve(job, &library, Channel::new(theirs)));
        Self::new(ours, None)
    }

    fn new(socket: Socket, process: Option<(ChildProcess, WorkerOutput)>) -> io::Result<Self> {
        socket.set_write_timeout(Some(CALL_DEADLINE))?;
        let channel = Channel::new(socket);
        Ok(Self {
            channel,
            close_timeout: CLOSE_TIMEOUT,
            quotes_hangs: false,
            has_ended_itself: false,
            is_confined: false,
            process,
            copy: None,
        })
    }

    pub fn send(&mut self, message: &impl Serialize) -> Result<()> {
        self.channel.send(message).map_err(|error| self.explain(error))
    }

    pub fn receive<T: DeserializeOwned>(&mut self, deadline: &mut Deadline) -> Result<T> {
        self.channel.receive_within(deadline).map_err(|error| self.explain(error))
    }

    /// Sends a request and waits for its reply, serving whatever the plugin asks of `assets` meanwhile.
    pub fn call<T: DeserializeOwned>(
        &mut self,
        request: &impl Serialize,
        deadline: Duration,
        assets: &Assets,
    ) -> Result<T> {
        let mut deadline = Deadline::new(deadline);
        self.send(request)?;
        loop {
            match self.receive(&mut deadline)? {
                Response::Ask(request) => deadline.discounting(|| self.send(&assets.serve(request)))?,
                Response::Done(reply, commands) => {
                    assets.apply(commands);
                    return Ok(reply);
                }
                Response::Failed(reason) => bail!(self.with_hint(shortened(&reason))),
            }
        }
    }

    /// Ends the worker after an error on its channel, and returns an error that says what became of it.
    pub fn explain(&mut self, error: Error) -> Error {
        let (error, is_closed) = match error.downcast_ref::<io::Error>().map(io::Error::kind) {
            Some(ErrorKind::WouldBlock | ErrorKind::TimedOut) => (Silence::after(CALL_DEADLINE), false),
            kind => (error, kind.is_some()),
        };
        let Some((child, output)) = self.process.take() else { return error };
        let ending = child.end();
        self.has_ended_itself = !ending.was_killed;
        let error = match is_closed || ending.was_over {
            true => anyhow!("it {}", ending.description),
            false if self.quotes_hangs => error,
            false => return error,
        };
        match output.last_error_message() {
            Some(message) => anyhow!(self.with_hint(format!("{error:#}, after printing \"{message}\""))),
            None => error,
        }
    }

    /// A plugin that is denied a call has only the system's words for it.
    fn with_hint(&self, message: String) -> String {
        let is_denial =
            ["Permission denied", "Operation not permitted"].iter().any(|words| message.contains(words));
        let hint = "; it runs confined: `arcade check` says what it is denied, and `arcade trust` lifts that";
        if self.is_confined && is_denial { message + hint } else { message }
    }

    /// Asks the worker to close its plugin and end.
    pub fn hang_up(&self) {
        // This fails only if the worker has gone already.
        let _ = self.channel.socket().shutdown(Shutdown::Write);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.hang_up();
        let (end, mut socket) = (Instant::now() + self.close_timeout, self.channel.socket());
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            let [readable] = platform::wait_readable([socket], left);
            if readable && socket.read(&mut [0; 4096]).unwrap_or(0) == 0 {
                break;
            }
        }
        if let Some((child, output)) = self.process.take() {
            child.end();
            output.finish();
        }
    }
}
