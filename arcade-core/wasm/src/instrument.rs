//! Rewrites a module so that the host can name the function that faults, and can save and restore all its state.
//!
//! - Each function notes its index in a global, since wasmi has no backtraces.
//! - The memory's size is a global and the host grows it, since an earlier state may need it to shrink.
//! - The memory, the table and the mutable globals are exported, and the table gets room for the host's functions.

use crate::names::FunctionNames;
use anyhow::{Context, Result, bail, ensure};
use wasm_encoder::{CodeSection, Encode, ExportKind, InstructionSink, RawSection, SectionId};
use wasmparser::{FunctionBody, Operator, Payload, RefType, SectionLimited, TypeRef};

pub const MEMORY: &str = "arcade:memory";
pub const TABLE: &str = "arcade:table";
pub const START: &str = "arcade:start";
pub const FUNCTION: &str = "arcade:function";
pub const PAGES: &str = "arcade:pages";
/// The names of the guest's own mutable globals start like this.
pub const GLOBAL: &str = "arcade:global";
/// The table gets this many more entries. The first is for `memory.grow`.
pub const HOST_ENTRIES: u32 = 64;
const MAX_TABLE_ENTRIES: u64 = 1 << 20;

/// What the rewriting needs to know of the whole module.
#[derive(Default)]
struct Survey {
    /// Each type has its number of parameters, and each function of the module's own its type.
    parameters: Vec<u32>,
    function_types: Vec<u32>,
    imported_functions: u32,
    globals: u32,
    mutable_globals: Vec<u32>,
    table_entries: Option<u32>,
    pages: Option<u32>,
    start: Option<u32>,
}

pub fn instrument(module: &[u8], payloads: &[Payload], names: &FunctionNames) -> Result<Vec<u8>> {
    let survey = Survey::of(payloads)?;
    let (table_entries, pages) =
        survey.table_entries.zip(survey.pages).context("it has no memory or no table")?;
    let (mut output, mut code) = (wasm_encoder::Module::new(), CodeSection::new());
    let (mut bodies, mut has_globals) = (0, false);
    for payload in payloads {
        let mut add = |id: SectionId, data: &[u8]| _ = output.section(&RawSection { id: id as u8, data });
        match payload {
            // This is the type of `memory.grow`: (i32) -> i32.
            Payload::TypeSection(types) => {
                add(SectionId::Type, &extended(module, Some(types), 1, &[0x60, 1, 0x7f, 1, 0x7f]))
            }
            Payload::TableSection(_) => {
                let mut table = vec![1, 0x70, 0];
                (table_entries + HOST_ENTRIES).encode(&mut table);
                add(SectionId::Table, &table);
            }
            Payload::GlobalSection(globals) => {
                has_globals = true;
                add(SectionId::Global, &extended(module, Some(globals), 2, &host_globals(pages)));
            }
            Payload::ExportSection(exports) => {
                if !has_globals {
                    add(SectionId::Global, &extended::<()>(module, None, 2, &host_globals(pages)));
                }
                let (count, more) = survey.host_exports();
                add(SectionId::Export, &extended(module, Some(exports), count, &more));
            }
            Payload::CodeSectionStart { count, .. } => bodies = *count,
            Payload::CodeSectionEntry(body) => {
                let (mut start, note) = survey.opening(module, body, code.len(), names)?;
                survey.copy_code(module, body, &note, table_entries, &mut start)?;
                code.raw(&start);
                if code.len() == bodies {
                    output.section(&code);
                }
            }
            // The host calls the start function itself, within a time limit.
            Payload::StartSection { .. } | Payload::CustomSection(_) => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    output.section(&RawSection { id, data: &module[range] });
                }
            }
        }
    }
    Ok(output.finish())
}

impl Survey {
    fn of(payloads: &[Payload]) -> Result<Self> {
        let mut survey = Self::default();
        for payload in payloads {
            match payload {
                Payload::TypeSection(types) => {
                    for ty in types.clone().into_iter_err_on_gc_types() {
                        survey.parameters.push(ty?.params().len() as u32);
                    }
                }
                Payload::FunctionSection(functions) => {
                    survey.function_types = functions.clone().into_iter().collect::<Result<_, _>>()?;
                }
                Payload::ImportSection(imports) => {
                    for import in imports.clone() {
                        let is_function = matches!(import?.ty, TypeRef::Func(_));
                        ensure!(
                            is_function,
                            "it imports a memory, a table or a global, and must have its own"
                        );
                        survey.imported_functions += 1;
                    }
                }
                Payload::TableSection(tables) => {
                    let table = only(tables, "table")?.ty;
                    ensure!(
                        table.element_type == RefType::FUNCREF && table.initial <= MAX_TABLE_ENTRIES,
                        "its table must hold functions, and at most {MAX_TABLE_ENTRIES}"
                    );
                    survey.table_entries = Some(table.initial as u32);
                }
                Payload::MemorySection(memories) => {
                    survey.pages = Some(only(memories, "memory")?.initial as u32)
                }
                Payload::GlobalSection(globals) => {
                    for global in globals.clone() {
                        let ty = global?.ty;
                        ensure!(!(ty.mutable && ty.content_type.is_reference_type()), UNSAVEABLE);
                        survey.mutable_globals.extend(ty.mutable.then_some(survey.globals));
                        survey.globals += 1;
                    }
                }
                Payload::StartSection { func, .. } => survey.start = Some(*func),
                _ => {}
            }
        }
        Ok(survey)
    }

