//! Reads the terminal on a thread, so that a wait for its events can be cut short.

use crate::decoder::{Decoder, Message};
use crate::tty::Tty;
use arcade_api::{Event, EventKind, Result, Waker};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::stdio::{stdin, stdout};
use signal_hook::SigId;
use signal_hook::consts::SIGWINCH;
use std::io::Read;
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

const ASK_ATTRIBUTES: &str = "\x1b[c";
const LEAVE_TIMEOUT: Duration = Duration::from_millis(500);

pub struct InputReader {
    sender: Sender<Message>,
    inbox: Receiver<Message>,
    /// A resize writes to this socket, and closing it ends the thread.
    control: Option<(UnixStream, SigId)>,
    has_kitty_keyboard: Arc<AtomicBool>,
}

impl Default for InputReader {
    fn default() -> Self {
        let (sender, inbox) = mpsc::channel();
        Self { sender, inbox, control: None, has_kitty_keyboard: Arc::default() }
    }
}

impl InputReader {
    pub fn sender(&self) -> Sender<Message> {
        self.sender.clone()
    }

    pub fn waker(&self) -> Waker {
        let sender = self.sender();
        Box::new(move || _ = sender.send(Message::Wake))
    }

    /// The first event is the terminal's size.
    pub fn start(&mut self) -> Result<()> {
        let (ours, theirs) = UnixStream::pair()?;
        // The watch must begin before the size is read, or a resize could fall between the two.
        let watch = signal_hook::low_level::pipe::register(SIGWINCH, ours.try_clone()?)?;
        self.control = Some((ours, watch));
        self.sender.send(Message::Event(size()?))?;
        let (sender, has_kitty_keyboard) = (self.sender(), self.has_kitty_keyboard.clone());
        std::thread::spawn(move || {
            if forward(theirs, &sender, &has_kitty_keyboard).is_err() {
                let _ = sender.send(Message::Event(Event::new(EventKind::QUIT, 0)));
            }
        });
        Ok(())
    }

    pub fn messages(&self, wait: Duration) -> impl Iterator<Item = Message> {
        self.inbox.recv_timeout(wait).into_iter().chain(self.inbox.try_iter())
    }

    /// Gives the screen back, and returns the replies that have come meanwhile.
    ///
    /// A terminal with the kitty protocol reports releases until it has read that it should stop, and those would
    /// be typed into the shell. So this waits for its answer to a last question.
    pub fn leave(&self, tty: &mut Tty) -> Vec<String> {
        let waits = self.has_kitty_keyboard.load(Ordering::Relaxed);
        tty.leave_screen(if waits { ASK_ATTRIBUTES } else { "" });
        let deadline = Instant::now() + if waits { LEAVE_TIMEOUT } else { Duration::ZERO };
        let next = || self.inbox.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
        let messages = std::iter::from_fn(next).take_while(|message| !matches!(message, Message::Attributes));
        messages
            .filter_map(|message| if let Message::Reply(reply) = message { Some(reply) } else { None })
            .collect()
    }
}

impl Drop for InputReader {
    fn drop(&mut self) {
        if let Some((socket, watch)) = self.control.take() {
            signal_hook::low_level::unregister(watch);
            let _ = socket.shutdown(Shutdown::Both);
        }
    }
}

fn size() -> Result<Event> {
    let size = rustix::termios::tcgetwinsize(stdout())?;
    Ok(Event::new(EventKind::RESIZE, 0).at(size.ws_col.into(), size.ws_row.into()))
}

/// An error means that the terminal is gone.
fn forward(mut control: UnixStream, sender: &Sender<Message>, has_kitty_keyboard: &AtomicBool) -> Result<()> {
    let (mut decoder, input, mut bytes) = (Decoder::new(), stdin(), [0; 1024]);
    loop {
        let timeout = decoder.timeout(Instant::now()).map(Timespec::try_from).transpose()?;
        let files = [control.as_fd(), input].into_iter().chain(decoder.socket());
        let mut watched: Vec<_> = files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN)).collect();
        match poll(&mut watched, timeout.as_ref()) {
            Err(Errno::INTR) => continue,
            ready => ready?,
        };
        let count = match [0, 1].map(|index| !watched[index].revents().is_empty()) {
            [true, _] if control.read(&mut bytes)? == 0 => return Ok(()),
            [true, _] => sender.send(Message::Event(size()?)).map(|()| 0)?,
            [_, true] => match rustix::io::read(input, &mut bytes) {
                Ok(0) => return Err("the terminal has hung up".into()),
                Err(Errno::INTR | Errno::AGAIN) => 0,
                count => count?,
            },
            _ => 0,
        };
        let messages = decoder.decode(&bytes[..count], Instant::now());
        has_kitty_keyboard.store(decoder.has_kitty_keyboard(), Ordering::Relaxed);
        messages.into_iter().try_for_each(|message| sender.send(message))?;
    }
}
