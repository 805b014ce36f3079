//! The part of the window that the HUD leaves to the world.

use crate::rect::Rect;
use crate::sheet::{Sheet, pair};
use arcade_api::abi::CELL_HEIGHT;
use arcade_api::scene::Piece;
use glam::Vec2;

/// Of the view's width, on each side.
const MARGIN: f32 = 0.015;

#[derive(Clone, Copy)]
pub struct Stage {
    /// The frame's pixels that no side panel covers.
    pub seen: Rect,
    /// Where in the view they go. That runs from -1 to 1, upwards.
    pub room: Rect,
    /// How much of the view the HUD's line at the top takes, and so does the one at the bottom.
    pub hud: f32,
}

impl Stage {
    /// For a world in a box of a menu.
    pub fn boxed(area: Rect) -> Self {
        Self { seen: area, room: Rect::centred(Vec2::ZERO, Vec2::splat(2.0 - 2.0 * MARGIN)), hud: 0.0 }
    }

    pub fn under<'a>(hud: impl Iterator<Item = &'a Piece>, frame: Rect, window: &Sheet) -> Self {
        let (mut seen, size) = (frame, frame.size());
        for piece in hud.filter(|piece| piece.image == 0 && piece.color.a == 255) {
            let panel = Rect::around(piece).within(piece.clip.into());
            if panel.size().y > size.y * 0.7 && panel.size().x < size.x * 0.45 {
                seen.min.x =
                    if panel.min.x <= frame.min.x { seen.min.x.max(panel.max.x) } else { seen.min.x };
                seen.max.x =
                    if panel.max.x >= frame.max.x { seen.max.x.min(panel.min.x) } else { seen.max.x };
            }
        }
        let in_view =
            |x: f32, y: f32| (window.origin + Vec2::new(x, y) * window.scale) / pair(window.size) * 2.0 - 1.0;
        let top = in_view(0.0, CELL_HEIGHT as f32).y.max(0.7);
        let left = if seen.min.x > frame.min.x { in_view(seen.min.x, 0.0).x } else { -1.0 };
        let right = if seen.max.x < frame.max.x { in_view(seen.max.x, 0.0).x } else { 1.0 };
        let room = Rect { min: Vec2::new(left + MARGIN, -top), max: Vec2::new(right - MARGIN, top) };
        Self { seen, room, hud: 1.0 - top }
    }
}
