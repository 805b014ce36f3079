//! Serves a rig: makes one call into the plugin for each request, and judges nothing.

use crate::compose::{Cels, Frame};
use crate::platform::{handled_signals, measure};
use crate::plugin::channel::Channel;
use crate::plugin::native::{self, NativeGame, NativeLib, Painter, inspect};
use crate::plugin::protocol::{Answer, WindowWishes, answer};
use crate::plugin::rig::protocol::{FromRig, Inspection, Opening, ToRig};
use anyhow::{Context, Result, anyhow, bail};
use arcade_api::export::{Inquiry, Reply};
use arcade_api::{Roles, View};
use serde::Serialize;
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

/// Far past the deadline of a call.
const ENDLESS_WAIT: Duration = Duration::from_secs(60);

pub fn serve(library: &Path, channel: &mut Channel) -> Result<()> {
    let mut games = HashMap::<usize, NativeGame>::new();
    let mut lib = Lib::default();
    loop {
        match channel.receive()? {
            ToRig::Inspect(step) => take_step(step, library, channel),
            ToRig::Files => reply(channel, NativeGame::load(library).map(|game| game.files())),
            ToRig::Game { instance, call } => {
                let game = games.remove(&instance).map_or_else(|| NativeGame::load(library), Ok);
                let result = game.and_then(|game| {
                    let game = games.entry(instance).or_insert(game);
                    let (result, cost) = measure(|| game.call(&call, &mut |inquiry| ask(inquiry, channel)));
                    Ok((result?, cost))
                });
                reply(channel, result)
            }
            ToRig::RestoreScore { instance, score } => {
                let game = games.get_mut(&instance).context("there is no such instance");
                reply(channel, game.map(|game| game.restore_score(score)))
            }
            ToRig::Destroy { instance } => {
                games.remove(&instance);
                reply(channel, Ok(()))
            }
            ToRig::Open { roles, wishes, newer } => reply(channel, lib.open(library, roles, wishes, newer)),
            ToRig::Present(frame, cels) => reply(channel, lib.present(&frame, &cels)),
            ToRig::Poll(wait) => reply(channel, lib.native().and_then(|lib| lib.poll(wait)).map(drop)),
            ToRig::PollUntilWoken(after) => reply(channel, lib.poll_until_woken(after)),
            ToRig::Queue(frames) => {
                reply(channel, lib.native().and_then(|lib| lib.queue_sound(&vec![0.0; frames * 2])))
            }
            ToRig::ReadGamepads => reply(channel, lib.native().and_then(NativeLib::read_gamepads)),
            ToRig::HandledSignals => reply(channel, Ok(handled_signals())),
            ToRig::Close => {
                lib.native = None;
                reply(channel, Ok(()))
            }
            ToRig::Data(_) => bail!("no data was asked for"),
        }?;
    }
}

fn reply(channel: &mut Channel, result: Result<impl Serialize>) -> Result<()> {
    channel.send(&FromRig::Done(answer(result)))
}

fn take_step(step: Inspection, library: &Path, channel: &mut Channel) -> Result<()> {
    match step {
        Inspection::Library => reply(channel, inspect::library(library)),
        Inspection::EntryPoints => reply(channel, inspect::entry_points(library)),
        Inspection::Version => reply(channel, inspect::version(library)),
        Inspection::Layout => reply(channel, inspect::layout(library)),
        Inspection::Entries => reply(channel, inspect::entries(library)),
        Inspection::Info => {
            reply(channel, native::describe(library).map_err(|refusal| anyhow!(refusal.reason)))
        }
        Inspection::Extensions => reply(channel, inspect::extensions(library)),
    }
}

fn ask(inquiry: Inquiry, channel: &mut Channel) -> Answer<Reply> {
    match channel.send(&FromRig::<()>::Ask(inquiry)).and_then(|()| channel.receive()) {
        Ok(ToRig::Data(data)) => data,
        _ => Err("the arcade has gone".to_owned()),
    }
}

#[derive(Default)]
struct Lib {
    native: Option<NativeLib>,
    view: View,
    newer: bool,
}

impl Lib {
    fn native(&mut self) -> Result<&mut NativeLib> {
        self.native.as_mut().context("the lib is not open")
    }

    fn open(&mut self, library: &Path, roles: Roles, wishes: WindowWishes, newer: bool) -> Result<Opening> {
        let lib = self.native.insert(NativeLib::load(library)?);
        let view = match if newer { lib.open_as_newer(roles, wishes) } else { lib.open(roles, wishes) } {
            Err(reason) if !lib.is_open() => return Ok(Opening::Refused(format!("{reason:#}"))),
            opened => opened?,
        };
        (self.view, self.newer) = (view, newer);
        Ok(Opening::Opened(view))
    }

    fn present(&mut self, frame: &Frame, cels: &Cels) -> Result<()> {
        let mut painter = Painter::new(self.view);
        let painted = painter.paint(frame, cels);
        if self.newer {
            self.native()?.present_as_newer(painted)
        } else {
            self.native()?.present(painted, false)
        }
    }

    fn poll_until_woken(&mut self, after: Option<Duration>) -> Result<()> {
        let lib = self.native()?;
        let waker = lib.waker();
        std::thread::scope(|scope| {
            let waking = scope.spawn(|| {
                std::thread::sleep(after.unwrap_or_default());
                waker.wake();
            });
            if after.is_none() {
                let _ = waking.join();
            }
            lib.poll(ENDLESS_WAIT).map(drop)
        })
    }
}
