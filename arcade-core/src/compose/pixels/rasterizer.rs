//! Lays pieces of the scene view on a picture, and puts that through effects, as the pixel view would.

use super::blur::Blur;
use super::effects;
use super::surface::{Alpha, Image, PixelSurface};
use crate::assets::Picture;
use crate::compose::area::Area;
use crate::compose::effect::Effect;
use crate::compose::painter::Position;
use crate::compose::shape::{Shape, ShapeKind};
use crate::compose::transform::Transform;
use arcade_api::Color;
use arcade_api::abi::Piece;

/// The pictures that it paints on hold premultiplied colours, and every clip lies inside its picture.
#[derive(Default)]
pub struct Rasterizer {
    blur: Blur,
    scratch: Vec<Color>,
}

impl Rasterizer {
    /// `image` is the piece's picture with its width, and `None` for a plain colour.
    pub fn lay(
        &mut self,
        picture: &mut Picture,
        clip: Area,
        piece: &Piece,
        image: Option<(usize, &[Color])>,
    ) {
        let mut surface = PixelSurface::new(picture, (0, 0), clip);
        let Some((width, pixels)) = image else {
            let [width, height] = [piece.across, piece.down].map(|[x, y]| x.hypot(y));
            let shape = Shape { kind: ShapeKind::Rect, width, height, thickness: 0.0 };
            return shape.rasterize(Transform::of_piece(piece, width, height), clip, |y, columns| {
                surface.fill(Area::new(columns.start, y, columns.len() as i32, 1), piece.color);
            });
        };
        let image = Image { width, height: pixels.len() / width, pixels, alpha: Alpha::Straight };
        let transform = Transform::of_piece(piece, width as f32, image.height as f32);
        let position =
            transform.whole_move().map_or(Position::Transformed(transform), |(x, y)| Position::At(x, y));
        surface.draw(position, image, piece.color, &mut self.scratch);
    }

    pub fn apply(&mut self, picture: &mut Picture, area: Area, effect: Effect, pairs: &[[Color; 2]]) {
        let mut surface = PixelSurface::new(picture, (0, 0), area);
        effects::apply(&mut surface, effect, pairs, &mut self.blur, &mut self.scratch);
    }

    pub fn erase(picture: &mut Picture, area: Area) {
        PixelSurface::new(picture, (0, 0), area).rows(area).for_each(|row| row.fill(Color::NONE));
    }
}
