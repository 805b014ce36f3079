//! The `--log` file: one JSON object a line.

use crate::output::open_in_place;
use anyhow::{Context, Result, bail};
use serde::Serialize;
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Entry<'a> {
    LibOpened { lib: &'a str, tick: u64 },
    LibFailed { lib: &'a str, reason: &'a str },
    GameStarted { game: &'a str, seed: u64, mode: &'a str },
    GameFailed { game: &'a str, reason: &'a str },
    GameReloaded { game: &'a str, tick: u64 },
    ResourcesReloaded { files: &'a [String] },
    GameEnded { game: &'a str, tick: u64, score: i64 },
    Hosting { address: SocketAddr, code: &'a str },
    MatchStarted { player: usize, names: &'a [String] },
    RolledBack { tick: u64, ticks: u64, micros: u64 },
    MatchEnded { tick: u64, reason: Option<&'a str> },
    WebListening { url: &'a str, guests: bool },
    GuestJoined { guest: u32, name: &'a str },
    GuestLeft { guest: u32, name: &'a str },
    UnknownField { text: &'a str },
    Notice { text: &'a str },
    PluginOutput { plugin: &'a str, text: &'a str },
    Quit { tick: u64, checksum: Option<&'a str> },
}

#[derive(Clone, Default)]
pub struct Log {
    file: Option<Arc<LogFile>>,
    /// What the game at this path prints goes to stderr too.
    pub echoed: Option<PathBuf>,
}

struct LogFile {
    file: File,
    /// This is why the first line that was lost could not be written.
    failure: OnceLock<String>,
}

impl Log {
    pub fn create(path: Option<&Path>) -> Result<Self> {
        let create = |path: &Path| {
            open_in_place(path).with_context(|| format!("cannot write the log {}", path.display()))
        };
        let file =
            path.map(create).transpose()?.map(|file| Arc::new(LogFile { file, failure: OnceLock::new() }));
        Ok(Self { file, echoed: None })
    }

    pub fn is_on(&self) -> bool {
        self.file.is_some()
    }

    pub fn write(&self, entry: Entry) {
        if let Some(log) = &self.file
            && let Ok(mut line) = serde_json::to_vec(&entry)
        {
            line.push(b'\n');
            // One write keeps the threads' lines whole. A full disk is no reason to stop a game.
            match (&log.file).write_all(&line) {
                Err(error) if error.kind() != ErrorKind::BrokenPipe => _ = log.failure.set(error.to_string()),
                _ => {}
            }
        }
    }

    /// Fails if any line is missing.
    pub fn check(&self) -> Result<()> {
        let failure = self.file.as_ref().and_then(|log| log.failure.get());
        failure.map_or(Ok(()), |failure| bail!("cannot write the log: {failure}"))
    }
}
