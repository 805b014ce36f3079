//! Taking the terminal over, writing to it, and giving it back.

use crate::input::Mail;
use arcade_api::{Event, EventKind, Result};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{QueueSelector, isatty, tcflush, tcgetpgrp};
use std::fs::File;
use std::io::Write;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

/// The alternate screen; no cursor or wrapping; mouse and focus reports; and the kitty keyboard
/// protocol's plain codes and releases, which other terminals ignore.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?1004h\x1b[>3u";
const LEAVE: &str = "\x1b[<u\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[0m\x1b[?1049l\x1b[?7h\x1b[?25h";

/// Writes go through a thread, so that a slow or stalled link drops frames and nothing else.
pub struct Tty {
    writer: Option<(Sender<String>, JoinHandle<()>)>,
    backlog: Arc<Mutex<Backlog>>,
}

#[derive(Default)]
struct Backlog {
    writes: usize,
    dropped_a_frame: bool,
}

/// The opening codes and the first frame may wait together.
const MAX_BACKLOG: usize = 2;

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

    /// `mail` is told when a dropped frame can be written after all, and when the terminal is gone.
    pub fn take(mail: Sender<Mail>) -> Result<Self> {
        // Not `io::stdout()`, whose line buffer would cut an update in pieces.
        let mut output = File::from(stdout().try_clone_to_owned()?);
        enable_raw_mode()?;
        let (sender, queue) = mpsc::channel::<String>();
        let backlog = Arc::new(Mutex::new(Backlog::default()));
        let shared = backlog.clone();
        let thread = std::thread::spawn(move || {
            for text in queue {
                let gone = output.write_all(text.as_bytes()).is_err();
                let Ok(mut backlog) = shared.lock() else { return };
                backlog.writes = backlog.writes.saturating_sub(1);
                if gone || std::mem::take(&mut backlog.dropped_a_frame) {
                    let _ = mail
                        .send(Some(Event::new(if gone { EventKind::QUIT } else { EventKind::REDRAW }, 0)));
                }
            }
        });
        let tty = Self { writer: Some((sender, thread)), backlog };
        tty.write_when_free(|| ENTER.to_owned());
        Ok(tty)
    }

    /// Writes what `text` gives, unless the terminal is behind; then `text` is not called.
    pub fn write_when_free(&self, text: impl FnOnce() -> String) {
        let (Some((sender, _)), Ok(mut backlog)) = (&self.writer, self.backlog.lock()) else { return };
        backlog.dropped_a_frame = backlog.writes >= MAX_BACKLOG;
        if !backlog.dropped_a_frame
            && let text = text()
            && !text.is_empty()
            && sender.send(text).is_ok()
        {
            backlog.writes += 1;
        }
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        // These fail only when the terminal is gone.
        if let Some((sender, thread)) = self.writer.take() {
            let _ = sender.send(LEAVE.to_owned());
            drop(sender);
            let _ = thread.join();
        }
        // Reports of keys and the mouse that are still waiting must not reach the shell.
        let _ = tcflush(stdin(), QueueSelector::IFlush);
        let _ = disable_raw_mode();
    }
}
