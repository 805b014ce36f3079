//! The functions that a module may import.

use crate::calls::{host_function, read_message};
use crate::layout::Entry;
use crate::machine::Machine;
use crate::stop::{Result, Stop, fault};
use crate::wasi;
use anyhow::{Context, ensure};
use arcade_abi::WASM_IMPORTS;
use wasmi::{Extern, Func, FuncType, ImportType};

pub fn resolve(machine: &mut Machine, import: &ImportType) -> anyhow::Result<Extern> {
    let (module, name) = (import.module(), import.name());
    let wanted = import.ty().func().context("it imports something that is no function")?;
    let function = match module {
        WASM_IMPORTS => Some(own_function(machine, name, wanted)),
        wasi::MODULE => wasi::function(machine, name, wanted),
        _ => None,
    };
    let function = function.with_context(|| {
        format!(
            "it imports `{name}` from `{module}`, and a game can import only from {WASM_IMPORTS} and WASI"
        )
    })?;
    ensure!(function.ty(&machine.0) == *wanted, "it imports `{name}` with other parameters than that has");
    Ok(function.into())
}

fn own_function(machine: &mut Machine, name: &str, wanted: &FuncType) -> Func {
    match name {
        "fail" => host_function::<_, ()>(machine, |machine, (start, len)| {
            Err(Stop::Failed(read_message(machine, start, len)?))
        }),
        "try" => host_function(machine, attempt),
        "throw" => host_function::<(), ()>(machine, |_, ()| Err(Stop::Thrown)),
        "script" => host_function(machine, read_script),
        // A module for a later arcade runs here for as long as it does without what is new.
        _ => {
            let stop = fault!("it called `{name}`, which only a later arcade has");
            Func::new(&mut machine.0, wanted.clone(), move |_, _, _| Err(stop.clone().into()))
        }
    }
}

fn attempt(machine: &mut Machine, (body, first, second): (Entry<(u32, u32), ()>, u32, u32)) -> Result<i32> {
    match body.call(machine, (first, second)) {
        Err(Stop::Thrown) => Ok(1),
        called => called.map(|()| 0),
    }
}

fn read_script(machine: &mut Machine, (name, len, out, room): (u32, u32, u32, u32)) -> Result<i32> {
    let name = machine.memory().bytes(name, len as usize)?;
    let Some(script) = machine.0.data().scripts.iter().find(|script| script.path.as_bytes() == name) else {
        return Ok(-1);
    };
    let (size, start) = (script.data.len(), script.data[..script.data.len().min(room as usize)].to_vec());
    machine.bytes_mut(out, start.len())?.copy_from_slice(&start);
    Ok(size as i32)
}
