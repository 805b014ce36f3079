//! Parts of sprites, and sprites at another size.

use super::{Canvas, Drawable, Place};
use crate::abi::CommandKind;
use arcade_formats::SpriteRegion;

impl Place for SpriteRegion {
    fn position_mut(&mut self) -> &mut (f32, f32) {
        &mut self.sprite.position
    }
}

impl Drawable for SpriteRegion {
    fn draw_on(&self, canvas: &mut Canvas) {
        if let Some(details) = self.command() {
            canvas.queue(CommandKind::SPRITE_REGION, self.sprite.position, details);
        }
    }
}
