//! What the check harness says to its worker. The worker answers each request with a `Response`.

use crate::assets::Shader;
use crate::compose::{Cels, Frame};
use crate::plugin::display_protocol::WindowOptions;
use crate::plugin::game::requests::AnyRequest;
use crate::plugin::info::Info;
use arcade_api::{Color, Roles, View};
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

/// In a frame sent as from a newer arcade, the bytes that each cell has grown by read as this glyph.
pub const DECOY_GLYPH: char = '^';

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum LoadStep {
    Library,
    EntryPoints,
    Version,
    Layout,
    Entries,
    Info,
    Extensions,
}

/// One step of loading a plugin, which finds a `T`. The functions of `native::inspect` say what each means.
pub struct Inspection<T>(pub(super) LoadStep, PhantomData<T>);

impl Inspection<()> {
    pub const LIBRARY: Inspection<()> = Inspection(LoadStep::Library, PhantomData);
    pub const ENTRY_POINTS: Inspection<(bool, bool)> = Inspection(LoadStep::EntryPoints, PhantomData);
    pub const VERSION: Inspection<(u16, u16)> = Inspection(LoadStep::Version, PhantomData);
    pub const LAYOUT: Inspection<bool> = Inspection(LoadStep::Layout, PhantomData);
    pub const ENTRIES: Inspection<()> = Inspection(LoadStep::Entries, PhantomData);
    pub const INFO: Inspection<Info> = Inspection(LoadStep::Info, PhantomData);
    pub const EXTENSIONS: Inspection<Vec<String>> = Inspection(LoadStep::Extensions, PhantomData);
}

/// Each variant has a method of `CheckHarness`, which gives the type of its reply.
#[derive(Serialize, Deserialize)]
pub enum ToHarness {
    Inspect(LoadStep),
    Files,
    Game { instance: usize, request: Box<AnyRequest> },
    Destroy { instance: usize },
    Open { roles: Roles, options: WindowOptions, as_newer: bool },
    Present(Box<Frame>, Cels),
    TryShader(Box<Frame>, Arc<Shader>),
    Poll(Duration),
    PollUntilWoken(Option<Duration>),
    QueueSilence(usize),
    ReadGamepads,
    EffectsBy,
    HandledSignals,
    TerminalIsTaken,
    TerminalText,
    Close,
}

#[derive(Serialize, Deserialize)]
pub enum OpenResult {
    Opened(View),
    /// The lib has declined for this reason, as the contract allows.
    Refused(String),
}

#[derive(Serialize, Deserialize)]
pub enum ShaderTrial {
    /// In this view the lib gets stand-ins.
    NotAsked,
    /// Its `start` has declined for this reason, as the contract allows.
    Refused(String),
    /// In the pixel view this has the frame's pixels.
    Shown(Option<Vec<Color>>),
}
