//! A guest's whole state between two calls, for a game that has no code to save it.

use crate::arena::Arena;
use crate::instance::Instance;
use crate::machine::PAGE_BYTES;
use crate::program::Build;
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The last byte is the version of the format.
const MAGIC: &[u8] = b"ARCM\x01";
/// A page of WebAssembly is far larger than most changes, so the memory is compared in smaller ones.
const SAVED_PAGE_BYTES: usize = 1024;
const ZEROES: [u8; SAVED_PAGE_BYTES] = [0; SAVED_PAGE_BYTES];

/// All of the state that is not in the memory.
#[derive(Default, Serialize, Deserialize)]
struct Registers {
    pages: u32,
    globals: Vec<u64>,
    arenas: [Arena; 2],
}

impl Registers {
    fn of(instance: &mut Instance) -> Self {
        let (pages, arenas) =
            (instance.memory().len() / PAGE_BYTES, instance.machine().state().arenas.clone());
        Self { pages: pages as u32, globals: instance.globals(), arenas }
    }

    fn restore(&self, instance: &mut Instance) -> Result<()> {
        let fits = instance.machine().resize_memory(self.pages as usize).map_err(|stop| anyhow!("{stop}"))?;
        ensure!(fits, "the state has more memory than the game may have");
        instance.set_globals(&self.globals);
        instance.machine().state().arenas.clone_from(&self.arenas);
        Ok(())
    }
}

/// A full copy, with which a call is undone. It keeps its room from one use to the next.
#[derive(Default)]
pub struct Checkpoint {
    registers: Registers,
    memory: Vec<u8>,
}

impl Checkpoint {
    pub fn take(&mut self, instance: &mut Instance) {
        self.registers = Registers::of(instance);
        instance.memory().clone_into(&mut self.memory);
    }

    pub fn restore(&self, instance: &mut Instance) -> Result<()> {
        self.registers.restore(instance)?;
        instance.machine().memory_mut().copy_from_slice(&self.memory);
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Head {
    build: Build,
    game: u32,
    registers: Registers,
    /// The pages with these numbers follow, and then a hash of everything.
    changed: Vec<u32>,
}

/// The memory as the module starts. A state holds only the pages that differ from it.
pub struct Baseline {
    build: Build,
    memory: Vec<u8>,
}

impl Baseline {
    /// Call this before any of the module's code has run, so that a state depends on nothing but the module.
    pub fn of(instance: &Instance, build: Build) -> Self {
        Self { build, memory: instance.memory().to_vec() }
    }

    /// `game` is the pointer that `create` gave.
    pub fn save(&self, instance: &mut Instance, game: u32) -> Result<Vec<u8>> {
        let registers = Registers::of(instance);
        // What the host has lent is stale by now, and may be large.
        for block in registers.arenas.iter().flat_map(Arena::blocks) {
            instance
                .machine()
                .bytes_mut(block.start, block.size as usize)
                .map_err(|stop| anyhow!("{stop}"))?
                .fill(0);
        }
        let (pages, first) = (instance.memory().as_chunks().0, self.memory.as_chunks().0);
        let has_changed = |index: &usize| pages[*index] != *first.get(*index).unwrap_or(&ZEROES);
        let changed = (0..pages.len()).filter(has_changed).map(|index| index as u32).collect();
        let head = Head { build: self.build, game, registers, changed };
        let mut state = postcard::to_extend(&head, MAGIC.to_vec())?;
        state.reserve_exact(head.changed.len() * SAVED_PAGE_BYTES + size_of::<u64>());
        head.changed.iter().for_each(|index| state.extend_from_slice(&pages[*index as usize]));
        state.extend(xxh3_64(&state).to_le_bytes());
        Ok(state)
    }

    /// Returns the pointer to the game. If it fails, nothing has changed.
    pub fn load(&self, instance: &mut Instance, Snapshot { head, pages }: &Snapshot) -> Result<u32> {
        let size = head.registers.pages as usize * PAGE_BYTES;
        let is_inside = |index: &u32| (*index as usize) < size / SAVED_PAGE_BYTES;
        ensure!(size >= self.memory.len() && head.changed.iter().all(is_inside), DAMAGED);
        head.registers.restore(instance)?;
        let mut machine = instance.machine();
        let (first, grown) = machine.memory_mut().split_at_mut(self.memory.len());
        first.copy_from_slice(&self.memory);
        grown.fill(0);
        let memory = machine.memory_mut().as_chunks_mut().0;
        head.changed.iter().zip(*pages).for_each(|(index, page)| memory[*index as usize] = *page);
        Ok(head.game)
    }
}

const DAMAGED: &str = "the state is damaged";
pub const OTHER_BUILD: &str = "it is of another build of the game, and is kept for that build";

pub fn is_snapshot(state: &[u8]) -> bool {
    state.starts_with(MAGIC)
}

/// Fails if the state is a snapshot, which a game's own save code would take for a damaged state.
pub fn refuse_snapshot(state: &[u8]) -> Result<()> {
    ensure!(!is_snapshot(state) || Snapshot::read(state).is_err(), OTHER_BUILD);
    Ok(())
}

/// A state that has been read, and found whole.
pub struct Snapshot<'a> {
    head: Head,
    pages: &'a [[u8; SAVED_PAGE_BYTES]],
}

impl<'a> Snapshot<'a> {
    pub fn read(state: &'a [u8]) -> Result<Self> {
        let (content, hash) = state.split_last_chunk().context(DAMAGED)?;
        ensure!(xxh3_64(content) == u64::from_le_bytes(*hash), DAMAGED);
        let content = content.strip_prefix(MAGIC).context(DAMAGED)?;
        let (head, pages): (Head, _) = postcard::take_from_bytes(content).ok().context(DAMAGED)?;
        ensure!(pages.len() == head.changed.len() * SAVED_PAGE_BYTES, DAMAGED);
        Ok(Self { head, pages: pages.as_chunks().0 })
    }

    pub fn build(&self) -> Build {
        self.head.build
    }
}
