//! The core's record of the shaders that a display's worker has.

use super::display_protocol::{ShaderReport, ToDisplay};
use super::info::showable;
use crate::assets::Shader;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Once the worker has more than this many, it loses those that the frame does not use.
const MAX_KEPT: usize = 64;

/// A shader that gets its stand-in from now on.
pub struct FailedShader {
    pub id: u64,
    pub path: String,
    pub reason: String,
}

#[derive(Default)]
pub struct SentShaders {
    paths: HashMap<u64, String>,
    /// The worker has entered these, and not yet come out.
    entered: Vec<u64>,
}

impl SentShaders {
    /// Returns the messages that must go before a frame with these shaders. Those that are `off` are not sent.
    pub fn update(&mut self, needed: &[Arc<Shader>], off: &HashSet<u64>) -> Vec<ToDisplay> {
        let mut messages = Vec::new();
        if self.paths.len() > MAX_KEPT {
            let unused = self.paths.extract_if(|id, _| needed.iter().all(|shader| shader.id != *id));
            messages.extend(unused.map(|(id, _)| ToDisplay::RemoveShader(id)));
        }
        for shader in needed.iter().filter(|shader| !off.contains(&shader.id)) {
            self.paths.entry(shader.id).or_insert_with(|| {
                messages.push(ToDisplay::AddShader(shader.clone()));
                shader.path.clone()
            });
        }
        messages
    }

    pub fn follow(&mut self, report: ShaderReport) -> Option<FailedShader> {
        match report {
            ShaderReport::Compiling(id) | ShaderReport::Running(id) if self.entered.len() <= MAX_KEPT => {
                self.entered.push(id);
            }
            ShaderReport::Compiling(_) | ShaderReport::Running(_) => {}
            ShaderReport::Done => self.entered.clear(),
            ShaderReport::Failed(id, reason) => return Some(self.failed(id, showable(&reason))),
        }
        None
    }

    /// Returns the shaders that the worker was in when it failed.
    pub fn take_entered(&mut self, reason: &str) -> Vec<FailedShader> {
        std::mem::take(&mut self.entered).into_iter().map(|id| self.failed(id, reason.to_owned())).collect()
    }

    fn failed(&self, id: u64, reason: String) -> FailedShader {
        FailedShader { id, path: self.paths.get(&id).map_or("A shader", String::as_str).to_owned(), reason }
    }
}
