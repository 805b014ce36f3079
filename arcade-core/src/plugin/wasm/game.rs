//! The backend for a game that is a WebAssembly module.

use crate::assets::{Count, EmbeddedFile};
use crate::compose::Scene;
use crate::plugin::game::backend::GameBackend;
use crate::plugin::game::host::Host;
use crate::plugin::game::limits::{MAX_STATE_BYTES, Outbox, Unchecked, UncheckedSamples};
use crate::plugin::game::messages::{Packet, Progress, RunSetup};
use crate::plugin::native::lend::{raw_input, raw_packets, record_game, with_raw_host, with_raw_setup};
use crate::plugin::portable::read_module;
use anyhow::Result;
use arcade_api::abi::{self, Str};
use arcade_api::{Input, Screen};
use arcade_wasm::{File, Guest, Program};
use std::borrow::Cow;
use std::path::Path;

pub struct WasmGame {
    guest: Guest,
    files: Vec<File>,
    /// These are the last tick's, which the driver borrows.
    frames: Vec<[f32; 2]>,
}

impl WasmGame {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(Guest::new(Program::new(&read_module(path)?)?)?)
    }

    pub fn new(mut guest: Guest) -> Result<Self> {
        Ok(Self { files: guest.take_files()?, guest, frames: Vec::new() })
    }
}

impl GameBackend for WasmGame {
    fn files(&mut self) -> Vec<EmbeddedFile> {
        self.files.drain(..).map(|File { path, data }| EmbeddedFile { path, data }).collect()
    }

    fn adopt<'a>(&'a mut self, setup: &'a RunSetup, host: &mut Host) -> Result<Unchecked<'a, u8>> {
        let given = setup.run_inputs.memory.as_ref().map_or(&[][..], |memory| &memory.bytes);
        let adopted = with_raw_setup(setup, |setup| {
            // SAFETY: both tables work for the call.
            with_raw_host(host, |host| unsafe { self.guest.adopt(setup, host) })
        });
        Ok(adopted?.unwrap_or(given).into())
    }

    fn create(&mut self, setup: &RunSetup, host: &mut Host) -> Result<()> {
        // SAFETY: both tables work for the call.
        with_raw_setup(setup, |setup| with_raw_host(host, |host| unsafe { self.guest.create(setup, host) }))
    }

    fn tick(&mut self, input: &Input, host: &mut Host, progress: &mut Progress) -> Result<()> {
        let raw = abi::Progress::from(*progress);
        // SAFETY: the input and the host work for the call.
        *progress =
            with_raw_host(host, |host| unsafe { self.guest.tick(&raw_input(input), host, raw) })?.into();
        Ok(())
    }

    fn draw(&mut self, best_score: i64, counts: &[Count], host: &mut Host) -> Result<Scene> {
        // SAFETY: the canvas works for the call.
        record_game(best_score, counts, host, |canvas| unsafe { self.guest.draw(canvas) })
    }

    fn files_changed(&mut self, files: &[String], host: &mut Host) -> Result<()> {
        let files = Vec::from_iter(files.iter().map(|path| Str::new(path)));
        // SAFETY: the paths and the host work for the call.
        with_raw_host(host, |host| unsafe { self.guest.files_changed(&files, host) })
    }

    fn save(&mut self) -> Result<Option<Unchecked<'_, u8>>> {
        // A game that has not asked to be saved must not fail for being too large.
        let is_snapshot = self.guest.saves_its_memory();
        Ok(self.guest.save()?.filter(|state| !is_snapshot || state.len() <= MAX_STATE_BYTES).map(Into::into))
    }

    fn load(&mut self, state: &[u8]) -> Result<()> {
        self.guest.load(state)
    }

    fn carry_over(&mut self, state: &[u8], host: &mut Host) -> Result<()> {
        // SAFETY: the host works for the call.
        with_raw_host(host, |host| unsafe { self.guest.carry_over(state, host) })
    }

    fn memory(&mut self) -> Result<Unchecked<'_, u8>> {
        self.guest.memory().map(Into::into)
    }

    fn screen(&mut self) -> Result<Screen> {
        let abi::Screen { width, height, aspect, tick_rate, .. } = self.guest.screen()?;
        Ok(Screen { width, height, aspect, tick_rate })
    }

    fn samples(&mut self) -> Result<Option<UncheckedSamples<'_>>> {
        let Some((rate, frames)) = self.guest.stream()? else { return Ok(None) };
        self.frames.clear();
        self.frames.extend(frames.iter().map(|frame| bytemuck::cast::<_, [f32; 2]>(*frame)));
        Ok(Some(UncheckedSamples { rate, frames: self.frames.as_slice().into() }))
    }

    fn endings(&mut self) -> Result<Cow<'_, str>> {
        Ok("".into())
    }

    fn receive_packets(&mut self, packets: &[Packet]) -> Result<()> {
        // SAFETY: the packets outlive the call.
        unsafe { self.guest.receive(&raw_packets(packets)) }
    }

    fn send_packets(&mut self, outbox: &mut Outbox) -> Result<()> {
        outbox.fill(self.guest.send()?.into_iter().map(|(player, data)| (player, data.into())))
    }
}
