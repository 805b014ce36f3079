//! Off-screen targets.

use super::{Canvas, Drawable};
use crate::abi::{Command, CommandKind, Growable, TargetId};

/// An off-screen texture, from [`Canvas::target`]. Draw onto it through [`Canvas::on`], then draw it like
/// a sprite. It lasts for one `draw`; using it in a later one fails the game.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub(super) id: TargetId,
    pub(super) position: (f32, f32),
}

impl Drawable for Target {
    fn draw_on(&self, canvas: &mut Canvas) {
        canvas.queue(CommandKind::TARGET, self.position, Command { source: self.id, ..Command::ZERO });
    }
}
