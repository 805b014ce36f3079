//! Asks an adapter whether it can run a library.

use crate::plugin::channel::Channel;
use crate::plugin::native::offer;
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;

/// The core sends the library's path. An adapter that does not load gives no answer.
pub fn serve(adapter: &Path, channel: &mut Channel) -> Result<()> {
    let library: OsString = channel.receive()?;
    channel.send(&offer(adapter, library.as_ref())?)
}
