//! Serves the check harness: it makes the call that each request names, and judges nothing.

use super::probe::describe;
use super::respond::respond;
use super::shader_trial;
use crate::compose::{Cels, Frame};
use crate::platform::{Terminal, handled_signals, measure, terminal_text};
use crate::plugin::channel::Channel;
use crate::plugin::display_protocol::WindowOptions;
use crate::plugin::game::driver::GameDriver;
use crate::plugin::harness::protocol::{LoadStep, OpenResult, ToHarness};
use crate::plugin::native::{NativeLib, ViewPainter, inspect};
use crate::plugin::portable::is_portable;
use crate::plugin::wasm;
use anyhow::{Context, Result, anyhow};
use arcade_api::{Roles, View};
use serde::Serialize;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::time::Duration;

/// This is far past the deadline of a call.
const ENDLESS_WAIT: Duration = Duration::from_secs(60);

pub fn serve(library: &Path, channel: &mut Channel) -> Result<()> {
    let mut games = HashMap::<usize, GameDriver>::new();
    // A confined game may not ask about its terminal, so its modes are read only when a lib opens.
    let mut terminal = None;
    let mut lib = Lib::default();
    loop {
        match channel.receive()? {
            ToHarness::Inspect(step) => take_step(step, library, channel),
            ToHarness::Files => reply(channel, GameDriver::open(library).map(|mut game| game.files())),
            ToHarness::Game { instance, request } => respond(channel, |host| {
                let game = match games.entry(instance) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(GameDriver::open(library)?),
                };
                let (reply, cost) = measure(|| request.run(game, host));
                Ok((reply?, cost))
            }),
            ToHarness::Destroy { instance } => {
                games.remove(&instance);
                reply(channel, Ok(()))
            }
            ToHarness::Open { roles, options, as_newer } => {
                terminal.get_or_insert_with(Terminal::remember);
                reply(channel, lib.open(library, roles, options, as_newer))
            }
            ToHarness::Present(frame, cels) => reply(channel, lib.present(&frame, &cels)),
            ToHarness::TryShader(frame, shader) => {
                let view = lib.view;
                reply(channel, lib.native().and_then(|lib| shader_trial::run(lib, view, &frame, &shader)))
            }
            ToHarness::Poll(wait) => reply(channel, lib.native().and_then(|lib| lib.poll(wait)).map(drop)),
            ToHarness::PollUntilWoken(after) => reply(channel, lib.poll_until_woken(after)),
            ToHarness::QueueSilence(frames) => {
                reply(channel, lib.native().and_then(|lib| lib.queue_sound(&vec![0.0; frames * 2])))
            }
            ToHarness::ReadGamepads => reply(channel, lib.native().and_then(NativeLib::read_gamepads)),
            ToHarness::EffectsBy => reply(channel, lib.native().map(|lib| lib.effects_by)),
            ToHarness::HandledSignals => reply(channel, Ok(handled_signals())),
            ToHarness::TerminalIsTaken => {
                reply(channel, Ok(terminal.as_ref().is_some_and(Terminal::is_taken)))
            }
            ToHarness::TerminalText => reply(channel, Ok(terminal_text())),
            ToHarness::Close => {
                lib.native = None;
                reply(channel, Ok(()))
            }
        }?;
    }
}

fn reply(channel: &mut Channel, result: Result<impl Serialize>) -> Result<()> {
    respond(channel, |_| result)
}

fn take_step(step: LoadStep, library: &Path, channel: &mut Channel) -> Result<()> {
    let guest = || wasm::inspect::guest(library);
    match step {
        LoadStep::Library if is_portable(library) => {
            reply(channel, wasm::inspect::program(library).map(drop))
        }
        LoadStep::Version if is_portable(library) => {
            reply(channel, guest().map(|guest| (guest.header().major, guest.header().minor)))
        }
        LoadStep::Extensions if is_portable(library) => reply(channel, wasm::inspect::extensions(library)),
        LoadStep::Library => reply(channel, inspect::library(library)),
        LoadStep::EntryPoints => reply(channel, inspect::entry_points(library)),
        LoadStep::Version => reply(channel, inspect::version(library)),
        LoadStep::Layout => reply(channel, inspect::layout(library)),
        LoadStep::Entries => reply(channel, inspect::entries(library)),
        LoadStep::Info => reply(channel, describe(library).map_err(|refusal| anyhow!(refusal.reason))),
        LoadStep::Extensions => reply(channel, inspect::extensions(library)),
    }
}

#[derive(Default)]
struct Lib {
    native: Option<NativeLib>,
    view: View,
    as_newer: bool,
}

impl Lib {
    fn native(&mut self) -> Result<&mut NativeLib> {
        self.native.as_mut().context("the lib is not open")
    }

    fn open(
        &mut self,
        library: &Path,
        roles: Roles,
        options: WindowOptions,
        as_newer: bool,
    ) -> Result<OpenResult> {
        let lib = self.native.insert(NativeLib::load(library)?);
        let view = match if as_newer { lib.open_as_newer(roles, options) } else { lib.open(roles, options) } {
            Err(reason) if !lib.is_open() => return Ok(OpenResult::Refused(format!("{reason:#}"))),
            opened => opened?,
        };
        (self.view, self.as_newer) = (view, as_newer);
        Ok(OpenResult::Opened(view))
    }

    fn present(&mut self, frame: &Frame, cels: &Cels) -> Result<()> {
        let mut painter = ViewPainter::new(self.view, self.native()?.effects_by);
        let painted = painter.paint(frame, cels);
        if self.as_newer {
            self.native()?.present_as_newer(painted)
        } else {
            self.native()?.present(painted, Default::default())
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
