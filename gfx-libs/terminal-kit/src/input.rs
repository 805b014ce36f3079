//! Reads the terminal on a thread, so that a wait for its events can be cut short.

use crate::decoder::{Decoder, Message};
use crate::platform::{Input, InputGuard};
use crate::tty::Tty;
use arcade_api::{Event, EventKind, Result, Waker};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

const ASK_ATTRIBUTES: &str = "\x1b[c";
const LEAVE_TIMEOUT: Duration = Duration::from_millis(500);

pub struct InputReader {
    sender: Sender<Message>,
    inbox: Receiver<Message>,
    /// Dropping this ends the thread.
    guard: Option<InputGuard>,
    has_kitty_keyboard: Arc<AtomicBool>,
}

impl Default for InputReader {
    fn default() -> Self {
        let (sender, inbox) = mpsc::channel();
        Self { sender, inbox, guard: None, has_kitty_keyboard: Arc::default() }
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
        // The input must open before the size is read, or a resize could fall between the two.
        let (mut input, guard) = Input::open()?;
        self.guard = Some(guard);
        self.sender.send(Message::Event(input.size()?))?;
        let (sender, has_kitty_keyboard) = (self.sender(), self.has_kitty_keyboard.clone());
        std::thread::spawn(move || {
            if forward(input, &sender, &has_kitty_keyboard).is_err() {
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

/// An error means that the terminal is gone.
fn forward(mut input: Input, sender: &Sender<Message>, has_kitty_keyboard: &AtomicBool) -> Result<()> {
    let mut decoder = Decoder::default();
    while let Some(messages) = input.read(&mut decoder)? {
        has_kitty_keyboard.store(decoder.has_kitty_keyboard(), Ordering::Relaxed);
        messages.into_iter().try_for_each(|message| sender.send(message))?;
    }
    Ok(())
}
