//! A module that has been read and checked, and is ready to be instantiated.

use crate::instrument::instrument;
use crate::names::FunctionNames;
use crate::sections::{File, read_files};
use anyhow::{Context, Result, anyhow, ensure};
use arcade_abi::{WASM_FILES_SECTION, WASM_SCRIPTS_SECTION};
use serde::{Deserialize, Serialize};
use wasmi::{Config, CustomFuelCosts, Engine, Module};
use wasmparser::{KnownCustom, Parser, Payload};
use xxhash_rust::xxh3::Xxh3;

pub const MAX_MODULE_BYTES: usize = 256 << 20;
const MAX_CALL_DEPTH: usize = 20_000;
const MAX_STACK_BYTES: usize = 2 << 20;

/// Tells one build of a game from another. Its resources are no part of that.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub code: u64,
    pub scripts: u64,
}

pub struct Program {
    pub(crate) module: Module,
    pub(crate) names: FunctionNames,
    pub(crate) files: Vec<File>,
    pub(crate) scripts: Vec<File>,
    pub(crate) build: Build,
}

impl Program {
    /// Runs none of its code.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        ensure!(Parser::is_core_wasm(bytes), "it is no WebAssembly module");
        let engine = engine();
        Self::read(bytes, &engine).map_err(|error| match Module::validate(&engine, bytes) {
            // An offset in the rewritten module would mean nothing to the author.
            Err(invalid) if invalid.to_string().contains("end-of-file") => anyhow!("it is cut short"),
            Err(invalid) => {
                anyhow!("it is damaged, or uses more of WebAssembly than the arcade has: {invalid}")
            }
            Ok(()) => error,
        })
    }

    fn read(bytes: &[u8], engine: &Engine) -> Result<Self> {
        let payloads: Vec<Payload> = Parser::new(0).parse_all(bytes).collect::<Result<_, _>>()?;
        let (mut names, mut files, mut scripts) = (FunctionNames::default(), Vec::new(), Vec::new());
        let (mut code_hash, mut scripts_hash) = (Xxh3::new(), Xxh3::new());
        for payload in &payloads {
            let Payload::CustomSection(section) = payload else {
                payload.as_section().into_iter().for_each(|(_, range)| {
                    code_hash.update(bytes.get(range).unwrap_or_default());
                });
                continue;
            };
            let read =
                || read_files(section.data()).with_context(|| format!("its section {}", section.name()));
            match (section.name(), section.as_known()) {
                (WASM_FILES_SECTION, _) => files.extend(read()?),
                (WASM_SCRIPTS_SECTION, _) => {
                    scripts_hash.update(section.data());
                    scripts.extend(read()?);
                }
                (_, KnownCustom::Name(section)) => names = FunctionNames::read(section),
                _ => {}
            }
        }
        let module = Module::new(engine, instrument(bytes, &payloads, &names)?)?;
        let build = Build { code: code_hash.digest(), scripts: scripts_hash.digest() };
        Ok(Self { module, names, files, scripts, build })
    }
}

fn engine() -> Engine {
    // Running out of fuel in the middle of translating a function could not be resumed.
    let costs = CustomFuelCosts {
        bytes_copied_per_fuel: 64,
        fuel_per_bytes_translated: 0,
        fuel_per_bytes_validated: 0,
    };
    let mut config = Config::default();
    config.consume_fuel(true).fuel_cost(costs).wasm_multi_memory(false);
    // Each `try` takes a stack of its own.
    config
        .set_max_recursion_depth(MAX_CALL_DEPTH)
        .set_max_stack_height(MAX_STACK_BYTES)
        .set_max_cached_stacks(8);
    Engine::new(&config)
}
