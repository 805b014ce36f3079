//! The lib that reads gamepads. It has its own worker, so neither a swap nor the sound touches it.

use crate::platform::Socket;
use crate::plugin::{GamepadLink, Launcher, LibInfo, Plugin};
use anyhow::Result;
use arcade_api::Event;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A quiet link is polled this often, for its pings.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub struct GamepadReader {
    /// These libs have not failed yet. The first is the one that runs, or is tried next.
    libs: VecDeque<Plugin<LibInfo>>,
    link: Option<GamepadLink>,
    launcher: Launcher,
    /// This is when the link was last polled, and whether a game was being steered then.
    last_poll: Option<(Instant, bool)>,
}

impl GamepadReader {
    /// Starts no lib yet.
    pub fn new(libs: Vec<Plugin<LibInfo>>, launcher: &Launcher) -> Self {
        Self { libs: libs.into(), link: None, launcher: launcher.clone(), last_poll: None }
    }

    pub fn socket(&self) -> Option<&Socket> {
        self.link.as_ref().map(GamepadLink::socket)
    }

    pub fn has_events(&self) -> bool {
        self.link.as_ref().is_some_and(GamepadLink::has_events)
    }

    /// Ends the lib until the next poll, which reports each gamepad anew.
    pub fn rest(&mut self) {
        (self.link, self.last_poll) = (None, None);
    }

    /// Returns the events, each with its gamepad's name if it plugs that in. After an error, a later call tries the next lib.
    pub fn poll(
        &mut self,
        is_readable: bool,
        is_steered: bool,
        now: Instant,
    ) -> Result<Vec<(Event, String)>> {
        let is_fresh = |(at, was_steered)| was_steered == is_steered && now < at + POLL_INTERVAL;
        if !is_readable && self.last_poll.is_some_and(is_fresh) {
            return Ok(Vec::new());
        }
        self.last_poll = Some((now, is_steered));
        if self.link.is_none()
            && let Some(lib) = self.libs.front()
        {
            self.link =
                Some(GamepadLink::start(lib, &self.launcher).inspect_err(|_| drop(self.libs.pop_front()))?);
        }
        let events = self.link.as_mut().map_or(Ok(Vec::new()), |link| link.events(is_steered));
        events.inspect_err(|_| {
            self.link = None;
            self.libs.pop_front();
        })
    }
}
