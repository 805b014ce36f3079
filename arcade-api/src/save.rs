//! Saving a game's state as portable, versioned bytes.

use crate::Result;
use serde::{Serialize, de::DeserializeOwned};

/// How a game's whole state becomes bytes and comes back.
pub struct Saver<G> {
    /// Change it whenever the bytes change their meaning: a state of another version is refused.
    pub version: u32,
    /// Appends the state.
    pub write: fn(&G, &mut Vec<u8>) -> Result<()>,
    /// Takes on a state that `write` made, or fails and changes nothing.
    pub read: fn(&mut G, &[u8]) -> Result<()>,
}

/// The error with which [`Saver::write`] says that there is no state to save just now. Play goes on,
/// and the core asks again later.
#[derive(Debug)]
pub struct CannotSave;

impl std::fmt::Display for CannotSave {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("this run cannot be saved")
    }
}

impl std::error::Error for CannotSave {}

impl<G: Serialize + DeserializeOwned> Saver<G> {
    /// Saves the game through serde. Avoid `HashMap` in the state: its order differs between runs.
    pub const fn serde(version: u32) -> Option<Self> {
        Some(Self {
            version,
            write: |game, bytes| Ok(postcard::to_io(game, bytes).map(drop)?),
            read: |game, bytes| {
                *game = postcard::from_bytes(bytes)?;
                Ok(())
            },
        })
    }
}

impl<G> Saver<G> {
    pub(crate) fn save(&self, game: &G, bytes: &mut Vec<u8>) -> Result<()> {
        bytes.clear();
        bytes.extend(self.version.to_le_bytes());
        (self.write)(game, bytes)
    }

    pub(crate) fn load(&self, game: &mut G, bytes: &[u8]) -> Result<()> {
        let (version, state) = bytes.split_first_chunk().ok_or("the saved state is cut short")?;
        match u32::from_le_bytes(*version) {
            version if version == self.version => (self.read)(game, state),
            other => {
                Err(format!("the state has version {other}, and the game reads {}", self.version).into())
            }
        }
    }
}
