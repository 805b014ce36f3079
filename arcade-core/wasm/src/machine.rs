//! A guest while it runs: its memory, its table, and calls into it within a time limit.

use crate::arena::{Arena, Block};
use crate::layout::Layout;
use crate::sections::File;
use crate::stop::{Result, fault};
use crate::time_limit::{TimeLimit, Verdict};
use arcade_abi::{self as abi, MAX_WASM_MEMORY_BYTES, WASM_ALLOCATOR};
use std::collections::HashMap;
use std::ops::Range;
use wasmi::{Func, Global, Memory, Nullable, Ref, ResumableCall, StoreContextMut, StoreLimits, Table, Val};

pub const PAGE_BYTES: usize = 65_536;
/// The guest runs at most this many instructions between two looks at the clock. wasmi charges each turn of a loop
/// for all of its body, so an interpreter gets far fewer.
const FUEL: u64 = 10_000_000;
/// Each call back into the guest takes some of the host's own stack. Lua nests up to 200.
const MAX_NESTED_CALLS: u32 = 250;

/// The host's data for one guest.
pub struct State {
    /// This is `None` only until the module has been instantiated.
    pub exports: Option<Exports>,
    pub limits: StoreLimits,
    /// The guest's memory is this large. The real one may be larger, after an earlier state has been put back.
    pub memory_bytes: usize,
    pub arenas: [Arena; 2],
    pub scripts: Vec<File>,
    /// This is the interpreter's `interrupt`.
    pub interrupt: Option<Func>,
    pub call: Call,
}

#[derive(Clone, Copy)]
pub struct Exports {
    pub memory: Memory,
    pub table: Table,
    pub pages: Global,
    pub allocate: Func,
}

/// What lasts for one of the core's calls.
pub struct Call {
    pub time: TimeLimit,
    pub depth: u32,
    /// The guest has handed over this many bytes.
    pub handed_bytes: usize,
    /// This is the end of what the guest has written to stderr, where a failed `assert` says why.
    pub last_words: String,
    /// The core's tables are valid until the call ends.
    pub host: Option<abi::Host>,
    pub canvas: Option<abi::Canvas>,
    /// Each of the host's extensions has the address of its table in the guest.
    pub extensions: Vec<(&'static str, u32)>,
    /// The address of a map's layers in the core leads to the map as the guest has been given it.
    pub maps: HashMap<usize, Vec<u8>>,
}

impl Call {
    pub fn new(time: TimeLimit) -> Self {
        let (last_words, extensions, maps) = Default::default();
        Self { time, depth: 0, handed_bytes: 0, last_words, host: None, canvas: None, extensions, maps }
    }
}

/// This says for how long the guest may use what the host lends it.
#[derive(Clone, Copy)]
pub enum Lifetime {
    /// It lasts until the guest returns to the core.
    Call,
    /// It lasts until the guest's next question.
    Reply,
}

pub struct Machine<'a>(pub StoreContextMut<'a, State>);

