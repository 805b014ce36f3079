//! What a confined worker may open, and what it has been denied. The core decides the first, and sends it as the
//! worker's first message.

use serde::{Deserialize, Serialize};
use std::ffi::OsString;

/// All that a confined worker may open, beside the system's libraries. A folder stands for all that is below it.
///
/// The paths are no `PathBuf`s, since serde refuses one that is not UTF-8.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Confinement {
    /// It may read these, and the libraries that they link.
    pub libraries: Vec<OsString>,
    pub readable: Vec<OsString>,
    pub writable: Vec<OsString>,
    /// If this is set, the core must call `Denials::watch`, and then learns of each denied call.
    pub reports_denials: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux confines"))]
pub enum DenialKind {
    Read,
    Write,
    Terminal,
    Socket,
    Process,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Denial {
    pub kind: DenialKind,
    /// The call's name, with the path if it has one.
    pub call: String,
}
