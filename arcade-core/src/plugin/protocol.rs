//! What the core and its workers say to each other. Both are one program, so messages have no versions.

use super::info::Info;
use crate::assets::{ResourceCommand, ResourceRequest};
use arcade_api::Event;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A plugin may take this long to load, open or create.
pub const OPEN_DEADLINE: Duration = Duration::from_secs(10);
/// Any other call may take this long.
pub const CALL_DEADLINE: Duration = Duration::from_secs(2);
/// A game that opens content may take this long to close, since it may be writing its saves then.
pub const SAVING_DEADLINE: Duration = Duration::from_secs(30);

const MAX_MESSAGE_LENGTH: usize = 16 << 10;

/// A plugin's failure is sent as its message.
pub type Answer<T> = Result<T, String>;

pub fn answer<T>(result: anyhow::Result<T>) -> Answer<T> {
    result.map_err(|error| format!("{error:#}"))
}

/// Cuts a plugin's message, which may be of any length.
pub fn shortened(message: &str) -> String {
    message.chars().take(MAX_MESSAGE_LENGTH).collect()
}

pub type ProbeResult = Result<Info, Refusal>;

/// This says why a file is no plugin.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refusal {
    pub reason: String,
    /// This is false if the same file might load later, as when a library that it needs is missing.
    pub lasting: bool,
}

/// A worker sends these while it handles a request whose reply is a `T`.
#[derive(Serialize, Deserialize)]
pub enum Response<T> {
    /// The plugin needs a resource. The core answers with an `Answer<ResourceReply>`.
    Ask(ResourceRequest),
    /// The reply comes with the commands that the plugin gave after its last question.
    Done(T, #[serde(deserialize_with = "ResourceCommand::deserialize_all")] Vec<ResourceCommand>),
    Failed(String),
}

/// A ping, which also says how soon a press should be seen.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ToGamepads {
    Playing,
    Idle,
}

#[derive(Serialize, Deserialize)]
pub enum FromGamepads {
    /// An event that plugs a gamepad in comes with its name.
    Events(Vec<(Event, String)>),
    Pong,
    Failed(String),
}
