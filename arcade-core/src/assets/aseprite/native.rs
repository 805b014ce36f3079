//! Makes a sprite of Aseprite's own file, whose frames come out as in a sheet that it exports.
//!
//! The crates for this format misread or leave out z-indexes, flipped tiles, groups or changing palettes, and
//! trust the sizes in a file.

use super::parse::parse;
use super::plan::Plan;
use super::render::render;
use super::tags::assemble;
use crate::assets::Sprite;
use crate::assets::sprite::MAX_SPRITE_PIXELS;
use anyhow::{Result, ensure};

/// Flattening goes through a cel's pixels in each frame that shows it.
const MAX_FLATTENED_PIXELS: usize = 16 * MAX_SPRITE_PIXELS;

pub fn load_native(bytes: &[u8]) -> Result<Sprite> {
    let (document, tags) = parse(bytes)?;
    let mut flattened = 0_usize;
    for frame in &document.frames {
        let plan = Plan::of(&document, frame);
        flattened = flattened.saturating_add(plan.painted_pixels());
        ensure!(
            flattened <= MAX_FLATTENED_PIXELS,
            "the layers of all its frames are over the limit of {MAX_FLATTENED_PIXELS} pixels"
        );
        ensure!(
            plan.held_pixels() <= MAX_SPRITE_PIXELS,
            "its groups within groups are over the limit of {MAX_SPRITE_PIXELS} pixels"
        );
    }
    assemble(document.frames.iter().map(|frame| Ok((render(&document, frame), frame.ms))), tags)
}
