//! Lines, ellipses and outlines, and which pixels they cover.

use super::area::Area;
use super::transform::Transform;
use serde::{Deserialize, Serialize};
use std::ops::Range;

const MAX_MASK_SIDE: i32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShapeKind {
    Rect,
    Ellipse,
    /// A line runs from the pixel at the origin to the one at (`width`, `height`), which may be negative.
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub kind: ShapeKind,
    pub width: f32,
    pub height: f32,
    /// The width of a line, or of the band inside the edge. Zero fills a rectangle or an ellipse.
    pub thickness: f32,
}

impl Shape {
    /// Turns a line into the slanted rectangle that covers the same pixels. Other shapes stay as they are.
    pub fn line_to_rect(self, transform: Transform) -> (Self, Transform) {
        let Self { kind: ShapeKind::Line, width, height, thickness } = self else { return (self, transform) };
        let steps = width.abs().max(height.abs());
        let step = if steps > 0.0 { (width / steps, height / steps) } else { (1.0, 0.0) };
        let (scale, length) = (transform.scale(), step.0.hypot(step.1));
        // Measured along an axis, a thin line has exactly one pixel for each step.
        let (across, overhang) = match thickness * scale.0.max(scale.1) <= 1.0 {
            true if width.abs() >= height.abs() => ((0.0, 1.0), 0.5),
            true => ((1.0, 0.0), 0.5),
            false => ((-step.1 / length, step.0 / length), 0.5 / length),
        };
        let transform = transform.with_origin(0.5, 0.5).with_axes(step, across);
        let strip =
            Self { kind: ShapeKind::Rect, width: steps + 2.0 * overhang, height: thickness, thickness: 0.0 };
        (strip, transform.with_origin(-overhang, -thickness / 2.0))
    }

    pub fn is_parallelogram(self) -> bool {
        self.kind == ShapeKind::Rect && self.thickness == 0.0
    }

    /// In the scene view a small ellipse or outline is one picture. A larger one has a piece for each row.
    pub fn fits_a_mask(bounds: Area) -> bool {
        bounds.width.max(bounds.height) <= MAX_MASK_SIDE
    }

    pub fn bounds(self, transform: Transform) -> Area {
        let (shape, transform) = self.line_to_rect(transform);
        transform.bounds(shape.width, shape.height)
    }

    /// Calls `paint` with each run of a row that the shape covers inside `clip`.
    pub(super) fn rasterize(self, transform: Transform, clip: Area, mut paint: impl FnMut(i32, Range<i32>)) {
        let (Self { kind, width, height, thickness }, transform) = self.line_to_rect(transform);
        let Some(inverse) = transform.inverse() else { return };
        let inset = |row: i32, by: f32| {
            let inverse = Transform { dx: inverse.dx - by, dy: inverse.dy - by, ..inverse };
            match (kind, width - 2.0 * by, height - 2.0 * by) {
                (_, width, height) if width <= 0.0 || height <= 0.0 => 0..0,
                (ShapeKind::Ellipse, width, height) => inverse.columns_in_ellipse(row, width, height),
                (_, width, height) => inverse.columns_in_box(row, width, height),
            }
        };
        let visible = transform.bounds(width, height).intersection(clip);
        for row in visible.y..visible.bottom() {
            let outer = inset(row, 0.0);
            let hole = Some(thickness).filter(|by| *by > 0.0).map(|by| inset(row, by));
            let hole = hole.filter(|hole| !hole.is_empty()).unwrap_or(outer.end..outer.end);
            for part in [outer.start..hole.start, hole.end..outer.end] {
                let part = part.start.max(visible.x)..part.end.min(visible.right());
                if !part.is_empty() {
                    paint(row, part);
                }
            }
        }
    }
}