impl Machine<'_> {
    #[inline]
    pub fn state(&mut self) -> &mut State {
        self.0.data_mut()
    }

    #[inline]
    fn exports(&self) -> &Exports {
        self.0.data().exports.as_ref().expect("no code runs before the exports are known")
    }

    #[inline]
    pub fn memory(&self) -> GuestMemory<'_> {
        GuestMemory(&self.exports().memory.data(&self.0)[..self.0.data().memory_bytes])
    }

    pub fn memory_mut(&mut self) -> &mut [u8] {
        let (memory, size) = (self.exports().memory, self.0.data().memory_bytes);
        &mut memory.data_mut(&mut self.0)[..size]
    }

    pub fn bytes_mut(&mut self, start: u32, len: usize) -> Result<&mut [u8]> {
        let range = self.memory().range(start, len)?;
        Ok(&mut self.memory_mut()[range])
    }

    pub fn write<T: Layout>(&mut self, at: u32, value: &T) -> Result<()> {
        self.bytes_mut(at, size_of::<T>()).map(|bytes| value.write(bytes))
    }

    /// Writes a struct over one whose first field says how large the guest knows it to be.
    pub fn write_sized<T: Layout>(&mut self, at: u32, value: &T) -> Result<()> {
        let size: u32 = self.memory().read(at)?;
        value.write_prefix(self.bytes_mut(at, size_of::<T>().min(size as usize))?);
        self.write(at, &size)
    }

    /// Makes the memory larger, with zeroes, or smaller. Returns false if the module's own maximum forbids that.
    pub fn resize_memory(&mut self, pages: usize) -> Result<bool> {
        let (Exports { memory, pages: global, .. }, old) = (*self.exports(), self.0.data().memory_bytes);
        if pages > MAX_WASM_MEMORY_BYTES / PAGE_BYTES {
            return Err(fault!(
                "it wants more than the limit of {} MiB of memory",
                MAX_WASM_MEMORY_BYTES >> 20
            ));
        }
        let (new, real) = (pages * PAGE_BYTES, memory.data_size(&self.0));
        if new > real && memory.grow(&mut self.0, ((new - real) / PAGE_BYTES) as u64).is_err() {
            return Ok(false);
        }
        memory.data_mut(&mut self.0)[old.min(new)..new.min(real)].fill(0);
        self.state().memory_bytes = new;
        global.set(&mut self.0, Val::I32(pages as i32)).map_err(|error| fault!("{error}"))?;
        Ok(true)
    }

    /// Returns the address of `size` bytes for the host to fill. The guest's memory may move.
    pub fn reserve(&mut self, size: usize, lifetime: Lifetime) -> Result<u32> {
        let no_room = || fault!("its `{WASM_ALLOCATOR}` has no room for {size} bytes");
        let (size, arena) = (u32::try_from(size).map_err(|_| no_room())?, lifetime as usize);
        if let Some(start) = self.state().arenas[arena].take(size) {
            return Ok(start);
        }
        let (block_size, mut start) = (self.state().arenas[arena].block_size_for(size), [Val::I32(0)]);
        self.call(self.exports().allocate, &[Val::I32(block_size as i32)], &mut start)?;
        let start = start[0].i32().filter(|start| *start != 0).ok_or_else(no_room)? as u32;
        self.memory().range(start, block_size as usize)?;
        self.state().arenas[arena].add(Block { start, size: block_size });
        self.state().arenas[arena].take(size).ok_or_else(no_room)
    }

    /// Returns the function that a guest's function pointer stands for.
    pub fn function(&self, pointer: u32) -> Result<Func> {
        match self.exports().table.get(&self.0, pointer.into()) {
            Some(Ref::Func(Nullable::Val(function))) => Ok(function),
            _ => Err(fault!("it gave the function pointer {pointer}, which leads to no function")),
        }
    }

    pub fn set_function(&mut self, pointer: u32, function: Func) {
        let table = self.exports().table;
        table
            .set(&mut self.0, pointer.into(), Ref::Func(function.into()))
            .expect("the table has been extended");
    }

    pub fn call(&mut self, function: Func, arguments: &[Val], results: &mut [Val]) -> Result<()> {
        if self.state().call.depth >= MAX_NESTED_CALLS {
            return Err(fault!("its calls through the arcade are nested too deeply"));
        }
        self.state().call.depth += 1;
        let called = self.run(function, arguments, results);
        self.state().call.depth -= 1;
        called
    }

    fn run(&mut self, function: Func, arguments: &[Val], results: &mut [Val]) -> Result<()> {
        let mut call = function.call_resumable(&mut self.0, arguments, results);
        loop {
            match call {
                Ok(ResumableCall::Finished) => return Ok(()),
                Ok(ResumableCall::HostTrap(trap)) => return Err(trap.into_host_error().into()),
                Ok(ResumableCall::OutOfFuel(paused)) => {
                    self.0.set_fuel(FUEL)?;
                    self.check_time()?;
                    self.0.set_fuel(FUEL.saturating_add(paused.required_fuel()))?;
                    call = paused.resume(&mut self.0, results);
                }
                Err(error) if matches!(error.kind(), wasmi::errors::ErrorKind::Func(_)) => {
                    return Err(fault!(
                        "it gave a function with other parameters than the contract has there"
                    ));
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    pub fn check_time(&mut self) -> Result<()> {
        match (self.state().call.time.check(), self.state().interrupt) {
            (Verdict::GoOn, _) => Ok(()),
            (Verdict::Interrupt, Some(interrupt)) => self.call(interrupt, &[], &mut []),
            _ => {
                let limit = self.state().call.time.limit.as_secs_f32();
                Err(fault!("it ran for more than {limit} s, and may be in an endless loop"))
            }
        }
    }
}

/// Every pointer and length that a guest gives is checked here.
#[derive(Clone, Copy)]
pub struct GuestMemory<'a>(pub &'a [u8]);

impl<'a> GuestMemory<'a> {
    /// As in C, a pointer to no bytes may be anything.
    #[inline]
    fn range(self, start: u32, len: usize) -> Result<Range<usize>> {
        match (start as usize).checked_add(len) {
            _ if len == 0 => Ok(0..0),
            Some(end) if start != 0 && end <= self.0.len() => Ok(start as usize..end),
            _ if start == 0 => Err(fault!("it gave a null pointer with a length of {len}")),
            _ => Err(fault!(
                "it gave the pointer {start:#x} with a length of {len}, which leads outside its memory"
            )),
        }
    }

    #[inline]
    pub fn bytes(self, start: u32, len: usize) -> Result<&'a [u8]> {
        self.range(start, len).map(|range| &self.0[range])
    }

    #[inline]
    pub fn read<T: Layout>(self, at: u32) -> Result<T> {
        self.bytes(at, size_of::<T>()).map(T::read)
    }

    /// Reads a struct whose first field is its size. Null gives all defaults.
    #[inline]
    pub fn read_sized<T: Layout>(self, at: u32) -> Result<T> {
        if at == 0 {
            return Ok(T::ZERO);
        }
        self.bytes(at, size_of::<T>().min(self.read::<u32>(at)? as usize)).map(T::read_prefix)
    }
}
