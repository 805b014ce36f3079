//! The part of a sprite that a command draws, and the rectangle that it is stretched over.

use super::transform::Transform;
use crate::assets::{Cel, visible_part};
use serde::{Deserialize, Serialize};

/// A sprite is stretched no further, so that its transform stays finite.
const MAX_SIDE: f32 = (1 << 20) as f32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// The x, y, width and height in the picture. With no width and no height, it is the whole.
    pub source: [u16; 4],
    /// The size at which it is drawn. Zeroes mean its own.
    pub size: [f32; 2],
}

impl Region {
    /// Returns `None` if it would be drawn at no size.
    pub fn new(source: [u16; 4], width: f32, height: f32) -> Option<Self> {
        Some(Self { source, size: [width.min(MAX_SIDE), height.min(MAX_SIDE)] }).filter(Self::is_valid)
    }

    pub fn is_valid(&self) -> bool {
        self.size == [0.0; 2] || self.size.iter().all(|side| *side > 0.0 && *side <= MAX_SIDE)
    }

    /// Returns the part of the cel's picture that shows, and `transform` with the stretch added. Where a region
    /// leaves the picture, the rest of it keeps its place.
    pub fn place(self, whole: &Cel, transform: Transform) -> Option<([u32; 4], Transform)> {
        let source = match self.source {
            [_, _, 0, 0] => [0, 0, whole.picture.width as u16, whole.picture.height as u16],
            source => source,
        };
        let (part, [width, height]) = (visible_part(whole, source)?, self.size);
        let (across, down) = (width / f32::from(source[2]), height / f32::from(source[3]));
        let stretched =
            if width == 0.0 { transform } else { transform.with_axes((across, 0.0), (0.0, down)) };
        let Transform { xx, xy, yx, yy, .. } = stretched;
        [xx, xy, yx, yy].into_iter().all(f32::is_finite).then_some((part, stretched))
    }
}

/// Returns whether a part is all of the cel's picture, which then needs no cutting.
pub fn is_whole(part: [u32; 4], cel: &Cel) -> bool {
    part == [0, 0, cel.picture.width as u32, cel.picture.height as u32]
}
