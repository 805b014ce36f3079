//! This lib serves one page, which shows the arcade in a browser: to its owner, or to guests.
//!
//! One thread serves every socket, inside `poll`, and none of them ever blocks. A picture is encoded once for all
//! viewers who have the same one before it.

#![forbid(unsafe_code)]

mod audience;
mod controls;
mod flow_control;
mod http_exchange;
mod listener;
mod page;
mod picture;
mod protocol;
mod rate_limit;
mod site;
mod socket;
mod sound;
mod viewer;
mod visitor;

use arcade_api::Remote;
use arcade_api::abi::GuestStatus;
use arcade_api::prelude::*;
use audience::Audience;
use listener::Listener;
use mio::{Events, Poll, Token};
use picture::PictureEncoder;
use protocol::Goodbye;
use site::Site;
use sound::SoundEncoder;
use std::sync::Arc;
use std::time::{Duration, Instant};

const WAKER: Token = Token(usize::MAX);
/// The pages get this long to hear that the arcade has closed.
const GOODBYE_TIME: Duration = Duration::from_millis(200);

struct Web {
    poll: Poll,
    ready: Events,
    waker: Arc<mio::Waker>,
    listener: Listener,
    audience: Audience,
    picture: PictureEncoder,
    sound: SoundEncoder,
}

impl Web {
    /// Waits up to `wait` for a socket, and then serves all that are ready.
    fn serve(&mut self, wait: Duration) -> Result<()> {
        let wait = if self.listener.has_backlog() { Duration::ZERO } else { wait };
        match self.poll.poll(&mut self.ready, Some(wait)) {
            Err(error) if error.kind() != std::io::ErrorKind::Interrupted => return Err(error.into()),
            _ => {}
        }
        let now = Instant::now();
        for token in self.ready.iter().map(mio::event::Event::token) {
            self.audience.read(token, now);
            if let Some((socket, hello)) = self.listener.serve(token, now) {
                self.audience.admit(token, socket, hello, now);
            }
        }
        self.listener.accept(self.poll.registry(), now);
        self.audience.take_leavers(now).for_each(|(token, socket)| self.listener.see_off(token, socket, now));
        Ok(())
    }

    fn broadcast(&mut self) {
        let now = Instant::now();
        self.audience.send(&mut self.picture, self.sound.take(now).as_ref(), now);
    }
}

impl GfxLib for Web {
    const INFO: LibInfo = LibInfo::new("web", "Web browser")
        .description("A page in your browser, and a link for friends")
        .version(env!("CARGO_PKG_VERSION"))
        .roles(Roles::DISPLAY.with(Roles::GUESTS));
    const NO_TERMINAL: bool = true;
    const WAKES: bool = true;
    const IS_REMOTE: bool = true;

    fn open(request: &Request) -> Result<Self> {
        let (socket, site) = Site::bind(request)?;
        let poll = Poll::new()?;
        Ok(Self {
            ready: Events::with_capacity(256),
            waker: Arc::new(mio::Waker::new(poll.registry(), WAKER)?),
            audience: Audience::new(site.role),
            listener: Listener::new(socket, site, poll.registry())?,
            picture: PictureEncoder::default(),
            sound: SoundEncoder::default(),
            poll,
        })
    }

    fn view(&self) -> View {
        View::PIXELS
    }

    fn poll(&mut self, wait: Duration, events: &mut Vec<Event>) -> Result<()> {
        self.audience.forget_names();
        let until_sound = self.sound.due().map_or(wait, |due| due.saturating_duration_since(Instant::now()));
        self.serve(wait.min(until_sound))?;
        self.broadcast();
        self.audience.take_events(events);
        Ok(())
    }

    fn present(&mut self, frame: &Frame) -> Result<()> {
        self.picture.update(frame);
        self.sound.hurry();
        self.broadcast();
        Ok(())
    }

    fn waker(&self) -> Option<Waker> {
        let waker = self.waker.clone();
        Some(Box::new(move || drop(waker.wake())))
    }

    fn remote(&mut self) -> Result<&mut dyn Remote> {
        Ok(self)
    }
}

impl Remote for Web {
    fn link(&self) -> String {
        self.listener.site().link()
    }

    fn send_sound(&mut self, samples: &[f32]) -> Result<()> {
        self.sound.push(samples, Instant::now());
        Ok(())
    }

    fn guest_name(&self, guest: u32) -> Option<String> {
        self.audience.name_of(guest).map(String::from)
    }

    fn tell_guest(&mut self, guest: u32, status: GuestStatus) {
        self.audience.tell(guest, status);
    }
}

impl Drop for Web {
    fn drop(&mut self) {
        let (deadline, mut wait) = (Instant::now() + GOODBYE_TIME, Duration::ZERO);
        loop {
            self.audience.dismiss_all(Goodbye::Ended);
            if self.serve(wait).is_err() || !self.listener.is_seeing_off() || Instant::now() >= deadline {
                return;
            }
            wait = GOODBYE_TIME / 10;
        }
    }
}

export_lib!(Web);
