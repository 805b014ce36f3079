//! What a worker does: it serves one plugin until the core hangs up.

mod change_rate;
mod display;
mod game;
mod gamepads;
mod harness;
mod offer;
mod probe;
mod respond;
mod shader_trial;
mod shaders;
mod sound;

use super::channel::Channel;
use crate::platform::{self, Confinement};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

/// The first argument of a worker. The job, the library and the socket's number follow, and its first message
/// says how it is confined.
pub const ARGUMENT: &str = "--worker";
/// A worker outlives the core by this long, to close its plugin.
const GRACE_PERIOD: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Probe,
    Game,
    Display,
    Sound,
    Check,
    Gamepads,
    Offer,
}

impl Job {
    pub fn name(self) -> &'static str {
        ["probe", "game", "display", "sound", "check", "gamepads", "offer"][self as usize]
    }
}

/// Does a worker's job, if these are a worker's arguments.
pub fn run_if_worker(arguments: &[OsString]) -> Option<Result<()>> {
    let [_, flag, job, library, socket] = arguments else { return None };
    let job = [Job::Probe, Job::Game, Job::Display, Job::Sound, Job::Check, Job::Gamepads, Job::Offer]
        .into_iter()
        .find(|known| job == known.name())?;
    (flag == ARGUMENT).then(|| {
        let socket = platform::adopt_socket(socket.to_string_lossy().parse().context("that is no socket")?)?;
        if job == Job::Game {
            platform::outlast_logout();
        }
        if job != Job::Display {
            platform::flush_each_line();
        }
        let mut channel = Channel::new(socket);
        // This comes before any thread, and before any code of the plugin's.
        let confinement: Option<Confinement> = channel.receive()?;
        confinement.iter().try_for_each(|confinement| platform::confine(confinement, channel.socket()))?;
        let watched = channel.socket().try_clone()?;
        if confinement.is_none() {
            platform::expect_children([channel.socket(), &watched]);
        }
        platform::end_with_peer(watched, GRACE_PERIOD);
        serve(job, Path::new(library), channel);
        platform::finish_worker();
        Ok(())
    })
}

pub fn serve(job: Job, library: &Path, mut channel: Channel) {
    // A plugin's failure is sent as a message, so an error here means only that the core hung up.
    let _ = match job {
        Job::Probe => probe::serve(library, &mut channel),
        Job::Offer => offer::serve(library, &mut channel),
        Job::Game => game::serve(library, &mut channel),
        Job::Display => display::serve(library, &mut channel),
        Job::Sound => sound::serve(library, &mut channel),
        Job::Gamepads => gamepads::serve(library, &mut channel),
        Job::Check => harness::serve(library, &mut channel),
    };
    // The core need not wait for whatever the plugin does at exit.
    let _ = channel.socket().shutdown(std::net::Shutdown::Write);
}
