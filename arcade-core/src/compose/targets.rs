//! Tracks off-screen targets while a scene is being built.
//!
//! Drawing a target seals what has been queued onto it as a *pass*. Drawing onto it after that begins
//! another version, from a copy. So the queue's order is kept, and a pass needs only earlier ones.

use super::limits::{MAX_PASS_PIXELS, MAX_PASSES};
use super::pool::{Pooled, pooled};
use crate::assets::Picture;
use anyhow::{Context, Result, ensure};
use arcade_api::abi::TargetId;
use std::sync::atomic::{AtomicU32, Ordering};

pub const SCREEN: TargetId = TargetId(0);

/// One picture of a target.
#[derive(Clone, Copy)]
struct Version {
    size: (u16, u16),
    /// The pass is set once the version is sealed.
    pass: Option<u16>,
}

pooled!(Vec<Version>);

pub struct Targets {
    /// The upper half of this frame's handles.
    serial: u32,
    /// The newest version of each target.
    newest: Pooled<Vec<u16>>,
    versions: Pooled<Vec<Version>>,
    pixels: usize,
}

impl Default for Targets {
    /// Takes a new serial number, so that every earlier handle is stale here.
    fn default() -> Self {
        static NEXT_SERIAL: AtomicU32 = AtomicU32::new(1);
        let (newest, versions, pixels) = Default::default();
        Self { serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed), newest, versions, pixels }
    }
}

impl Targets {
    pub fn create(&mut self, width: i32, height: i32) -> Result<TargetId> {
        ensure!(width >= 0 && height >= 0, "an off-screen target cannot be {width}x{height} pixels");
        Picture::check_size(width as usize, height as usize).context("an off-screen target")?;
        let version = self.add_version((width as u16, height as u16))?;
        self.newest.push(version);
        Ok(TargetId(u64::from(self.serial) << 32 | self.newest.len() as u64))
    }

    /// Returns the version to draw onto, and the pass that it must start from if it is new.
    pub fn open(&mut self, target: TargetId) -> Result<(u16, Option<u16>)> {
        let index = self.index(target)?;
        let Version { size, pass } = self.versions[usize::from(self.newest[index])];
        if pass.is_some() {
            self.newest[index] = self.add_version(size)?;
        }
        Ok((self.newest[index], pass))
    }

    /// Returns the pass that shows `source` as it is now, to be drawn onto `onto`.
    pub fn seal(&mut self, source: TargetId, onto: TargetId, passes: &mut Vec<(u16, u16)>) -> Result<u16> {
        ensure!(source != SCREEN, "the screen cannot be drawn as a target; draw into an off-screen one");
        let index = self.index(source)?;
        ensure!(
            source != onto,
            "off-screen target {} is drawn into itself; draw it into a second target",
            index + 1
        );
        let version = &mut self.versions[usize::from(self.newest[index])];
        Ok(*version.pass.get_or_insert_with(|| {
            passes.push(version.size);
            passes.len() as u16 - 1
        }))
    }

    /// Returns `None` if the version was never drawn.
    pub fn pass_of(&self, version: u16) -> Option<u16> {
        self.versions[usize::from(version)].pass
    }

    fn add_version(&mut self, size: (u16, u16)) -> Result<u16> {
        self.pixels += usize::from(size.0) * usize::from(size.1);
        ensure!(
            self.versions.len() < MAX_PASSES,
            "a frame is over the limit of {MAX_PASSES} off-screen targets"
        );
        ensure!(
            self.pixels <= MAX_PASS_PIXELS,
            "a frame is over the limit of {MAX_PASS_PIXELS} pixels in off-screen targets"
        );
        self.versions.push(Version { size, pass: None });
        Ok(self.versions.len() as u16 - 1)
    }

    fn index(&self, TargetId(handle): TargetId) -> Result<usize> {
        let (serial, index) = ((handle >> 32) as u32, (handle as u32 as usize).wrapping_sub(1));
        ensure!(
            !(1..self.serial).contains(&serial),
            "an off-screen target from an earlier frame is stale; make it anew in each `draw`"
        );
        ensure!(
            serial == self.serial && index < self.newest.len(),
            "{handle:#x} is not an off-screen target; make one in this `draw`"
        );
        Ok(index)
    }
}
