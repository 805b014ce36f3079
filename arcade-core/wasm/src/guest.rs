//! A game in WebAssembly, behind the entries of the native contract.

use crate::calls::call;
use crate::contract::{
    Array, Bytes, FilesExtension, GameInfo, GameTable, Header, Input, InterpreterExtension, MemoryExtension,
    Packet, PacketsExtension, Progress, Screen, ScreenExtension, Setup, StateExtension, Str, Stream,
    StreamExtension, WatchExtension, size,
};
use crate::instance::{CALL_LIMIT, Instance, OPEN_LIMIT};
use crate::layout::{Entry, Layout, Out, Ptr};
use crate::machine::{GuestMemory, Lifetime, Machine};
use crate::program::{Build, Program};
use crate::sections::File;
use crate::services::Services;
use crate::snapshot::{Baseline, Checkpoint, OTHER_BUILD, Snapshot, is_snapshot, refuse_snapshot};
use crate::stop::{self, Stop};
use crate::transfer::Transfer;
use anyhow::{Context, Result, anyhow, ensure};
use arcade_abi::{self as abi, ABI_MAJOR, ABI_MINOR};

/// These are the bytes of two `f32`s.
type SoundFrame = [u8; 8];

/// The tables of the guest's extensions. One that it lacks has only null entries.
struct Extensions {
    state: StateExtension,
    files: FilesExtension,
    watch: WatchExtension,
    screen: ScreenExtension,
    stream: StreamExtension,
    memory: MemoryExtension,
    packets: PacketsExtension,
    interpreter: InterpreterExtension,
}

/// One instance of a module, with at most one run in it. Its methods are the contract's entries.
pub struct Guest {
    instance: Instance,
    services: Services,
    table: GameTable,
    extensions: Extensions,
    files: Vec<File>,
    build: Build,
    /// Only a game with no save code of its own has this.
    baseline: Option<Baseline>,
    checkpoint: Checkpoint,
    /// This is the last snapshot, which the core borrows.
    saved: Vec<u8>,
    game: Option<Out<()>>,
}

impl Guest {
    /// Starts the module, and reads its table.
    pub fn new(Program { module, names, files, scripts, build }: Program) -> Result<Self> {
        let mut instance = Instance::new(&module, names, scripts)?;
        let (baseline, first_entry) = (Baseline::of(&instance, build), instance.first_free_entry);
        let services = Services::new(&mut instance.machine(), first_entry);
        instance.initialize()?;
        let table = read_table(&mut instance)?;
        let extensions = instance.enter(OPEN_LIMIT, |machine| {
            let extensions = Extensions {
                state: extension(machine, &table, abi::STATE_EXTENSION)?,
                files: extension(machine, &table, abi::FILES_EXTENSION)?,
                watch: extension(machine, &table, abi::WATCH_EXTENSION)?,
                screen: extension(machine, &table, abi::SCREEN_EXTENSION)?,
                stream: extension(machine, &table, abi::STREAM_EXTENSION)?,
                memory: extension(machine, &table, abi::MEMORY_EXTENSION)?,
                packets: extension(machine, &table, abi::PACKETS_EXTENSION)?,
                interpreter: extension(machine, &table, abi::INTERPRETER_EXTENSION)?,
            };
            machine.state().interrupt = machine.function(extensions.interpreter.interrupt.0).ok();
            Ok(extensions)
        })?;
        let baseline = extensions.state.save.is_null().then_some(baseline);
        let (checkpoint, saved) = Default::default();
        Ok(Self {
            instance,
            services,
            table,
            extensions,
            files,
            build,
            baseline,
            checkpoint,
            saved,
            game: None,
        })
    }

    pub fn header(&self) -> abi::Header {
        self.table.header
    }

    /// Returns whether its states are snapshots of its memory, which differ between builds and machines.
    pub fn saves_its_memory(&self) -> bool {
        self.baseline.is_some()
    }

    /// Returns the entries of an extension's table that are not null, by their places, or `None` if it has none.
    pub fn extension_entries(&mut self, name: &str) -> Result<Option<[bool; 2]>> {
        let table = self.table;
        let [size, entries @ ..]: [u32; 3] =
            self.instance.enter(CALL_LIMIT, |it| extension(it, &table, name))?;
        Ok((size > 0).then(|| entries.map(|entry| entry != 0)))
    }

