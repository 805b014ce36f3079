//! Stands in for WASI, which a C library imports whether or not the game needs it. It leads nowhere but to the log.

use crate::calls::host_function;
use crate::layout::Out;
use crate::machine::Machine;
use crate::stop::{Result, fault};
use std::io::Write;
use wasmi::{Func, FuncType, Val, ValType};

pub const MODULE: &str = "wasi_snapshot_preview1";
const BAD_DESCRIPTOR: i32 = 8;
const NOT_SUPPORTED: i32 = 52;
/// A longer write is a short one, after which the C library writes the rest.
const MAX_WRITE_BYTES: usize = 64 << 10;
const MAX_QUOTED_BYTES: usize = 300;
const MAX_WRITE_PARTS: u32 = 64;

/// Returns `None` for what cannot be one of WASI's functions.
pub fn function(machine: &mut Machine, name: &str, ty: &FuncType) -> Option<Func> {
    Some(match name {
        "fd_write" => host_function(machine, write),
        // A C library holds back what it prints unless that goes to a character device.
        "fd_fdstat_get" => {
            host_function(machine, |machine, (descriptor, out): (u32, Out<()>)| match descriptor {
                1 | 2 => machine.write(out.0, &[2_u64, 0, 0]).map(|()| 0),
                _ => Ok(BAD_DESCRIPTOR),
            })
        }
        "args_sizes_get" | "environ_sizes_get" => {
            host_function(machine, |machine, (count, bytes): (Out<u32>, Out<u32>)| {
                [count, bytes].iter().try_for_each(|out| machine.write(out.0, &0_u32)).map(|()| 0)
            })
        }
        "args_get" | "environ_get" => host_function(machine, |_, _: (u32, u32)| Ok(0)),
        // A game must play the same way each time, so time stands still and chance is always the same.
        "clock_time_get" => host_function(machine, |machine, (_, _, out): (u32, u64, Out<u64>)| {
            machine.write(out.0, &0_u64).map(|()| 0)
        }),
        "random_get" => host_function(machine, |machine, (start, len): (u32, u32)| {
            machine.bytes_mut(start, len as usize)?.fill(0);
            Ok(0)
        }),
        "proc_exit" => host_function::<_, ()>(machine, |_, (status,): (i32,)| {
            Err(fault!("it exited with status {status}"))
        }),
        _ if ty.results() == [ValType::I32] => {
            let error = if name.starts_with("fd_") { BAD_DESCRIPTOR } else { NOT_SUPPORTED };
            Func::new(&mut machine.0, ty.clone(), move |_, _, results| {
                results.fill(Val::I32(error));
                Ok(())
            })
        }
        _ => return None,
    })
}

fn write(
    machine: &mut Machine,
    (descriptor, parts, count, written): (u32, u32, u32, Out<u32>),
) -> Result<i32> {
    if !(1..=2).contains(&descriptor) {
        return Ok(BAD_DESCRIPTOR);
    }
    let (memory, mut text) = (machine.memory(), Vec::new());
    for index in 0..count.min(MAX_WRITE_PARTS) {
        let [start, len]: [u32; 2] = memory.read(parts.saturating_add(8 * index))?;
        text.extend(memory.bytes(start, (len as usize).min(MAX_WRITE_BYTES - text.len()))?);
    }
    // Under `--in-process` this is the user's terminal, which must not obey a game's text.
    let is_shown = |letter: char| !letter.is_control() || letter == '\n' || letter == '\t';
    let shown = String::from_utf8_lossy(&text).replace(|letter| !is_shown(letter), "\u{fffd}");
    // Nobody may be listening, which is no fault of the game's.
    let _ = std::io::stderr().write_all(shown.as_bytes());
    if descriptor == 2 {
        let words = &mut machine.state().call.last_words;
        words.push_str(&shown);
        words.drain(..words.floor_char_boundary(words.len().saturating_sub(MAX_QUOTED_BYTES)));
    }
    machine.write(written.0, &(text.len() as u32)).map(|()| 0)
}
