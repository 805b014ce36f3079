//! A run between two ticks: its whole state, or a checksum of it.

use super::loops::Loops;
use crate::store::Profile;
use crate::store::format::{SnapshotAppendix, StoredSnapshot};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub tick: u64,
    pub score: i64,
    pub state: Arc<ByteBuf>,
    pub(super) loops: Loops,
    pub(super) profile: Profile,
}

impl Snapshot {
    pub(super) fn to_stored(&self) -> StoredSnapshot {
        StoredSnapshot {
            tick: self.tick,
            score: self.score,
            state: self.state.clone(),
            loops: self.loops.to_stored(),
        }
    }

    pub(super) fn appendix(&self) -> SnapshotAppendix {
        SnapshotAppendix { profile: self.profile.clone(), pans: self.loops.pans() }
    }

    pub(super) fn from_stored(
        StoredSnapshot { tick, score, state, loops }: StoredSnapshot,
        SnapshotAppendix { profile, pans }: SnapshotAppendix,
    ) -> Self {
        Self { tick, score, state, loops: Loops::from_stored(loops, pans), profile }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(pub u64);

impl Checksum {
    /// A match sends this for a tick whose checksum was not worth its cost.
    pub const NOT_TAKEN: Self = Self(0);
}

impl std::fmt::Display for Checksum {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}