    fn function_global(&self) -> u32 {
        self.globals
    }

    fn pages_global(&self) -> u32 {
        self.globals + 1
    }

    /// Returns how many there are, and their encoding.
    fn host_exports(&self) -> (u32, Vec<u8>) {
        let mut exports = vec![
            (MEMORY.to_owned(), ExportKind::Memory, 0),
            (TABLE.to_owned(), ExportKind::Table, 0),
            (FUNCTION.to_owned(), ExportKind::Global, self.function_global()),
            (PAGES.to_owned(), ExportKind::Global, self.pages_global()),
        ];
        exports.extend(self.start.map(|start| (START.to_owned(), ExportKind::Func, start)));
        let own = self.mutable_globals.iter().enumerate();
        exports.extend(own.map(|(number, index)| (format!("{GLOBAL}{number}"), ExportKind::Global, *index)));
        let mut bytes = Vec::new();
        for (name, kind, index) in &exports {
            name.encode(&mut bytes);
            kind.encode(&mut bytes);
            index.encode(&mut bytes);
        }
        (exports.len() as u32, bytes)
    }

    /// Returns the start of the module's `number`th function up to its own code, and what it does after each call.
    fn opening(
        &self,
        module: &[u8],
        body: &FunctionBody,
        number: u32,
        names: &FunctionNames,
    ) -> Result<(Vec<u8>, Vec<u8>)> {
        let (index, global) = (self.imported_functions + number, self.function_global());
        let (locals, end) = (body.get_locals_reader()?, body.get_operators_reader()?.original_position());
        let (mut start, mut note) = (Vec::new(), Vec::new());
        if !names.is_runtime(index) {
            InstructionSink::new(&mut note).i32_const(index as i32).global_set(global);
            return Ok(([&module[body.range().start..end], &note].concat(), note));
        }
        // It keeps its caller's index in a further local, and notes that in the place of its own.
        let parameters =
            self.function_types.get(number as usize).and_then(|ty| self.parameters.get(*ty as usize));
        let mut local = *parameters.context("a function has no type")?;
        locals.get_count().saturating_add(1).encode(&mut start);
        start.extend(&module[locals.original_position()..end]);
        start.extend([1, 0x7f]);
        for group in locals {
            local = local.saturating_add(group?.0);
        }
        InstructionSink::new(&mut start).global_get(global).local_set(local);
        InstructionSink::new(&mut note).local_get(local).global_set(global);
        Ok((start, note))
    }

    fn copy_code(
        &self,
        module: &[u8],
        body: &FunctionBody,
        note: &[u8],
        grow_entry: u32,
        output: &mut Vec<u8>,
    ) -> Result<()> {
        let mut operators = body.get_operators_reader()?;
        let mut copied = operators.original_position();
        while !operators.eof() {
            let (start, operator) = (operators.original_position(), operators.read()?);
            let end = operators.original_position();
            match operator {
                Operator::Call { .. } | Operator::CallIndirect { .. } => {
                    output.extend(&module[copied..end]);
                    output.extend(note);
                }
                Operator::MemorySize { .. } => {
                    output.extend(&module[copied..start]);
                    InstructionSink::new(output).global_get(self.pages_global());
                }
                Operator::MemoryGrow { .. } => {
                    output.extend(&module[copied..start]);
                    InstructionSink::new(output)
                        .i32_const(grow_entry as i32)
                        .call_indirect(0, self.parameters.len() as u32);
                }
                Operator::TableSet { .. }
                | Operator::TableGrow { .. }
                | Operator::TableFill { .. }
                | Operator::TableCopy { .. }
                | Operator::TableInit { .. }
                | Operator::ElemDrop { .. }
                | Operator::DataDrop { .. } => bail!(UNSAVEABLE),
                _ => continue,
            }
            copied = end;
        }
        output.extend(&module[copied..body.range().end]);
        Ok(())
    }
}

const UNSAVEABLE: &str =
    "it changes a table, a segment or a reference as it runs, which a saved state cannot hold";

fn only<'a, T: wasmparser::FromReader<'a>>(section: &SectionLimited<'a, T>, what: &str) -> Result<T> {
    let first = section.clone().into_iter().next().filter(|_| section.count() == 1);
    Ok(first.with_context(|| format!("it must have exactly one {what}"))??)
}

/// Returns the content of a section with `count` more items, whose encoding is `more`.
fn extended<T>(module: &[u8], section: Option<&SectionLimited<T>>, count: u32, more: &[u8]) -> Vec<u8> {
    let mut data = Vec::new();
    count.saturating_add(section.map_or(0, SectionLimited::count)).encode(&mut data);
    data.extend(section.map_or(&[][..], |section| &module[section.original_position()..section.range().end]));
    data.extend(more);
    data
}

/// These are two mutable `i32`s. No function has the index that the first starts with.
fn host_globals(pages: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    for value in [-1, pages as i32] {
        bytes.extend([0x7f, 1]);
        InstructionSink::new(&mut bytes).i32_const(value).end();
    }
    bytes
}
