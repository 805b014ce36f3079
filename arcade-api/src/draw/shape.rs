//! Drawables that need no resource.

use super::{Canvas, Drawable};
use crate::abi::{Bytes, Color, Command, CommandKind, Growable};

/// A filled rectangle. In a terminal it colours the cells' backgrounds; one that is less than half a
/// cell thick does not show there, which suits fine decoration.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    size: (f32, f32),
    color: Color,
    pub(super) position: (f32, f32),
}

impl Rect {
    /// A rectangle of so many pixels. A translucent colour dims what lies beneath.
    pub fn new(width: impl Into<f64>, height: impl Into<f64>, color: Color) -> Self {
        Self { size: (width.into() as f32, height.into() as f32), color, position: (0.0, 0.0) }
    }
}

impl Drawable for Rect {
    fn draw_on(&self, canvas: &mut Canvas) {
        // In a command, no colour would mean white.
        if self.color.a > 0 {
            let (width, height) = self.size;
            let details = Command { width, height, color: self.color, ..Command::ZERO };
            canvas.queue(CommandKind::RECT, self.position, details);
        }
    }
}

/// A picture that the game makes itself. A terminal shows it in half blocks.
#[derive(Clone, Copy, Debug)]
pub struct Pixels<'a> {
    width: usize,
    rgba: &'a [u8],
    pub(super) position: (f32, f32),
}

impl<'a> Pixels<'a> {
    /// `rgba` holds rows of `width` pixels, four bytes each.
    pub fn new(width: usize, rgba: &'a [u8]) -> Self {
        Self { width, rgba, position: (0.0, 0.0) }
    }
}

impl Drawable for Pixels<'_> {
    fn draw_on(&self, canvas: &mut Canvas) {
        let details = Command { width: self.width as f32, data: Bytes::new(self.rgba), ..Command::ZERO };
        canvas.queue(CommandKind::PIXELS, self.position, details);
    }
}
