//! What the core and a display's worker say to each other.

use crate::assets::{Cel, CelId, Shader};
use crate::compose::Frame;
use arcade_api::abi::{GuestStatus, WindowFlags};
use arcade_api::{Event, View, WindowPlace};
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;
use std::sync::Arc;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct WindowOptions {
    pub width: u32,
    pub height: u32,
    /// Zero leaves it to the lib.
    pub scale: u32,
    pub flags: WindowFlags,
    /// The last window was here.
    pub place: Option<WindowPlace>,
    /// The lib reads these through its host.
    pub lib_options: Vec<(String, String)>,
    /// With this, the lib is opened for guests.
    pub share: Option<ShareAddress>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShareAddress {
    pub listen: SocketAddr,
    /// The link calls this machine so.
    pub host: String,
}

#[derive(Serialize, Deserialize)]
pub enum ToDisplay {
    /// Asks for the slow work that shows nothing, ahead of an `Open` that may never come. It has no answer.
    Prepare(WindowOptions),
    Open(WindowOptions),
    Show {
        frame: Frame,
        flags: WindowFlags,
        new_cels: Vec<Arc<Cel>>,
        unused_cels: Vec<CelId>,
    },
    Ping,
    /// Frames may use this shader from now on. One that the worker does not have gets its stand-in.
    AddShader(Arc<Shader>),
    RemoveShader(u64),
    /// These samples are for the viewers of a remote lib.
    Sound(Vec<f32>),
    TellGuest(u32, GuestStatus),
}

#[derive(Serialize, Deserialize)]
pub enum FromDisplay {
    /// The lib has opened. These events were already waiting, such as the terminal's size.
    Opened(View, Vec<Event>),
    FirstFrameShown,
    /// Positions and sizes are in pixels, whatever the view.
    Events(Vec<Event>),
    /// The lib has something to tell the player.
    Notice(String),
    /// The picture has begun or ceased to change only seldom. It is not calm at first.
    Calm(bool),
    Pong,
    Failed(String),
    Closed,
    /// The window has opened, moved or changed its size.
    Place(WindowPlace),
    Shader(ShaderReport),
    /// A remote lib is reached by this URL. It comes just before `Opened`.
    Link(String),
    /// A guest has come with this number and name. It precedes their events.
    Guest(u32, String),
}

/// A worker says when it enters a shader, so that the core knows what to blame if it hangs or dies there.
#[derive(Serialize, Deserialize)]
pub enum ShaderReport {
    Compiling(u64),
    Running(u64),
    /// It has come out of all the shaders that it had entered.
    Done,
    Failed(u64, String),
}
