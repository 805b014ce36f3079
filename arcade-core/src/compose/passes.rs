//! Off-screen targets while they are being recorded.
//!
//! Drawing a target seals what has been queued onto it as a *pass*. Drawing onto it after that begins
//! another picture, from a copy. So the queue's order is kept, and a pass needs only earlier ones.

use super::reused::{Reused, shelved};
use super::scene::{MAX_PASS_PIXELS, MAX_PASSES};
use crate::assets::Picture;
use anyhow::{Context, Result, ensure};
use arcade_api::abi::TargetId;
use std::sync::atomic::{AtomicU32, Ordering};

/// One picture of a target.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    size: (u16, u16),
    /// Once it is sealed.
    pass: Option<u16>,
}

shelved!(Vec<Draft>);

pub(super) struct Passes {
    /// The upper half of this frame's handles.
    serial: u32,
    /// The newest draft of each target.
    targets: Reused<Vec<u16>>,
    drafts: Reused<Vec<Draft>>,
    pixels: usize,
}

impl Passes {
    /// Every handle from before is stale here.
    pub fn new() -> Self {
        static NEXT_SERIAL: AtomicU32 = AtomicU32::new(1);
        let (targets, drafts, pixels) = Default::default();
        Self { serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed), targets, drafts, pixels }
    }

    pub fn make(&mut self, width: i32, height: i32) -> Result<TargetId> {
        ensure!(width >= 0 && height >= 0, "an off-screen target cannot be {width}x{height} pixels");
        Picture::check_size(width as usize, height as usize).context("an off-screen target")?;
        let draft = self.draft((width as u16, height as u16))?;
        self.targets.push(draft);
        Ok(TargetId(u64::from(self.serial) << 32 | self.targets.len() as u64))
    }

    /// The draft to draw onto, and the pass that it must start from if it is new.
    pub fn open(&mut self, target: TargetId) -> Result<(u16, Option<u16>)> {
        let index = self.index(target)?;
        let Draft { size, pass } = self.drafts[usize::from(self.targets[index])];
        if pass.is_some() {
            self.targets[index] = self.draft(size)?;
        }
        Ok((self.targets[index], pass))
    }

    /// The pass that shows `source` as it is now, to be drawn onto `onto`.
    pub fn seal(&mut self, source: TargetId, onto: TargetId, passes: &mut Vec<(u16, u16)>) -> Result<u16> {
        ensure!(source != TargetId(0), "the screen cannot be drawn as a target; draw into an off-screen one");
        let index = self.index(source)?;
        ensure!(
            source != onto,
            "off-screen target {} is drawn into itself; draw it into a second target",
            index + 1
        );
        let draft = &mut self.drafts[usize::from(self.targets[index])];
        Ok(*draft.pass.get_or_insert_with(|| {
            passes.push(draft.size);
            passes.len() as u16 - 1
        }))
    }

    /// None if the draft was never drawn.
    pub fn pass_of(&self, draft: u16) -> Option<u16> {
        self.drafts[usize::from(draft)].pass
    }

    fn draft(&mut self, size: (u16, u16)) -> Result<u16> {
        self.pixels += usize::from(size.0) * usize::from(size.1);
        ensure!(
            self.drafts.len() < MAX_PASSES,
            "a frame is over the limit of {MAX_PASSES} off-screen targets"
        );
        ensure!(
            self.pixels <= MAX_PASS_PIXELS,
            "a frame is over the limit of {MAX_PASS_PIXELS} pixels in off-screen targets"
        );
        self.drafts.push(Draft { size, pass: None });
        Ok(self.drafts.len() as u16 - 1)
    }

    fn index(&self, TargetId(handle): TargetId) -> Result<usize> {
        let (serial, index) = ((handle >> 32) as u32, (handle as u32 as usize).wrapping_sub(1));
        ensure!(
            !(1..self.serial).contains(&serial),
            "an off-screen target from an earlier frame is stale; make it anew in each `draw`"
        );
        ensure!(
            serial == self.serial && index < self.targets.len(),
            "{handle:#x} is not an off-screen target; make one in this `draw`"
        );
        Ok(index)
    }
}
