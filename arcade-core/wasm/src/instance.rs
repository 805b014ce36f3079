//! An instance of a module, and the bracket around each of the core's calls into it.

use crate::calls::{call, host_function};
use crate::imports;
use crate::instrument::{FUNCTION, GLOBAL, HOST_ENTRIES, MEMORY, PAGES, START, TABLE};
use crate::machine::{Call, Exports, Machine, PAGE_BYTES, State};
use crate::names::FunctionNames;
use crate::sections::File;
use crate::stop::{self, Stop};
use crate::time_limit::TimeLimit;
use anyhow::{Context, Result, anyhow, bail};
use arcade_abi::{MAX_WASM_MEMORY_BYTES, WASM_ALLOCATOR};
use std::time::Duration;
use wasmi::errors::{ErrorKind, InstantiationError};
use wasmi::{AsContextMut, F32, F64, Func, Global, Module, Store, StoreLimitsBuilder, Val};

/// The core's deadlines are longer than these, so that the message is the one that names the function.
pub const CALL_LIMIT: Duration = Duration::from_millis(1500);
pub const OPEN_LIMIT: Duration = Duration::from_secs(5);

pub struct Instance {
    store: Store<State>,
    exports: wasmi::Instance,
    names: FunctionNames,
    /// This holds the index of the function that is running.
    function: Global,
    /// These are the guest's own mutable globals.
    globals: Vec<Global>,
    /// The host's functions go into the table from here on.
    pub first_free_entry: u32,
    fault: Option<String>,
}

impl Instance {
    /// Runs none of the module's code.
    pub fn new(module: &Module, names: FunctionNames, scripts: Vec<File>) -> Result<Self> {
        let state = State {
            exports: None,
            limits: StoreLimitsBuilder::new().memory_size(MAX_WASM_MEMORY_BYTES).build(),
            memory_bytes: 0,
            arenas: Default::default(),
            scripts,
            interrupt: None,
            call: Call::new(TimeLimit::starting_now(OPEN_LIMIT)),
        };
        let mut store = Store::new(module.engine(), state);
        store.limiter(|state| &mut state.limits);
        let machine = &mut Machine(store.as_context_mut());
        let imports =
            module.imports().map(|it| imports::resolve(machine, &it)).collect::<Result<Vec<_>>>()?;
        let exports =
            wasmi::Instance::new(&mut store, module, &imports).map_err(|error| match error.kind() {
                ErrorKind::Instantiation(InstantiationError::FailedToInstantiateMemory(_)) => {
                    anyhow!(
                        "it starts with more than the limit of {} MiB of memory",
                        MAX_WASM_MEMORY_BYTES >> 20
                    )
                }
                _ => anyhow!("it cannot be set up: {error}"),
            })?;
        let added = || {
            let global = |name| exports.get_global(&store, name);
            let (memory, table) = (exports.get_memory(&store, MEMORY)?, exports.get_table(&store, TABLE)?);
            Some((memory, table, global(PAGES)?, global(FUNCTION)?, exports.get_func(&store, "getGame")?))
        };
        let (memory, table, pages, function, _) =
            added().context("it exports no getGame, so it is no game for this arcade")?;
        let allocate = exports
            .get_func(&store, WASM_ALLOCATOR)
            .with_context(|| format!("it exports no {WASM_ALLOCATOR}"))?;
        let globals =
            (0..).map_while(|number| exports.get_global(&store, &format!("{GLOBAL}{number}"))).collect();
        store.data_mut().memory_bytes = memory.data_size(&store);
        store.data_mut().exports = Some(Exports { memory, table, pages, allocate });
        let grow_entry = table.size(&store) as u32 - HOST_ENTRIES;
        let machine = &mut Machine(store.as_context_mut());
        let grow = host_function(machine, grow_memory);
        machine.set_function(grow_entry, grow);
        Ok(Self { store, exports, names, function, globals, first_free_entry: grow_entry + 1, fault: None })
    }

    /// Runs the module's start function and its constructors.
    pub fn initialize(&mut self) -> Result<()> {
        let functions = [START, "_initialize"].map(|name| self.export(name));
        self.enter(OPEN_LIMIT, |machine| {
            functions.into_iter().flatten().try_for_each(|it| call(machine, it, ()))
        })
    }

    pub fn export(&self, name: &str) -> Option<Func> {
        self.exports.get_func(&self.store, name)
    }

    pub fn machine(&mut self) -> Machine<'_> {
        Machine(self.store.as_context_mut())
    }

    /// Does what one of the core's calls needs of the guest. After a fault, it fails in the same way for good.
    pub fn enter<T>(
        &mut self,
        limit: Duration,
        work: impl FnOnce(&mut Machine) -> stop::Result<T>,
    ) -> Result<T> {
        if let Some(fault) = &self.fault {
            bail!(fault.clone());
        }
        let (globals, state) = (self.globals(), self.store.data_mut());
        state.call = Call::new(TimeLimit::starting_now(limit));
        state.arenas.iter_mut().for_each(|arena| arena.reset());
        self.function.set(&mut self.store, Val::I32(-1))?;
        let outcome = work(&mut self.machine());
        (self.store.data_mut().call.host, self.store.data_mut().call.canvas) = (None, None);
        outcome.map_err(|stop| match stop {
            Stop::Failed(message) => {
                // After `fail`, the stack pointer is still that of the function which called it.
                self.set_globals(&globals);
                anyhow!(message)
            }
            fault => {
                let function = self.function.get(&self.store).i32().and_then(|it| u32::try_from(it).ok());
                let place = function.map(|index| format!("in {}, ", self.names.describe(index)));
                let words = self.store.data().call.last_words.lines().next_back();
                let words = words.map(|line| format!(", after printing \"{line}\""));
                let message = format!("{}{fault}{}", place.unwrap_or_default(), words.unwrap_or_default());
                anyhow!(self.fault.insert(message).clone())
            }
        })
    }

    pub fn globals(&self) -> Vec<u64> {
        let bits = |global: &Global| match global.get(&self.store) {
            Val::I32(number) => number as u64,
            Val::I64(number) => number as u64,
            Val::F32(number) => number.to_bits().into(),
            Val::F64(number) => number.to_bits(),
            _ => 0,
        };
        self.globals.iter().map(bits).collect()
    }

    pub fn set_globals(&mut self, values: &[u64]) {
        for (global, bits) in self.globals.iter().zip(values) {
            let value = match global.get(&self.store) {
                Val::I32(_) => Val::I32(*bits as i32),
                Val::I64(_) => Val::I64(*bits as i64),
                Val::F32(_) => Val::F32(F32::from_bits(*bits as u32)),
                Val::F64(_) => Val::F64(F64::from_bits(*bits)),
                other => other,
            };
            global.set(&mut self.store, value).expect("it is mutable, and keeps its type");
        }
    }

    /// Returns the guest's memory, for as long as it cannot run.
    pub fn memory(&self) -> &[u8] {
        let state = self.store.data();
        state.exports.map_or(&[], |exports| &exports.memory.data(&self.store)[..state.memory_bytes])
    }
}

fn grow_memory(machine: &mut Machine, (more,): (u32,)) -> stop::Result<i32> {
    let pages = machine.state().memory_bytes / PAGE_BYTES;
    Ok(if machine.resize_memory(pages + more as usize)? { pages as i32 } else { -1 })
}
