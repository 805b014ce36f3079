//! The backend for a game that is a shared library.

use super::lend::{raw_input, raw_packets, record_game, with_raw_host, with_raw_setup};
use super::library::{self, Table};
use super::status::{check_status, required};
use crate::assets::{Count, EmbeddedFile};
use crate::compose::Scene;
use crate::plugin::file_types::Opener;
use crate::plugin::game::backend::GameBackend;
use crate::plugin::game::host::Host;
use crate::plugin::game::limits::{Outbox, Unchecked, UncheckedSamples};
use crate::plugin::game::messages::{Packet, Progress, RunSetup};
use anyhow::{Context, Result, bail};
use arcade_api::abi::{self, Array, Bytes, Growable, Status, Str};
use arcade_api::{Input, Screen};
use std::borrow::Cow;
use std::path::Path;

pub struct NativeGame {
    table: abi::GameTable,
    content: abi::ContentExtension,
    screen: abi::ScreenExtension,
    stream: abi::StreamExtension,
    memory: abi::MemoryExtension,
    packets: abi::PacketsExtension,
    instance: Option<*mut ()>,
}

impl NativeGame {
    pub fn open(path: &Path) -> Result<Self> {
        match library::load(path)? {
            Table::Game(table) => Self::new(table),
            Table::Lib(_) => bail!("it is not a game"),
        }
    }

    pub(super) fn new(table: abi::GameTable) -> Result<Self> {
        required(table.create, "create")?;
        required(table.tick, "tick")?;
        required(table.draw, "draw")?;
        required(table.destroy, "destroy")?;
        Ok(Self {
            table,
            content: library::extension(table.extension, abi::CONTENT_EXTENSION),
            screen: library::extension(table.extension, abi::SCREEN_EXTENSION),
            stream: library::extension(table.extension, abi::STREAM_EXTENSION),
            memory: library::extension(table.extension, abi::MEMORY_EXTENSION),
            packets: library::extension(table.extension, abi::PACKETS_EXTENSION),
            instance: None,
        })
    }

    fn instance(&self) -> Result<*mut ()> {
        self.instance.context("the game has not been created")
    }

    fn state_extension(&self) -> abi::StateExtension {
        library::extension(self.table.extension, abi::STATE_EXTENSION)
    }

    /// Has an optional entry of this game fill in `out`. A null entry leaves it as it is.
    fn query<T>(
        &self,
        entry: Option<unsafe extern "C" fn(*mut (), *mut T) -> Status>,
        mut out: T,
    ) -> Result<T> {
        let game = self.instance()?;
        // SAFETY: the instance is alive, and `out` outlives the call.
        entry.map(|entry| unsafe { check_status(entry(game, &mut out)) }).transpose()?;
        Ok(out)
    }
}

impl GameBackend for NativeGame {
    fn files(&mut self) -> Vec<EmbeddedFile> {
        let extension: abi::FilesExtension = library::extension(self.table.extension, abi::FILES_EXTENSION);
        // SAFETY: the entry may be called at any time, and all that it returns is static.
        let copy = |files: unsafe extern "C" fn() -> Array<abi::File>| unsafe {
            files()
                .read()
                .map(|file| EmbeddedFile { path: file.path.read().into(), data: file.data.read().into() })
                .collect()
        };
        extension.files.map(copy).unwrap_or_default()
    }

    fn adopt<'a>(&'a mut self, setup: &'a RunSetup, host: &mut Host) -> Result<Unchecked<'a, u8>> {
        with_raw_setup(setup, |setup| {
            let mut memory = setup.memory;
            if let Some(adopt) = self.memory.adopt {
                // SAFETY: every argument outlives the call.
                with_raw_host(host, |host| unsafe { check_status(adopt(setup, host, &mut memory)) })?;
            }
            // SAFETY: the bytes are the setup's, or else the game keeps them until its next call.
            Ok(unsafe { Unchecked::from_raw(memory.ptr, memory.len) })
        })
    }

    fn create(&mut self, setup: &RunSetup, host: &mut Host) -> Result<()> {
        let (create, mut instance) = (required(self.table.create, "create")?, std::ptr::null_mut());
        with_raw_setup(setup, |setup| {
            // SAFETY: every argument outlives the call.
            with_raw_host(host, |host| unsafe { check_status(create(setup, host, &mut instance)) })
        })?;
        self.instance = Some(instance);
        Ok(())
    }

    fn tick(&mut self, input: &Input, host: &mut Host, progress: &mut Progress) -> Result<()> {
        let (tick, game) = (required(self.table.tick, "tick")?, self.instance()?);
        let (input, mut raw) = (raw_input(input), abi::Progress::from(*progress));
        // SAFETY: the instance is alive, and every argument outlives the call.
        with_raw_host(host, |host| unsafe { check_status(tick(game, &input, host, &mut raw)) })?;
        *progress = raw.into();
        Ok(())
    }

