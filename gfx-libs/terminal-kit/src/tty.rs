//! Takes the terminal over, writes to it, and restores it.

use crate::cell_renderer::END_UPDATE;
use crate::decoder::Message;
use arcade_api::{Event, EventKind, Result};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{QueueSelector, isatty, tcflush, tcgetpgrp};
use std::fs::File;
use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// This enters the alternate screen, turns the cursor and wrapping off, and turns mouse and focus reports
/// on.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?1004h";
/// This pushes all five flags of the kitty keyboard protocol, for releases, places and text. Other terminals
/// ignore it.
const KITTY_KEYBOARD: &str = "\x1b[>31u";
const LEAVE: &str = "\x1b[<u\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[0m\x1b[?1049l\x1b[?7h\x1b[?25h";

/// A frame is written in chunks of this size, and can be broken off between them.
const CHUNK_SIZE: usize = 4096;
/// The last frame may hold up the closing for this long.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(300);

/// Writes go through a thread, so that a slow or stalled link drops frames and nothing else.
pub struct Tty {
    writer: Option<(Sender<Output>, JoinHandle<()>)>,
    backlog: Arc<Mutex<Backlog>>,
}

enum Output {
    Codes(String),
    Frame(Vec<u8>),
}

#[derive(Default)]
struct Backlog {
    has_a_frame: bool,
    dropped_a_frame: bool,
    closing_since: Option<Instant>,
}

impl Tty {
    pub fn check() -> Result<()> {
        if !isatty(stdout()) || !isatty(stdin()) {
            return Err("there is no terminal: input or output is redirected".into());
        }
        if std::env::var("TERM").is_ok_and(|name| name == "dumb") {
            return Err("this terminal cannot move its cursor (TERM=dumb)".into());
        }
        if tcgetpgrp(stdout()).is_ok_and(|owner| owner != rustix::process::getpgrp()) {
            return Err("the arcade runs in the background of its terminal; bring it back with `fg`".into());
        }
        Ok(())
    }

    /// `messages` is told when a dropped frame can be written after all, and when the terminal is gone.
    pub fn acquire(messages: Sender<Message>) -> Result<Self> {
        // Not `io::stdout()`, whose line buffer would cut an update in pieces.
        let mut output = File::from(stdout().try_clone_to_owned()?);
        enable_raw_mode()?;
        let (sender, queue) = mpsc::channel();
        let backlog = Arc::new(Mutex::new(Backlog::default()));
        let shared = backlog.clone();
        let thread = std::thread::spawn(move || {
            for item in queue {
                let outcome = match item {
                    Output::Codes(codes) => output.write_all(codes.as_bytes()).map(|()| false),
                    Output::Frame(frame) => write_frame(&mut output, &frame, &shared),
                };
                if let Some(kind) = outcome.map_or(Some(EventKind::QUIT), |dropped_a_frame| {
                    dropped_a_frame.then_some(EventKind::REDRAW)
                }) {
                    let _ = messages.send(Message::Event(Event::new(kind, 0)));
                }
            }
        });
        let tty = Self { writer: Some((sender, thread)), backlog };
        tty.write(&[ENTER, KITTY_KEYBOARD].concat());
        Ok(tty)
    }

    /// Queues escape codes, which unlike frames are never dropped.
    pub fn write(&self, codes: &str) {
        if let Some((sender, _)) = &self.writer {
            let _ = sender.send(Output::Codes(codes.to_owned()));
        }
    }

    /// Writes what `frame` gives, unless the terminal is behind; then `frame` is not called.
    pub fn write_when_free(&self, frame: impl FnOnce() -> Vec<u8>) {
        let (Some((sender, _)), Ok(mut backlog)) = (&self.writer, self.backlog.lock()) else { return };
        backlog.dropped_a_frame = backlog.has_a_frame;
        if !backlog.dropped_a_frame {
            let frame = frame();
            backlog.has_a_frame = !frame.is_empty() && sender.send(Output::Frame(frame)).is_ok();
        }
    }

    /// Gives the screen back, and then writes `query`. The keyboard stays ours until the drop, so that late replies do not reach the
    /// shell.
    pub(crate) fn leave_screen(&mut self, query: &str) {
        self.write(&[LEAVE, query].concat());
        if let Ok(mut backlog) = self.backlog.lock() {
            backlog.closing_since = Some(Instant::now());
        }
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// Returns whether a newer frame was dropped during the write.
fn write_frame(output: &mut File, frame: &[u8], backlog: &Mutex<Backlog>) -> io::Result<bool> {
    let backlog = || backlog.lock().map_err(|_| io::Error::other("the lib has failed"));
    for chunk in frame.chunks(CHUNK_SIZE) {
        output.write_all(chunk)?;
        let is_overdue = backlog()?.closing_since.is_some_and(|since| since.elapsed() > CLOSE_TIMEOUT);
        if is_overdue && !chunk.ends_with(b"\x1b") {
            // This ends an image that is cut short.
            output.write_all(format!("\x1b\\{END_UPDATE}").as_bytes())?;
            break;
        }
    }
    let mut backlog = backlog()?;
    backlog.has_a_frame = false;
    Ok(std::mem::take(&mut backlog.dropped_a_frame))
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.leave_screen("");
        // Reports of keys and the mouse that are still waiting must not reach the shell. These fail
        // only when the terminal is gone.
        let _ = tcflush(stdin(), QueueSelector::IFlush);
        let _ = disable_raw_mode();
    }
}
