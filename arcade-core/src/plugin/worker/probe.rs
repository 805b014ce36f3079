//! Tells the core what files are.

use crate::plugin::channel::Channel;
use crate::plugin::native::describe;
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
