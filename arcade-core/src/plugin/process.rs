//! The core's hold on one worker.

use super::channel::{Channel, Deadline, Silence};
use super::protocol::CALL_DEADLINE;
use super::worker::{self, Job};
use crate::log::{Entry, Log};
use crate::platform::{self, Socket};
use anyhow::{Context, Error, Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::net::Shutdown;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

const MAX_LOG_LINE: u64 = 4096;
/// How much of one worker's output is logged, so that a chatty plugin cannot fill the disk.
const MAX_LOGGED: u64 = 16 << 20;
/// How long a worker may take to close its plugin.
const PARTING_TIME: Duration = Duration::from_secs(1);

/// How plugins are started.
#[derive(Clone, Default)]
pub struct Launcher {
    /// On a thread or by direct calls, for debuggers and speed; a fault then ends the arcade.
    pub in_process: bool,
    pub log: Log,
}

/// Dropping it gives the plugin a moment to close, and then ends its process.
pub(super) struct Worker {
    pub channel: Channel,
    process: Option<Child>,
}

impl Launcher {
    pub(super) fn start(&self, job: Job, library: &Path) -> Result<Worker> {
        let start = || {
            let (process, socket) = if self.in_process && job != Job::Probe {
                let ((ours, theirs), library) = (Socket::pair()?, library.to_owned());
                std::thread::spawn(move || worker::serve(job, &library, theirs));
                (None, ours)
            } else {
                let (process, socket) = self.start_process(job, library)?;
                (Some(process), socket)
            };
            socket.set_write_timeout(Some(CALL_DEADLINE))?;
            io::Result::Ok(Worker { channel: Channel::new(socket), process })
        };
        start().context("cannot start a worker")
    }

    fn start_process(&self, job: Job, library: &Path) -> io::Result<(Child, Socket)> {
        let [output, errors] = self.outputs(library)?;
        platform::start_self(|command| {
            command.args([worker::ARGUMENT, job.name()]).arg(library).stderr(errors);
            // Only a display may touch the terminal.
            if job != Job::Display {
                command.stdin(Stdio::null()).stdout(output);
            }
        })
    }

    /// Two ends that lead to the log, or nowhere.
    fn outputs(&self, library: &Path) -> io::Result<[Stdio; 2]> {
        if !self.log.is_on() {
            return Ok([Stdio::null(), Stdio::null()]);
        }
        let (reader, writer) = io::pipe()?;
        let (log, plugin) = (self.log.clone(), library.file_name().unwrap_or_default().display().to_string());
        std::thread::spawn(move || {
            let (mut lines, mut line) = (BufReader::new((&reader).take(MAX_LOGGED)), Vec::new());
            while (&mut lines).take(MAX_LOG_LINE).read_until(b'\n', &mut line).is_ok_and(|count| count > 0) {
                log.write(Entry::PluginOutput {
                    plugin: &plugin,
                    text: String::from_utf8_lossy(&line).trim_end(),
                });
                line.clear();
            }
            io::copy(&mut &reader, &mut io::sink())
        });
        Ok([writer.try_clone()?.into(), writer.into()])
    }
}

impl Worker {
    pub fn send(&mut self, message: &impl Serialize) -> Result<()> {
        self.channel.send(message).map_err(|error| self.explain(error))
    }

    pub fn receive<T: DeserializeOwned>(&mut self, deadline: &mut Deadline) -> Result<T> {
        self.channel.receive_within(deadline).map_err(|error| self.explain(error))
    }

    /// Ends the worker after trouble on its channel, and says what became of it.
    pub fn explain(&mut self, trouble: Error) -> Error {
        let kind = trouble.downcast_ref::<io::Error>().map(io::Error::kind);
        // A process that has closed its channel by dying keeps its own status through this.
        let status =
            self.process.take().and_then(|mut process| process.kill().and_then(|()| process.wait()).ok());
        match (kind, status) {
            (Some(ErrorKind::WouldBlock | ErrorKind::TimedOut), _) => Silence::after(CALL_DEADLINE),
            (Some(_), Some(status)) => anyhow!("it {}", platform::describe_exit(status)),
            _ => trouble,
        }
    }

    /// Asks the worker to close its plugin and end.
    pub fn hang_up(&self) {
        // It fails only if the worker has gone already.
        let _ = self.channel.socket().shutdown(Shutdown::Write);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.hang_up();
        let (end, mut socket) = (Instant::now() + PARTING_TIME, self.channel.socket());
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            let [readable] = platform::wait_readable([socket], left);
            if readable && socket.read(&mut [0; 4096]).unwrap_or(0) == 0 {
                break;
            }
        }
        if let Some(process) = &mut self.process {
            let _ = process.kill().and_then(|()| process.wait());
        }
    }
}