    /// All that the description points to lasts until `read` returns.
    pub fn info<T>(&mut self, read: impl FnOnce(&abi::GameInfo) -> T) -> Result<T> {
        self.instance.enter(OPEN_LIMIT, |machine| {
            let info = self.table.info.call(machine, ())?;
            machine.lifting(|from| Ok(read(&from.memory.read_sized::<GameInfo>(info.0)?.lift(from)?)))
        })
    }

    /// Hands over the files of its custom sections and of its extension.
    pub fn take_files(&mut self) -> Result<Vec<File>> {
        let (mut files, entry) = (std::mem::take(&mut self.files), self.extensions.files.files);
        if !entry.is_null() {
            self.instance.enter(OPEN_LIMIT, |machine| {
                let list = entry.call(machine, ())?;
                machine.lifting(|from| {
                    list.items(from)?.try_for_each(|file| {
                        let path =
                            String::from_utf8_lossy(from.bytes(file.path.ptr, file.path.len as usize)?)
                                .into();
                        files.push(File {
                            path,
                            data: from.bytes(file.data.ptr, file.data.len as usize)?.into(),
                        });
                        Ok(())
                    })
                })
            })?;
        }
        Ok(files)
    }

    /// Returns `None` if the game takes up no saves from elsewhere.
    ///
    /// # Safety
    /// Both arguments must be as the contract describes them.
    pub unsafe fn adopt(&mut self, setup: &abi::Setup, host: &abi::Host) -> Result<Option<&[u8]>> {
        let adopt = self.extensions.memory.adopt;
        if adopt.is_null() {
            return Ok(None);
        }
        // A replay is not asked this, and must find the memory as this run does.
        self.checkpoint.take(&mut self.instance);
        self.saved = self.instance.enter(OPEN_LIMIT, |machine| {
            // SAFETY: the caller vouches for both.
            let (setup, host) =
                unsafe { (lend_setup(machine, setup)?, self.services.lend_host(machine, host)?) };
            let given = machine.memory().read::<Setup>(setup.0)?.memory;
            let memory = query(machine, given, |machine, out| adopt.attempt(machine, (setup, host, out)))?;
            Ok(machine.memory().bytes(memory.ptr, memory.len as usize)?.to_vec())
        })?;
        if self.saves_its_memory() {
            self.checkpoint.restore(&mut self.instance)?;
        }
        Ok(Some(&self.saved))
    }

    /// # Safety
    /// Both arguments must be as the contract describes them.
    pub unsafe fn create(&mut self, setup: &abi::Setup, host: &abi::Host) -> Result<()> {
        let game = self.instance.enter(OPEN_LIMIT, |machine| {
            // SAFETY: the caller vouches for both.
            let (setup, host) =
                unsafe { (lend_setup(machine, setup)?, self.services.lend_host(machine, host)?) };
            query(machine, Out::ZERO, |machine, out| self.table.create.attempt(machine, (setup, host, out)))
        })?;
        self.game = Some(game);
        Ok(())
    }

    /// # Safety
    /// The input and the host must be as the contract describes them.
    pub unsafe fn tick(
        &mut self,
        input: &abi::Input,
        host: &abi::Host,
        progress: Progress,
    ) -> Result<Progress> {
        let game = self.game()?;
        self.instance.enter(CALL_LIMIT, |machine| {
            let to = &mut machine.lowering(Lifetime::Call);
            // SAFETY: the caller vouches for the input.
            let input = Input { size: size::<Input>(), ..unsafe { Input::lower(input, to)? } };
            // SAFETY: the caller vouches for the host.
            let (input, host) = (to.constant(input)?, unsafe { self.services.lend_host(machine, host)? });
            query(machine, progress, |machine, out| {
                self.table.tick.attempt(machine, (game, input, host, out))
            })
        })
    }

    /// # Safety
    /// The canvas must be as the contract describes it.
    pub unsafe fn draw(&mut self, canvas: &abi::Canvas) -> Result<()> {
        let game = self.game()?;
        // Even a `draw` that only allocates changes a snapshot, and how often it is called differs from run to run.
        if self.saves_its_memory() {
            self.checkpoint.take(&mut self.instance);
        }
        self.instance.enter(CALL_LIMIT, |machine| {
            // SAFETY: the caller vouches for the canvas.
            let canvas = unsafe { self.services.lend_canvas(machine, canvas)? };
            self.table.draw.attempt(machine, (game, canvas))
        })?;
        if self.saves_its_memory() { self.checkpoint.restore(&mut self.instance) } else { Ok(()) }
    }

