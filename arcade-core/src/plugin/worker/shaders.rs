//! Has a display's lib compile and run games' shaders, and tells the core what becomes of each.

use crate::assets::Shader;
use crate::compose::Shading;
use crate::plugin::channel::Channel;
use crate::plugin::display_protocol::{FromDisplay, ShaderReport};
use crate::plugin::native::NativeShaders;
use anyhow::Result;
use arcade_api::Color;
use arcade_api::abi::ShaderCall;
use std::collections::HashSet;

pub struct DisplayShaders {
    /// This is `None` for a lib that cannot run any.
    lib: Option<NativeShaders>,
    is_started: bool,
    channel: Channel,
    /// These have compiled, and have not failed since.
    ready: HashSet<u64>,
    /// The frame that is being shown has used these.
    used: Vec<u64>,
}

impl DisplayShaders {
    pub fn new(lib: Option<NativeShaders>, channel: Channel) -> Self {
        Self { lib, is_started: false, channel, ready: HashSet::new(), used: Vec::new() }
    }

    pub fn add(&mut self, shader: &Shader) {
        if self.lib.is_none() {
            return;
        }
        self.report(ShaderReport::Compiling(shader.id));
        if !std::mem::replace(&mut self.is_started, true)
            && let Some(Err(error)) = self.lib.as_ref().map(NativeShaders::start)
        {
            // This goes to the log, since a stand-in is no fault where no shader can run.
            eprintln!("it runs no shaders here: {error:#}");
            self.lib = None;
        }
        let compiled = self.lib.as_ref().map(|lib| lib.compile(shader.id, &shader.glsl));
        self.report(ShaderReport::Done);
        if compiled.is_some_and(|compiled| self.succeeds(shader.id, compiled)) {
            self.ready.insert(shader.id);
        }
    }

    pub fn remove(&mut self, id: u64) {
        if let Some(lib) = self.lib.as_ref().filter(|_| self.ready.remove(&id)) {
            lib.release(id);
        }
    }

    /// Call this after `present`. Returns whether a shader has failed, so that the frame must be shown again.
    pub fn end_frame(&mut self) -> bool {
        if !self.used.is_empty() {
            self.report(ShaderReport::Done);
        }
        let mut has_failed = false;
        while let Some(id) = self.used.pop() {
            let checked = self.lib.as_ref().filter(|_| self.ready.contains(&id)).map(|lib| lib.check(id));
            has_failed |= checked.is_some_and(|checked| !self.succeeds(id, checked));
        }
        has_failed
    }

    fn succeeds(&mut self, id: u64, result: Result<()>) -> bool {
        let Err(error) = result else { return true };
        self.report(ShaderReport::Failed(id, format!("{error:#}")));
        self.remove(id);
        false
    }

    fn report(&mut self, report: ShaderReport) {
        // If the core has hung up, the worker's loop finds that out.
        let _ = self.channel.send(&FromDisplay::Shader(report));
    }
}

impl Shading for DisplayShaders {
    fn accepts(&mut self, id: u64) -> bool {
        if self.ready.contains(&id) && !self.used.contains(&id) {
            self.used.push(id);
            self.report(ShaderReport::Running(id));
        }
        self.ready.contains(&id)
    }

    fn apply(&mut self, call: &ShaderCall, size: (usize, usize), pixels: &mut [Color]) -> bool {
        if !self.ready.contains(&call.id) {
            return false;
        } else if !self.used.contains(&call.id) {
            self.used.push(call.id);
        }
        self.report(ShaderReport::Running(call.id));
        let applied = self.lib.as_ref().map(|lib| lib.apply(call, size, pixels));
        self.report(ShaderReport::Done);
        applied.is_some_and(|applied| self.succeeds(call.id, applied))
    }
}
