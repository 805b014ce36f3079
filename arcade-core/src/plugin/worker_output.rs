//! What a worker prints goes to the log, and its last line on stderr may explain its death.

use super::capture::OutputCapture;
use crate::log::{Entry, Log};
use crate::stderr;
use crate::text::cut;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

/// No more of one of a worker's streams is logged, so that a chatty plugin cannot fill the disk.
const MAX_LOGGED_BYTES: usize = 16 << 20;
/// The log adds about this much to each line.
const LOG_ENTRY_BYTES: usize = 64;
const MAX_QUOTED_COLUMNS: usize = 200;
const LAST_BYTES_TIMEOUT: Duration = Duration::from_millis(250);

pub struct WorkerOutput {
    /// Nothing but the log has a use for stdout.
    stdout: Option<OutputCapture>,
    stderr: OutputCapture,
}

impl WorkerOutput {
    /// Also returns the worker's stdout and stderr.
    pub fn start(library: &Path, log: &Log, logs_stdout: bool) -> io::Result<(Self, Stdio, Stdio)> {
        let (stdout, out) = (logs_stdout && log.is_on()).then(|| capture(library, log)).transpose()?.unzip();
        let (stderr, err) = capture(library, log)?;
        Ok((Self { stdout, stderr }, out.unwrap_or_else(Stdio::null), err))
    }

    /// Lets the last lines of a worker that has ended reach the log, and returns the end of its stderr.
    pub fn finish(self) -> String {
        self.stdout.into_iter().for_each(|stdout| drop(stdout.finish(LAST_BYTES_TIMEOUT)));
        self.stderr.finish(LAST_BYTES_TIMEOUT)
    }

    /// Returns the last message of a worker that has ended, such as that of a failed `assert`.
    pub fn last_error_message(self) -> Option<String> {
        // A backtrace and its notes come after the line that matters.
        let is_message = |line: &&str| {
            line.starts_with(|first: char| !first.is_whitespace())
                && !["note: ", "stack backtrace"].iter().any(|start| line.starts_with(start))
        };
        let text = self.finish();
        text.lines().rfind(is_message).map(|line| cut(line.trim_end(), MAX_QUOTED_COLUMNS))
    }
}

fn capture(library: &Path, log: &Log) -> io::Result<(OutputCapture, Stdio)> {
    let ((reader, writer), log) = (io::pipe()?, log.clone());
    let (plugin, mut logged) = (library.file_name().unwrap_or_default().display().to_string(), 0_usize);
    let is_echoed = log.echoed.as_deref() == Some(library);
    let capture = OutputCapture::start(reader, move |line| {
        logged = logged.saturating_add(line.len() + LOG_ENTRY_BYTES);
        if logged <= MAX_LOGGED_BYTES {
            let text = String::from_utf8_lossy(line);
            log.write(Entry::PluginOutput { plugin: &plugin, text: text.trim_end() });
            if is_echoed {
                stderr::quote(&plugin, text.trim_end());
            }
        }
    });
    Ok((capture, writer.into()))
}
