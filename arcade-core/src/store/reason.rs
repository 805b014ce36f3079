//! Why one version of a game's memory or profile has taken another's place.

use serde::{Deserialize, Serialize};

/// Each reason has room of its own among those that are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Play,
    NewRun,
    Size,
    Load,
    Rewind,
    Conflict,
    Import,
    Restore,
    /// An older format kept a memory for each copy of a file.
    Copy,
    /// The game has replaced a value of its profile that it could not read.
    Unreadable,
}

/// Each reason has its name in the database, and what it says of the version that was replaced.
const REASONS: [(Reason, &str, &str); 10] = [
    (Reason::Play, "play", "earlier"),
    (Reason::NewRun, "run", "from an earlier run"),
    (Reason::Size, "size", "before its size changed"),
    (Reason::Load, "load", "before a load"),
    (Reason::Rewind, "rewind", "before a rewind"),
    (Reason::Conflict, "conflict", "from another arcade"),
    (Reason::Import, "import", "before an import"),
    (Reason::Restore, "restore", "before a restore"),
    (Reason::Copy, "copy", "of a copy of the file"),
    (Reason::Unreadable, "unreadable", "from another version"),
];

impl Reason {
    pub fn name(self) -> &'static str {
        REASONS[self as usize].1
    }

    pub fn description(self) -> &'static str {
        REASONS[self as usize].2
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        REASONS.iter().find(|(_, known, _)| *known == name).map(|(reason, ..)| *reason)
    }
}