    fn draw(&mut self, best_score: i64, counts: &[Count], host: &mut Host) -> Result<Scene> {
        let (draw, game) = (required(self.table.draw, "draw")?, self.instance()?);
        // SAFETY: the instance is alive, and the canvas works for the call.
        record_game(best_score, counts, host, |canvas| unsafe { check_status(draw(game, canvas)) })
    }

    fn files_changed(&mut self, files: &[String], host: &mut Host) -> Result<()> {
        let watch: abi::WatchExtension = library::extension(self.table.extension, abi::WATCH_EXTENSION);
        let Some(tell) = watch.files_changed else { return Ok(()) };
        let (game, files) = (self.instance()?, Vec::from_iter(files.iter().map(|path| Str::new(path))));
        // SAFETY: the instance is alive, and every argument outlives the call.
        with_raw_host(host, |host| unsafe { check_status(tell(game, Array::new(&files), host)) })
    }

    fn save(&mut self) -> Result<Option<Unchecked<'_, u8>>> {
        let state = self.query(self.state_extension().save, Bytes::EMPTY)?;
        // SAFETY: the game keeps the bytes until its next call.
        Ok((!state.ptr.is_null()).then(|| unsafe { Unchecked::from_raw(state.ptr, state.len) }))
    }

    fn load(&mut self, state: &[u8]) -> Result<()> {
        // The game's portable build may have had no save code.
        arcade_wasm::refuse_snapshot(state)?;
        let load = self.state_extension().load.context("it cannot load a state")?;
        // SAFETY: the instance is alive, and the bytes outlive the call.
        unsafe { check_status(load(self.instance()?, Bytes::new(state))) }
    }

    fn memory(&mut self) -> Result<Unchecked<'_, u8>> {
        let memory = self.query(self.memory.memory, Bytes::EMPTY)?;
        // SAFETY: the game keeps the bytes until its next call.
        Ok(unsafe { Unchecked::from_raw(memory.ptr, memory.len) })
    }

    fn screen(&mut self) -> Result<Screen> {
        let abi::Screen { width, height, aspect, tick_rate, .. } =
            self.query(self.screen.screen, abi::Screen { size: abi::Screen::SIZE, ..Growable::ZERO })?;
        Ok(Screen { width, height, aspect, tick_rate })
    }

    fn samples(&mut self) -> Result<Option<UncheckedSamples<'_>>> {
        let abi::Stream { frames: count, samples, rate, .. } =
            self.query(self.stream.stream, abi::Stream { size: abi::Stream::SIZE, ..Growable::ZERO })?;
        // SAFETY: the game keeps that many pairs until its next call.
        let frames = unsafe { Unchecked::from_raw(samples.cast(), count as usize) };
        Ok((count > 0 && !samples.is_null()).then_some(UncheckedSamples { rate, frames }))
    }

    fn endings(&mut self) -> Result<Cow<'_, str>> {
        let endings = self.query(self.content.endings, Str::EMPTY)?;
        // SAFETY: the game keeps the text until its next call.
        Ok(unsafe { endings.read() })
    }

    fn openers(&mut self, limit: usize) -> Result<Vec<Opener>> {
        let openers = self.query(self.content.openers, Array::new(&[]))?;
        // SAFETY: the game keeps the openers and their texts until its next call.
        let (text, openers) = unsafe { (|raw: Str| raw.read().into_owned(), openers.read()) };
        let copy = |raw: abi::Opener| Opener {
            name: text(raw.name),
            option: (text(raw.option.key), text(raw.option.value)),
            endings: text(raw.endings),
            ambiguous_endings: text(raw.ambiguous_endings),
            needs_no_file: raw.needs_no_file != 0,
        };
        Ok(openers.take(limit).map(copy).collect())
    }

    fn receive_packets(&mut self, packets: &[Packet]) -> Result<()> {
        let Some(receive) = self.packets.receive else { return Ok(()) };
        let packets = raw_packets(packets);
        // SAFETY: the instance is alive, and the packets outlive the call.
        unsafe { check_status(receive(self.instance()?, Array::new(&packets))) }
    }

    fn send_packets(&mut self, outbox: &mut Outbox) -> Result<()> {
        let packets = self.query(self.packets.send, Array::new(&[]))?;
        // SAFETY: the game keeps the packets and their bytes until its next call.
        outbox.fill(unsafe {
            packets
                .read()
                .map(|abi::Packet { player, data }| (player, Unchecked::from_raw(data.ptr, data.len)))
        })
    }
}

impl Drop for NativeGame {
    fn drop(&mut self) {
        if let (Some(game), Some(destroy)) = (self.instance, self.table.destroy) {
            // SAFETY: the instance is alive, and this is its last call.
            unsafe { destroy(game) };
        }
    }
}
