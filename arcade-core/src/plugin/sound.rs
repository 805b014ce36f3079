//! The core's connection to the lib that plays sound.

use super::catalog::Plugin;
use super::channel::Deadline;
use super::info::LibInfo;
use super::process::{Launcher, Worker};
use super::protocol::{Answer, CALL_DEADLINE, OPEN_DEADLINE};
use super::worker::Job;
use anyhow::{Error, Result};
use std::time::Duration;

pub struct SoundLink(Worker);

impl SoundLink {
    pub fn open(lib: &Plugin<LibInfo>, launcher: &Launcher) -> Result<Self> {
        let mut link = Self(launcher.start_lib(Job::Sound, lib)?);
        link.wait_until_ready(OPEN_DEADLINE)?;
        Ok(link)
    }

    /// Hands samples over, and returns when the device needs more. That paces the mixer.
    pub fn play(&mut self, samples: &[f32]) -> Result<()> {
        self.0.send(&samples)?;
        self.wait_until_ready(CALL_DEADLINE)
    }

    fn wait_until_ready(&mut self, deadline: Duration) -> Result<()> {
        self.0.receive::<Answer<()>>(&mut Deadline::new(deadline))?.map_err(Error::msg)
    }
}
