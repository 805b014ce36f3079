//! What follows a replay or a save in its file. A file may end without it, and then it is all defaults.

use super::lists;
use crate::store::Profile;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Appendix {
    pub has_no_score: bool,
    /// The game was created with this profile.
    pub first_profile: Option<Profile>,
    /// These complete the replay's first snapshot, and the save's.
    pub at_start: SnapshotAppendix,
    pub at_snapshot: SnapshotAppendix,
    /// This holds the `ProfileChanges` that came from outside the run, each after its tick. They stay encoded, since
    /// a small one would take many times its size as a struct.
    #[serde(deserialize_with = "lists::by_tick")]
    pub profile_arrivals: Vec<(u64, Arc<ByteBuf>)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SnapshotAppendix {
    pub profile: Profile,
    /// This holds the pan of each loop, in their order.
    #[serde(deserialize_with = "lists::list")]
    pub pans: Vec<f32>,
}
