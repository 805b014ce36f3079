//! Lines, outlines and ellipses, in cells.

use super::Cells;
use crate::compose::frame::tame;
use crate::compose::{Area, Form, Shape, Transform};
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};

/// The side of a half block, in pixels.
const BLOCK: f32 = CELL_WIDTH as f32;

fn cell_of((x, y): (f32, f32)) -> (i32, i32) {
    (tame(x.floor() as i32).div_euclid(CELL_WIDTH), tame(y.floor() as i32).div_euclid(CELL_HEIGHT))
}

/// The same, counted in units of so many pixels.
fn in_units(place: Transform, across: f32, down: f32) -> Transform {
    let Transform { xx, xy, yx, yy, dx, dy } = place;
    Transform {
        xx: xx / across,
        xy: xy / across,
        dx: dx / across,
        yx: yx / down,
        yy: yy / down,
        dy: dy / down,
    }
}

impl Cells {
    pub(super) fn figure(&mut self, place: Transform, shape: Shape, color: Color) {
        let (Shape { form, width, height, thickness }, (across, down)) = (shape, place.stretch());
        let is_thin = thickness > 0.0 && thickness * across.max(down) < BLOCK;
        let size = (width * across).max(height * down);
        match form {
            _ if place.inverse().is_none() => {}
            Form::Line if is_thin => {
                self.line(place.apply(0.5, 0.5), place.apply(width + 0.5, height + 0.5), color)
            }
            Form::Rect if is_thin => self.outline(place, shape, color),
            Form::Ellipse if size < 2.0 * BLOCK => {
                let (column, row) = cell_of(place.apply(width / 2.0, height / 2.0));
                let dot = if size < BLOCK / 2.0 {
                    '·'
                } else if is_thin {
                    '○'
                } else {
                    '●'
                };
                self.put(column, row, self.shown(dot), color, Color::NONE);
            }
            _ if is_thin => self.blocks(place, Shape { thickness: BLOCK / across.min(down), ..shape }, color),
            // Like a translucent rectangle, it leaves the glyphs beneath it.
            _ if color.a < 255 => {
                shape.cover(in_units(place, BLOCK, 2.0 * BLOCK), self.clip, |row, columns| {
                    self.fill_cells(Area::new(columns.start, row, columns.len() as i32, 1), color);
                })
            }
            _ => self.blocks(place, shape, color),
        }
    }

    fn line(&mut self, from: (f32, f32), to: (f32, f32), color: Color) {
        let (right, down) = (to.0 - from.0, to.1 - from.1);
        let glyph = self.shown(match (down / right).abs() {
            4.0.. => '│',
            0.75.. if right * down > 0.0 => '╲',
            0.75.. => '╱',
            _ => '─',
        });
        let (from, to) = (cell_of(from), cell_of(to));
        let (width, height) = ((to.0 - from.0) as f32, (to.1 - from.1) as f32);
        let line = Shape { form: Form::Line, width, height, thickness: 1.0 };
        line.cover(Transform::NONE.moved(from.0, from.1), self.clip, |row, columns| {
            columns.for_each(|column| self.put(column, row, glyph, color, Color::NONE));
        });
    }

    fn outline(&mut self, place: Transform, Shape { width, height, thickness, .. }: Shape, color: Color) {
        let inset = thickness.min(width).min(height) / 2.0;
        let (place, width, height) =
            (place.starting_at(inset, inset), width - 2.0 * inset, height - 2.0 * inset);
        let corners =
            [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|(x, y)| place.apply(x, y));
        for side in [1, 3, 0, 2] {
            self.line(corners[side], corners[(side + 1) % 4], color);
        }
        let [left, top, right, bottom] = place.edges(width, height);
        let ((left, top), (right, bottom)) = (cell_of((left, top)), cell_of((right, bottom)));
        if place.keeps_upright() && left < right && top < bottom {
            for (column, row, glyph) in
                [(left, top, '┌'), (right, top, '┐'), (left, bottom, '└'), (right, bottom, '┘')]
            {
                self.put(column, row, self.shown(glyph), color, Color::NONE);
            }
        }
    }

    fn blocks(&mut self, place: Transform, shape: Shape, color: Color) {
        let clip = Area { y: self.clip.y * 2, height: self.clip.height * 2, ..self.clip };
        let [upper, lower, whole] = ['▀', '▄', '█'].map(|glyph| self.shown(glyph));
        let (shape, place) = shape.without_line(place);
        shape.cover(in_units(place, BLOCK, BLOCK), clip, |half, columns| {
            for column in columns {
                let has_upper = self.cells[self.index(column, half / 2)].glyph == u32::from(upper);
                let glyph = if half % 2 == 0 {
                    upper
                } else if has_upper {
                    whole
                } else {
                    lower
                };
                self.put(column, half / 2, glyph, color, Color::NONE);
            }
        });
    }
}
