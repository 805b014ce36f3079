//! The messages in which a game's calls to the resource table travel from its worker to the core.

use super::error::FileError;
use super::fact::Fact;
use super::source::EmbeddedFile;
use arcade_api::abi::CounterAction;
use arcade_formats::ResourceRef;
use serde::{Deserialize, Deserializer, Serialize};
use serde_bytes::ByteBuf;

/// Commands past this many in one call are dropped. No game has nearly as many files.
pub(super) const MAX_COMMANDS: usize = 200_000;

/// A call whose reply the game waits for.
#[derive(Debug, Serialize, Deserialize)]
pub enum ResourceQuery {
    Resolve(ResourceRef),
    Get(ResourceRef),
    List(ResourceRef),
    /// The reply is always an error.
    Blame(DataFault),
    Add(EmbeddedFile),
    /// What only `draw` learns cannot change the course of a run.
    Learn {
        fact: Fact,
        is_for_draw: bool,
    },
}

/// A call that has no reply.
#[derive(Debug, Serialize, Deserialize)]
pub enum ResourceCommand {
    Queue(ResourceRef),
    Release(String),
    Count(CounterAction, String),
    Warn(DataFault),
}

impl ResourceCommand {
    /// Reads the commands of one call, and fails if there are more than a host would send.
    pub fn deserialize_all<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Self>, D::Error> {
        crate::bounded::list::<MAX_COMMANDS, _, _>(from)
    }
}

/// A fault that a game has found in a data file.
#[derive(Debug, Serialize, Deserialize)]
pub struct DataFault {
    pub path: String,
    /// The JSON pointer to the faulty field.
    pub field: String,
    pub message: String,
}

impl From<FileError> for DataFault {
    /// The message has its position already, so there is no field to look for.
    fn from(FileError { path, message }: FileError) -> Self {
        Self { path, field: String::new(), message }
    }
}

/// A query, with the commands that came before it.
#[derive(Debug, Serialize, Deserialize)]
pub struct ResourceRequest(
    #[serde(deserialize_with = "ResourceCommand::deserialize_all")] pub Vec<ResourceCommand>,
    pub ResourceQuery,
);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ResourceReply {
    pub path: String,
    pub kind: String,
    pub json: String,
    pub names: Vec<String>,
    /// The size of a sprite, or of a font's glyphs.
    pub size: (i32, i32),
    /// The content of a raw file, of a map, or of a font's outlines.
    pub bytes: ByteBuf,
}