    /// # Safety
    /// Both arguments must be as the contract describes them.
    pub unsafe fn files_changed(&mut self, files: &[abi::Str], host: &abi::Host) -> Result<()> {
        let (game, entry) = (self.game()?, self.extensions.watch.files_changed);
        if entry.is_null() {
            return Ok(());
        }
        self.undoing_a_failure(|guest| {
            guest.instance.enter(OPEN_LIMIT, |machine| {
                // SAFETY: the caller vouches for the paths.
                let files =
                    unsafe { Array::lower(&abi::Array::new(files), &mut machine.lowering(Lifetime::Call))? };
                // SAFETY: the caller vouches for the host.
                let host = unsafe { guest.services.lend_host(machine, host)? };
                entry.attempt(machine, (game, files, host))
            })
        })
    }

    /// Returns `None` if the game has no state to give just now.
    pub fn save(&mut self) -> Result<Option<&[u8]>> {
        let game = self.game()?;
        if let Some(baseline) = &self.baseline {
            self.instance.enter(CALL_LIMIT, |_| Ok(()))?;
            self.saved = baseline.save(&mut self.instance, game.0)?;
            return Ok(Some(&self.saved));
        }
        let state = self.ask(self.extensions.state.save, Bytes::ZERO)?;
        (state.ptr != 0).then(|| self.bytes(state.ptr, state.len as usize)).transpose()
    }

    pub fn load(&mut self, state: &[u8]) -> Result<()> {
        let (game, load) = (self.game()?, self.extensions.state.load);
        if self.saves_its_memory() {
            ensure!(is_snapshot(state), OTHER_BUILD);
            let snapshot = Snapshot::read(state)?;
            ensure!(snapshot.build() == self.build, OTHER_BUILD);
            return self.restore(&snapshot);
        }
        ensure!(!load.is_null(), "it cannot load a state");
        refuse_snapshot(state)?;
        self.instance.enter(CALL_LIMIT, |machine| {
            let state =
                Bytes { ptr: machine.lowering(Lifetime::Call).bytes(state)?, len: state.len() as u32 };
            load.attempt(machine, (game, state))
        })
    }

    /// Does as `load` with a state from the build before this one. An interpreter may take on new scripts.
    ///
    /// # Safety
    /// The host must be as the contract describes it.
    pub unsafe fn carry_over(&mut self, state: &[u8], host: &abi::Host) -> Result<()> {
        let reload = self.extensions.interpreter.reload;
        let snapshot = Snapshot::read(state).ok().filter(|snapshot| snapshot.build() != self.build);
        let Some(snapshot) = snapshot else { return self.load(state) };
        let can_reload =
            self.saves_its_memory() && snapshot.build().code == self.build.code && !reload.is_null();
        ensure!(can_reload, "only a game with save code of its own goes on in a new build");
        self.undoing_a_failure(|guest| {
            guest.restore(&snapshot)?;
            let game = guest.game()?;
            guest.instance.enter(OPEN_LIMIT, |machine| {
                // SAFETY: the caller vouches for the host.
                let host = unsafe { guest.services.lend_host(machine, host)? };
                reload.attempt(machine, (game, host))
            })
        })
    }

    pub fn memory(&mut self) -> Result<&[u8]> {
        let memory = self.ask(self.extensions.memory.memory, Bytes::ZERO)?;
        self.bytes(memory.ptr, memory.len as usize)
    }

    pub fn screen(&mut self) -> Result<abi::Screen> {
        self.ask(self.extensions.screen.screen, Screen { size: size::<Screen>(), ..Layout::ZERO })
    }

    /// Returns the rate and the frames of the last tick's sound, if it made any.
    pub fn stream(&mut self) -> Result<Option<(f64, &[SoundFrame])>> {
        let Stream { frames, samples, rate, .. } =
            self.ask(self.extensions.stream.stream, Stream { size: size::<Stream>(), ..Stream::ZERO })?;
        let read = || Ok((rate, self.bytes(samples.0, frames as usize * 8)?.as_chunks().0));
        (frames > 0 && samples.0 != 0).then(read).transpose()
    }

    /// # Safety
    /// The packets' bytes must be readable.
    pub unsafe fn receive(&mut self, packets: &[abi::Packet]) -> Result<()> {
        let (game, entry) = (self.game()?, self.extensions.packets.receive);
        if entry.is_null() {
            return Ok(());
        }
        self.instance.enter(CALL_LIMIT, |machine| {
            // SAFETY: the caller vouches for the packets.
            let packets =
                unsafe { Array::lower(&abi::Array::new(packets), &mut machine.lowering(Lifetime::Call))? };
            entry.attempt(machine, (game, packets))
        })
    }

