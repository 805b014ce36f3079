//! What a run takes from the user's machine: a file to play, folders, and what the game remembers.

use super::content::Content;
use crate::store::{Memory, Profile};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunInputs {
    pub content: Option<Content>,
    /// `None` stands for an empty memory.
    pub memory: Option<Arc<Memory>>,
    /// The run begins with this profile. A game that declares none has `None`.
    pub profile: Option<Profile>,
    /// The game's own folder. It is empty for a game that opens no content.
    pub folder: OsString,
    /// The folder in which the memory's files are laid out, for a game that has one.
    pub saves: OsString,
    /// The further paths that the game may read, each under the name that the game has given it.
    pub paths: Vec<(String, OsString)>,
    /// This is set if the setup comes from a replay file, a host or the game, and is not the user's word.
    pub foreign: bool,
    /// The local player, if this is a match of a game that uses the network.
    pub seat: Option<u32>,
    /// For a replay, this is the version of the game that recorded it. Otherwise it is empty.
    pub recorded_version: String,
}
