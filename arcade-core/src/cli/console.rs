//! Writing to the standard output.

use anyhow::Result;
use std::io::{ErrorKind, Write};

pub fn write_out(output: &str) -> Result<()> {
    match std::io::stdout().write_all(output.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