    /// Returns each packet's player and its bytes.
    pub fn send(&mut self) -> Result<Vec<(u32, &[u8])>> {
        let packets = self.ask(self.extensions.packets.send, Array::ZERO)?;
        let packets: Vec<Packet> = self
            .instance
            .enter(CALL_LIMIT, |machine| machine.lifting(|from| Ok(packets.items(from)?.collect())))?;
        packets.iter().map(|it| Ok((it.player, self.bytes(it.data.ptr, it.data.len as usize)?))).collect()
    }

    fn game(&self) -> Result<Out<()>> {
        self.game.context("the game has not been created")
    }

    fn bytes(&self, start: u32, len: usize) -> Result<&[u8]> {
        GuestMemory(self.instance.memory()).bytes(start, len).map_err(|stop| anyhow!("{stop}"))
    }

    /// Has an optional entry fill in `value`. A null entry leaves it as it is.
    fn ask<T: Layout>(
        &mut self,
        entry: Entry<(Out<()>, Out<T>), crate::contract::Status>,
        value: T,
    ) -> Result<T> {
        let game = self.game()?;
        if entry.is_null() {
            return Ok(value);
        }
        self.instance
            .enter(CALL_LIMIT, |it| query(it, value, |machine, out| entry.attempt(machine, (game, out))))
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let baseline = self.baseline.as_ref().context(OTHER_BUILD)?;
        self.game = Some(Out::new(baseline.load(&mut self.instance, snapshot)?));
        Ok(())
    }

    /// `fail` may leave anything half done, and the game is to play on.
    fn undoing_a_failure(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let game = self.game;
        self.checkpoint.take(&mut self.instance);
        work(self).or_else(|failure| {
            self.game = game;
            self.checkpoint.restore(&mut self.instance).and(Err(failure))
        })
    }
}

fn read_table(instance: &mut Instance) -> Result<GameTable> {
    let get_game = instance.export("getGame").context("it exports no getGame")?;
    let table = instance.enter(OPEN_LIMIT, |machine| {
        let table: Ptr<GameTable> = call(machine, get_game, ())?;
        let Header { magic, size, .. } = machine.memory().read(table.0)?;
        if magic != abi::GAME_MAGIC {
            return Err(Stop::Failed("getGame returns no table of this arcade (wrong magic number)".into()));
        }
        machine.memory().bytes(table.0, size_of::<GameTable>().min(size as usize)).map(GameTable::read_prefix)
    })?;
    let Header { major, minor, .. } = table.header;
    ensure!(
        major == ABI_MAJOR,
        "it was built for ABI version {major}.{minor}, and this arcade has {ABI_MAJOR}.{ABI_MINOR}; rebuild it"
    );
    // `destroy` is never called, since the whole instance goes.
    instance.enter(OPEN_LIMIT, |machine| {
        table.info.require(machine, "info")?;
        table.create.require(machine, "create")?;
        table.tick.require(machine, "tick")?;
        table.draw.require(machine, "draw").map(|()| table)
    })
}

fn extension<T: Layout>(machine: &mut Machine, table: &GameTable, name: &str) -> stop::Result<T> {
    if table.extension.is_null() {
        return Ok(T::ZERO);
    }
    let name = Str { ptr: machine.lowering(Lifetime::Call).bytes(name.as_bytes())?, len: name.len() as u32 };
    let found = table.extension.call(machine, (name,))?;
    machine.memory().read_sized(found.0)
}

/// Lends the guest `value` to change during `call`, and returns it as it is then.
fn query<T: Layout>(
    machine: &mut Machine,
    value: T,
    call: impl FnOnce(&mut Machine, Out<T>) -> stop::Result<()>,
) -> stop::Result<T> {
    let out = machine.lowering(Lifetime::Call).variable(value)?;
    call(machine, out)?;
    machine.memory().read(out.0)
}

/// # Safety
/// All that `native` points to must be readable.
unsafe fn lend_setup(machine: &mut Machine, native: &abi::Setup) -> stop::Result<Ptr<Setup>> {
    let to = &mut machine.lowering(Lifetime::Call);
    // SAFETY: the caller vouches for the setup.
    let setup = Setup { size: size::<Setup>(), ..unsafe { Setup::lower(native, to)? } };
    to.constant(setup)
}
