//! Takes the terminal over, writes to it, and restores it.

use crate::cell_renderer::END_UPDATE;
use crate::decoder::Message;
use crate::platform::{self, CHUNK_SIZE, Output, REPORTS_OFF, REPORTS_ON, RawMode};
use arcade_api::{Event, EventKind, Result};
use std::io;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// This enters the alternate screen, and turns the cursor and wrapping off.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE: &str = "\x1b[0m\x1b[?1049l\x1b[?7h\x1b[?25h";

/// The last frame may hold up the closing for this long.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(300);

/// Writes go through a thread, so that a slow or stalled link drops frames and nothing else.
pub struct Tty {
    writer: Option<(Sender<Write>, JoinHandle<()>)>,
    backlog: Arc<Mutex<Backlog>>,
    /// Reports of keys and the mouse that are still waiting go with this, and do not reach the shell.
    _raw_mode: RawMode,
}

enum Write {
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
        platform::check()?;
        if std::env::var("TERM").is_ok_and(|name| name == "dumb") {
            return Err("this terminal cannot move its cursor (TERM=dumb)".into());
        }
        Ok(())
    }

    /// `messages` is told when a dropped frame can be written after all, and when the terminal is gone.
    pub fn acquire(messages: Sender<Message>) -> Result<Self> {
        let mut output = Output::open()?;
        let raw_mode = RawMode::enter()?;
        let (sender, queue) = mpsc::channel();
        let backlog = Arc::new(Mutex::new(Backlog::default()));
        let shared = backlog.clone();
        let thread = std::thread::spawn(move || {
            for item in queue {
                let outcome = match item {
                    Write::Codes(codes) => output.write(codes.as_bytes()).map(|()| false),
                    Write::Frame(frame) => write_frame(&mut output, &frame, &shared),
                };
                if let Some(kind) = outcome.map_or(Some(EventKind::QUIT), |dropped_a_frame| {
                    dropped_a_frame.then_some(EventKind::REDRAW)
                }) {
                    let _ = messages.send(Message::Event(Event::new(kind, 0)));
                }
            }
        });
        let tty = Self { writer: Some((sender, thread)), backlog, _raw_mode: raw_mode };
        tty.write(&[ENTER, REPORTS_ON].concat());
        Ok(tty)
    }

    /// Queues escape codes, which unlike frames are never dropped.
    pub fn write(&self, codes: &str) {
        if let Some((sender, _)) = &self.writer {
            let _ = sender.send(Write::Codes(codes.to_owned()));
        }
    }

    /// Returns the next that the terminal sends within `timeout`, which may be nothing. Call it only before the
    /// input reader starts.
    pub fn read_replies(&self, timeout: Duration) -> Result<String> {
        platform::read_replies(timeout)
    }

    /// Writes the UTF-8 that `frame` gives, unless the terminal is behind; then `frame` is not called.
    pub fn write_when_free(&self, frame: impl FnOnce() -> Vec<u8>) {
        let (Some((sender, _)), Ok(mut backlog)) = (&self.writer, self.backlog.lock()) else { return };
        backlog.dropped_a_frame = backlog.has_a_frame;
        if !backlog.dropped_a_frame {
            let frame = frame();
            backlog.has_a_frame = !frame.is_empty() && sender.send(Write::Frame(frame)).is_ok();
        }
    }

    /// Gives the screen back, and then writes `query`. The keyboard stays ours until the drop, so that late replies do not reach the
    /// shell.
    pub(crate) fn leave_screen(&mut self, query: &str) {
        self.write(&[REPORTS_OFF, LEAVE, query].concat());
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
fn write_frame(output: &mut Output, frame: &[u8], backlog: &Mutex<Backlog>) -> io::Result<bool> {
    let backlog = || backlog.lock().map_err(|_| io::Error::other("the lib has failed"));
    for chunk in chunks(frame, CHUNK_SIZE) {
        output.write(chunk)?;
        let is_overdue = backlog()?.closing_since.is_some_and(|since| since.elapsed() > CLOSE_TIMEOUT);
        if is_overdue && !chunk.ends_with(b"\x1b") {
            // This ends an image that is cut short.
            output.write(format!("\x1b\\{END_UPDATE}").as_bytes())?;
            break;
        }
    }
    let mut backlog = backlog()?;
    backlog.has_a_frame = false;
    Ok(std::mem::take(&mut backlog.dropped_a_frame))
}

/// Cuts UTF-8 into pieces that each end with the first whole character from `size` bytes on.
fn chunks(mut text: &[u8], size: usize) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = (size..text.len()).find(|index| text[*index] & 0xc0 != 0x80).unwrap_or(text.len());
        text.split_off(..end).filter(|chunk| !chunk.is_empty())
    })
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.leave_screen("");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_chunk_ends_within_a_character() {
        let text = "a▀é😀bc";
        for size in 1..=text.len() + 1 {
            let pieces = chunks(text.as_bytes(), size).map(|chunk| str::from_utf8(chunk).unwrap());
            assert_eq!(String::from_iter(pieces.inspect(|piece| assert!(piece.len() < size + 4))), text);
        }
    }
}
