//! All that a game in WebAssembly can send: its module, the arguments of its calls, and its answers.

use super::painting::paint;
use super::seeds::game_files;
use crate::assets::{Assets, Source};
use crate::plugin::{GameDriver, Host, RunSetup, WasmGame};
use arcade_api::abi::{ABI_MAJOR, GAME_MAGIC, WASM_ALLOCATOR};
use arcade_wasm::{Guest, Program};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, ExportKind, ExportSection, Function,
    FunctionSection, MemArg, MemorySection, MemoryType, Module, RefType, TableSection, TableType,
    TypeSection, ValType,
};

/// Each has its number of `i32` parameters, and its result. They cover all the contract's functions.
const TYPES: [(usize, Option<ValType>); 9] = [
    (0, Some(ValType::I32)),
    (1, Some(ValType::I32)),
    (2, None),
    (3, None),
    (4, None),
    (5, None),
    (2, Some(ValType::I32)),
    (6, Some(ValType::I32)),
    (3, Some(ValType::I64)),
];
/// The functions are `getGame`, the allocator, `create`, `tick`, `draw`, `extension`, and one that answers.
const FUNCTION_TYPES: [u32; 7] = [0, 1, 4, 5, 3, 1, 3];
/// The host's functions follow the guest's in the table, and there are fewer than this.
const ENTRIES: u8 = 40;
const CALLS: usize = 4;
/// A call is its entry, its type, and six arguments of two bytes.
const CALL_BYTES: usize = 14;
const TABLE_AT: i32 = 60_000;

/// Loads a module, and takes it through a short run.
pub fn module(bytes: &[u8]) {
    let Ok(mut guest) = Program::new(bytes).and_then(Guest::new) else { return };
    let _ = guest.info(|_| ());
    let Ok(game) = WasmGame::new(guest) else { return };
    let (mut game, assets) = (
        GameDriver::new(Box::new(game)),
        Assets::new(Source { embedded: game_files(), ..Source::default() }),
    );
    let mut ask = |request| assets.serve(request);
    let (host, mut setup) = (&mut Host::new(&mut ask), RunSetup::default());
    setup.run_inputs.profile = Some(Default::default());
    let _ = game.create(&setup, host);
    let _ = game.tick(&Default::default(), &[], &Default::default(), host);
    if let Ok(scene) = game.draw(0, Vec::new(), host) {
        paint(&scene, 0);
    }
    let _ = game.memory();
    if let Ok(Some(state)) = game.save().map(|state| state.map(<[u8]>::to_vec)) {
        let _ = game.load(&state, 0, Default::default());
    }
}

/// The first byte says when the guest calls the host. Those calls follow, and the rest is the start of its memory.
pub fn calls(bytes: &[u8]) {
    module(&guest(bytes).unwrap_or_default());
}

fn guest(bytes: &[u8]) -> Option<Vec<u8>> {
    let (moment, rest) = bytes.split_first()?;
    let (calls, memory) = rest.split_at_checked(CALLS * CALL_BYTES)?;
    let (mut types, mut functions, mut code) =
        (TypeSection::new(), FunctionSection::new(), CodeSection::new());
    TYPES.iter().for_each(|(count, result)| types.ty().function(vec![ValType::I32; *count], *result));
    for (index, ty) in FUNCTION_TYPES.into_iter().enumerate() {
        let mut function = Function::new([]);
        let mut sink = function.instructions();
        match index {
            0 => _ = sink.i32_const(TABLE_AT),
            1 => _ = sink.i32_const(1).memory_grow(0).i32_const(16).i32_shl(),
            2..=4 if usize::from(moment % 4) == index - 2 => {
                calls.chunks(CALL_BYTES).for_each(|it| call(it, &mut sink))
            }
            // With the high bit it has every extension, and each answer is a copy of its memory.
            5 if *moment > 127 => {
                // The files extension is told by the first letter after "arcade.", and has an entry of another type.
                let (word, letter) = (
                    MemArg { offset: 0, align: 2, memory_index: 0 },
                    MemArg { offset: 7, align: 0, memory_index: 0 },
                );
                sink.i32_const(0).i32_const(TABLE_AT + 36).local_get(0).i32_load(word).i32_load8_u(letter);
                sink.i32_const(b'f'.into()).i32_eq().select();
            }
            5 => _ = sink.i32_const(0),
            6 => _ = sink.local_get(2).i32_const(16).i32_const(24).memory_copy(0, 0),
            _ => {}
        }
        sink.end();
        functions.function(ty);
        code.function(&function);
    }
    // The game's table is followed by an extension's.
    let table = [GAME_MAGIC, ABI_MAJOR.into(), 36, 1, 3, 4, 5, 0, 6, 12, 7, 7].map(u32::to_le_bytes);
    let (mut tables, mut memories, mut exports) =
        (TableSection::new(), MemorySection::new(), ExportSection::new());
    let (mut elements, mut data, mut module) = (ElementSection::new(), DataSection::new(), Module::new());
    tables.table(TableType {
        element_type: RefType::FUNCREF,
        table64: false,
        minimum: 8,
        maximum: None,
        shared: false,
    });
    memories.memory(MemoryType {
        minimum: 1,
        maximum: Some(64),
        memory64: false,
        shared: false,
        page_size_log2: None,
    });
    exports.export("getGame", ExportKind::Func, 0).export(WASM_ALLOCATOR, ExportKind::Func, 1);
    elements.active(None, &ConstExpr::i32_const(1), Elements::Functions(Vec::from_iter(0..7).into()));
    data.active(0, &ConstExpr::i32_const(0), memory.iter().copied());
    data.active(0, &ConstExpr::i32_const(TABLE_AT), table.concat());
    module.section(&types).section(&functions).section(&tables).section(&memories);
    module.section(&exports).section(&elements).section(&code).section(&data);
    Some(module.finish())
}

fn call(bytes: &[u8], sink: &mut wasm_encoder::InstructionSink) {
    let ty = usize::from(bytes[1]) % TYPES.len();
    // A negative argument is a wild pointer or length.
    for argument in &bytes[2..].as_chunks().0[..TYPES[ty].0] {
        sink.i32_const(i16::from_le_bytes(*argument).into());
    }
    sink.i32_const((bytes[0] % ENTRIES).into()).call_indirect(0, ty as u32);
    if TYPES[ty].1.is_some() {
        sink.drop();
    }
}

/// A small number passes for a pointer, a length, a stride and a size alike, so a memory full of one is sound.
pub fn call_seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (moment, word) in [(1, 8_u32), (1, 64), (2, 8), (2, 100), (131, 16)] {
        for (entry, ty) in (8..ENTRIES).flat_map(|entry| (2..TYPES.len() as u8).map(move |ty| (entry, ty))) {
            let call = [&[entry, ty][..], &[32, 0].repeat(6)].concat();
            seeds.push([vec![moment], call.repeat(CALLS), word.to_le_bytes().repeat(64)].concat());
        }
    }
    seeds
}

pub fn module_seeds() -> Vec<Vec<u8>> {
    call_seeds().iter().step_by(97).filter_map(|seed| guest(seed)).collect()
}
