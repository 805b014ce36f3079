//! Affine transforms, which move, scale, flip and turn.

use super::area::Area;
use super::coord::clamp_coord;
use arcade_api::abi::Piece;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Takes the point (x, y) to (`xx * x + xy * y + dx`, `yx * x + yy * y + dy`).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    pub xx: f32,
    pub xy: f32,
    pub yx: f32,
    pub yy: f32,
    pub dx: f32,
    pub dy: f32,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    pub const IDENTITY: Self = Self { xx: 1.0, xy: 0.0, yx: 0.0, yy: 1.0, dx: 0.0, dy: 0.0 };

    /// Returns the transform that lays a picture of this size on the piece.
    pub fn of_piece(Piece { corner: [dx, dy], across, down, .. }: &Piece, width: f32, height: f32) -> Self {
        let ([xx, yx], [xy, yy]) = (across.map(|part| part / width), down.map(|part| part / height));
        Self { xx, xy, yx, yy, dx: *dx, dy: *dy }
    }

    pub fn apply(self, x: f32, y: f32) -> (f32, f32) {
        (self.xx * x + self.xy * y + self.dx, self.yx * x + self.yy * y + self.dy)
    }

    /// Returns this transform followed by a move of so many pixels.
    pub fn translated(self, x: i32, y: i32) -> Self {
        Self { dx: self.dx + x as f32, dy: self.dy + y as f32, ..self }
    }

    /// Returns the transform for a picture whose origin is at this point.
    pub fn with_origin(self, x: f32, y: f32) -> Self {
        let (dx, dy) = self.apply(x, y);
        Self { dx, dy, ..self }
    }

    /// Returns the transform for a picture whose steps right and down are these.
    pub fn with_axes(self, right: (f32, f32), down: (f32, f32)) -> Self {
        let step = |(x, y): (f32, f32)| Self { dx: 0.0, dy: 0.0, ..self }.apply(x, y);
        let ((xx, yx), (xy, yy)) = (step(right), step(down));
        Self { xx, xy, yx, yy, ..self }
    }

    pub fn is_translation(self) -> bool {
        Self { dx: 0.0, dy: 0.0, ..self } == Self::IDENTITY
    }

    /// Returns how far it moves things, if that is all it does and it is by whole pixels.
    pub fn whole_move(self) -> Option<(i32, i32)> {
        let [x, y] = [self.dx, self.dy].map(|part| clamp_coord(part as i32));
        (self == Self::IDENTITY.translated(x, y)).then_some((x, y))
    }

    /// Returns whether an axis-aligned rectangle stays one.
    pub fn is_axis_aligned(self) -> bool {
        (self.xy == 0.0 && self.yx == 0.0) || (self.xx == 0.0 && self.yy == 0.0)
    }

    /// Returns how many times as long a step right and a step down become.
    pub fn scale(self) -> (f32, f32) {
        (self.xx.hypot(self.yx), self.xy.hypot(self.yy))
    }

    /// Returns `None` if the transform squashes everything flat.
    pub fn inverse(self) -> Option<Self> {
        let Self { xx, xy, yx, yy, dx, dy } = self;
        let determinant = xx * yy - xy * yx;
        let inverse = Self {
            xx: yy / determinant,
            xy: -xy / determinant,
            yx: -yx / determinant,
            yy: xx / determinant,
            dx: 0.0,
            dy: 0.0,
        };
        determinant.is_normal().then(|| inverse.with_origin(-dx, -dy))
    }

    /// Transforms a rectangle at the origin, and returns its left, top, right and bottom.
    pub fn edges(self, width: f32, height: f32) -> [f32; 4] {
        let (across, down) = ([self.xx * width, self.xy * height], [self.yx * width, self.yy * height]);
        let low = |start: f32, [a, b]: [f32; 2]| start + a.min(0.0) + b.min(0.0);
        let high = |start: f32, [a, b]: [f32; 2]| start + a.max(0.0) + b.max(0.0);
        [low(self.dx, across), low(self.dy, down), high(self.dx, across), high(self.dy, down)]
    }

    /// Transforms a rectangle at the origin, and returns the pixels that it may touch.
    pub fn bounds(self, width: f32, height: f32) -> Area {
        let [left, top, right, bottom] = self.edges(width, height);
        let [left, top, right, bottom] =
            [left.floor(), top.floor(), right.ceil(), bottom.ceil()].map(|edge| clamp_coord(edge as i32));
        Area::new(left, top, right - left, bottom - top)
    }

    /// Returns the pixels of `row` whose centres this transform takes into a rectangle at the origin.
    pub fn columns_in_box(self, row: i32, width: f32, height: f32) -> Range<i32> {
        let (x, y) = self.apply(0.0, row as f32 + 0.5);
        let between = |start: f32, step: f32, side: f32| match step {
            0.0 if (0.0..side).contains(&start) => (f32::MIN, f32::MAX),
            0.0 => (0.0, 0.0),
            ..0.0 => ((side - start) / step, -start / step),
            _ => (-start / step, (side - start) / step),
        };
        let (across, down) = (between(x, self.xx, width), between(y, self.yx, height));
        columns(across.0.max(down.0), across.1.min(down.1))
    }

    /// Returns the pixels of `row` whose centres this transform takes into the ellipse that fits the rectangle.
    pub fn columns_in_ellipse(self, row: i32, width: f32, height: f32) -> Range<i32> {
        // These units make the ellipse a circle of radius 1 about the origin.
        let unit = |x: f32, y: f32| (f64::from(x / width) * 2.0, f64::from(y / height) * 2.0);
        let (x, y) = self.apply(0.0, row as f32 + 0.5);
        let ((x, y), (right, down)) = (unit(x - width / 2.0, y - height / 2.0), unit(self.xx, self.yx));
        let speed = right * right + down * down;
        let nearest = -(x * right + y * down) / speed;
        match nearest * nearest - (x * x + y * y - 1.0) / speed {
            square if square > 0.0 => {
                columns((nearest - square.sqrt()) as f32, (nearest + square.sqrt()) as f32)
            }
            _ => 0..0,
        }
    }
}

/// Returns the pixels whose centres lie between two edges.
fn columns(left: f32, right: f32) -> Range<i32> {
    let [left, right] = [left, right].map(|edge| clamp_coord((edge + 0.5).floor() as i32));
    left..right.max(left)
}
