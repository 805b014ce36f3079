//! Lines, ellipses and outlines, and which pixels they cover.

use super::{Area, Transform};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Rect,
    Ellipse,
    /// From the pixel at the origin to the one at (`width`, `height`), which may be negative.
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub form: Form,
    pub width: f32,
    pub height: f32,
    /// Of a line, or of the band inside the edge. Zero fills a rectangle or an ellipse.
    pub thickness: f32,
}

impl Shape {
    /// The same pixels as a rectangle or an ellipse: a line becomes a slanted rectangle.
    pub fn without_line(self, place: Transform) -> (Self, Transform) {
        let Self { form: Form::Line, width, height, thickness } = self else { return (self, place) };
        let steps = width.abs().max(height.abs());
        let step = if steps > 0.0 { (width / steps, height / steps) } else { (1.0, 0.0) };
        let (stretch, length) = (place.stretch(), step.0.hypot(step.1));
        // Measured along an axis, a thin line has exactly one pixel for each step.
        let (across, overhang) = match thickness * stretch.0.max(stretch.1) <= 1.0 {
            true if width.abs() >= height.abs() => ((0.0, 1.0), 0.5),
            true => ((1.0, 0.0), 0.5),
            false => ((-step.1 / length, step.0 / length), 0.5 / length),
        };
        let place = place.starting_at(0.5, 0.5).with_axes(step, across);
        let strip =
            Self { form: Form::Rect, width: steps + 2.0 * overhang, height: thickness, thickness: 0.0 };
        (strip, place.starting_at(-overhang, -thickness / 2.0))
    }

    pub fn bounds(self, place: Transform) -> Area {
        let (shape, place) = self.without_line(place);
        place.bounds(shape.width, shape.height)
    }

    /// Calls `paint` with each stretch of a row that it covers inside `clip`.
    pub(super) fn cover(self, place: Transform, clip: Area, mut paint: impl FnMut(i32, Range<i32>)) {
        let (Self { form, width, height, thickness }, place) = self.without_line(place);
        let Some(back) = place.inverse() else { return };
        let inset = |row: i32, by: f32| {
            let back = Transform { dx: back.dx - by, dy: back.dy - by, ..back };
            match (form, width - 2.0 * by, height - 2.0 * by) {
                (_, width, height) if width <= 0.0 || height <= 0.0 => 0..0,
                (Form::Ellipse, width, height) => back.columns_in_ellipse(row, width, height),
                (_, width, height) => back.columns_in_box(row, width, height),
            }
        };
        let seen = place.bounds(width, height).within(clip);
        for row in seen.y..seen.bottom() {
            let outer = inset(row, 0.0);
            let hole = Some(thickness).filter(|by| *by > 0.0).map(|by| inset(row, by));
            let hole = hole.filter(|hole| !hole.is_empty()).unwrap_or(outer.end..outer.end);
            for part in [outer.start..hole.start, hole.end..outer.end] {
                let part = part.start.max(seen.x)..part.end.min(seen.right());
                if !part.is_empty() {
                    paint(row, part);
                }
            }
        }
    }
}
