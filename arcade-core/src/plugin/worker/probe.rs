//! Tells the core what files are.

use crate::plugin::channel::Channel;
use crate::plugin::portable::is_portable;
use crate::plugin::protocol::ProbeResult;
use crate::plugin::{native, wasm};
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;

/// Describes `library`, and then each further path that the core sends.
pub fn serve(library: &Path, channel: &mut Channel) -> Result<()> {
    channel.send(&describe(library))?;
    loop {
        let path: OsString = channel.receive()?;
        channel.send(&describe(path.as_ref()))?;
    }
}

pub fn describe(path: &Path) -> ProbeResult {
    if is_portable(path) { wasm::inspect::describe(path) } else { native::describe(path) }
}
