//! The core's connection to the lib that reads gamepads. The core never waits for it, even to open.

use super::catalog::Plugin;
use super::heartbeat::Heartbeat;
use super::info::LibInfo;
use super::process::{Launcher, Worker};
use super::protocol::{FromGamepads, OPEN_DEADLINE, ToGamepads};
use super::worker::Job;
use crate::platform::{Socket, wait_readable};
use anyhow::{Result, bail};
use arcade_api::Event;
use std::time::{Duration, Instant};

pub struct GamepadLink {
    worker: Worker,
    activity: ToGamepads,
    heartbeat: Heartbeat,
}

impl GamepadLink {
    pub fn start(lib: &Plugin<LibInfo>, launcher: &Launcher) -> Result<Self> {
        Ok(Self {
            worker: launcher.start_lib(Job::Gamepads, lib)?,
            activity: ToGamepads::Idle,
            heartbeat: Heartbeat::new(Instant::now(), OPEN_DEADLINE),
        })
    }

    /// The socket is readable when there are events.
    pub fn socket(&self) -> &Socket {
        self.worker.channel.socket()
    }

    pub fn has_events(&self) -> bool {
        wait_readable([self.socket()], Duration::ZERO) == [true]
    }

    /// Returns the events that have come. One that plugs a gamepad in comes with its name. Events come
    /// sooner while `playing`. Fails if the lib has failed, died or hung.
    pub fn events(&mut self, playing: bool) -> Result<Vec<(Event, String)>> {
        if self.has_events() {
            self.worker.channel.fill().map_err(|error| self.worker.explain(error))?;
        }
        let mut events = Vec::new();
        while let Some(message) = self.worker.channel.take()? {
            match message {
                FromGamepads::Events(new) => events.extend(new),
                FromGamepads::Pong => self.heartbeat.pong(),
                FromGamepads::Failed(reason) => bail!(reason),
            }
        }
        let activity = if playing { ToGamepads::Playing } else { ToGamepads::Idle };
        let is_due = self.heartbeat.poll(Instant::now()).map_err(|error| self.worker.explain(error))?;
        if is_due || activity != self.activity {
            self.activity = activity;
            // If the worker has gone, the next read says why.
            let _ = self.worker.channel.send(&activity);
        }
        Ok(events)
    }
}
