//! Calls a graphics lib's shaders extension.

use super::status::{check_status, required};
use anyhow::Result;
use arcade_api::Color;
use arcade_api::abi::{ShaderCall, ShadersExtension, Str};

/// It must be used only while its lib is open.
pub struct NativeShaders {
    pub(super) table: ShadersExtension,
    pub(super) lib: *mut (),
}

impl NativeShaders {
    pub fn start(&self) -> Result<()> {
        // SAFETY: the lib is open.
        self.table.start.map_or(Ok(()), |start| unsafe { check_status(start(self.lib)) })
    }

    pub fn compile(&self, id: u64, glsl: &str) -> Result<()> {
        let compile = required(self.table.compile, "compile")?;
        // SAFETY: the lib is open, and the text outlives the call.
        unsafe { check_status(compile(self.lib, id, Str::new(glsl))) }
    }

    pub fn release(&self, id: u64) {
        if let Some(release) = self.table.release {
            // SAFETY: the lib is open.
            unsafe { release(self.lib, id) };
        }
    }

    pub fn apply(
        &self,
        call: &ShaderCall,
        (width, height): (usize, usize),
        pixels: &mut [Color],
    ) -> Result<()> {
        assert_eq!(pixels.len(), width * height);
        let apply = required(self.table.apply, "apply")?;
        // SAFETY: the lib is open, and the call and as many pixels as it is told of outlive the call.
        unsafe { check_status(apply(self.lib, call, width as u32, height as u32, pixels.as_mut_ptr())) }
    }

    pub fn check(&self, id: u64) -> Result<()> {
        // SAFETY: the lib is open.
        self.table.check.map_or(Ok(()), |check| unsafe { check_status(check(self.lib, id)) })
    }
}
