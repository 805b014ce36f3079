//! Reads the terminal on a thread, because crossterm blocks on a sequence that is cut short.

use crate::answers::{Sieve, Sifted};
use crate::keys::Translator;
use arcade_api::{Event, EventKind, Result, Waker};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::stdio::stdin;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

pub enum Mail {
    Event(Event),
    /// To a question about the palette, kitty's graphics or the terminal's version.
    Answer(String),
    /// Only ends a wait.
    Wake,
}

/// How soon the thread notices that the lib has closed or the terminal is gone. It looks seldom, because
/// crossterm spins through the last millisecond of each wait.
const LOOK_UP_EVERY: Duration = Duration::from_secs(1);

pub struct Reader {
    sender: Sender<Mail>,
    inbox: Receiver<Mail>,
    /// The thread goes on for as long as this lives.
    wanted: Arc<()>,
}

impl Default for Reader {
    fn default() -> Self {
        let (sender, inbox) = mpsc::channel();
        Self { sender, inbox, wanted: Arc::new(()) }
    }
}

impl Reader {
    pub fn sender(&self) -> Sender<Mail> {
        self.sender.clone()
    }

    pub fn waker(&self) -> Waker {
        let sender = self.sender();
        Box::new(move || _ = sender.send(Mail::Wake))
    }

    /// The first event is the terminal's size.
    pub fn start(&self) -> Result<()> {
        // This sets up crossterm's watch for resizes, which must come before asking for the size.
        crossterm::event::poll(Duration::ZERO)?;
        let size = rustix::termios::tcgetwinsize(rustix::stdio::stdout())?;
        self.sender
            .send(Mail::Event(Event::new(EventKind::RESIZE, 0).at(size.ws_col.into(), size.ws_row.into())))?;
        let (sender, wanted) = (self.sender(), Arc::downgrade(&self.wanted));
        std::thread::spawn(move || {
            if forward(&sender, || wanted.strong_count() > 0).is_err() {
                let _ = sender.send(Mail::Event(Event::new(EventKind::QUIT, 0)));
            }
        });
        Ok(())
    }

    pub fn mail(&self, wait: Duration) -> impl Iterator<Item = Mail> {
        self.inbox.recv_timeout(wait).into_iter().chain(self.inbox.try_iter())
    }
}

/// An error means that the terminal is gone.
fn forward(sender: &Sender<Mail>, is_wanted: impl Fn() -> bool) -> io::Result<()> {
    let (mut sieve, mut translator) = (Sieve::default(), Translator::default());
    let mut emit = |sifted| match sifted {
        Sifted::Input(input) => translator.translate(input, |event| _ = sender.send(Mail::Event(event))),
        Sifted::Answer(answer) => _ = sender.send(Mail::Answer(answer)),
    };
    while is_wanted() {
        if crossterm::event::poll(sieve.patience().unwrap_or(LOOK_UP_EVERY))? && is_wanted() {
            sieve.sift(crossterm::event::read()?, Instant::now(), &mut emit);
        } else if has_hung_up() {
            // crossterm takes this for silence, and would spin for ever.
            return Err(io::ErrorKind::BrokenPipe.into());
        } else {
            sieve.give_up(&mut emit);
        }
    }
    Ok(())
}

fn has_hung_up() -> bool {
    let input = stdin();
    poll(&mut [PollFd::new(&input, PollFlags::empty())], Some(&Timespec::default()))
        .is_ok_and(|ready| ready > 0)
}
