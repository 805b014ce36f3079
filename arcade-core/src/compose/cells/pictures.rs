//! Sprites, pixel buffers and off-screen targets, in cells.

use super::sampler::Sampler;
use super::{COVERED, Cells, SEE_THROUGH, SPACE, Texture, corner};
use crate::assets::{Cel, HALF_CELL};
use crate::compose::mixing::{layered, premultiplied};
use crate::compose::painter::Spot;
use crate::compose::{Area, Transform};
use crate::text;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Cell, Color};

const LEFT_RIGHT: &str = "()[]{}<>/\\◀▶◄►◢◣◥◤▌▐▖▗▘▝▙▟▛▜▚▞┌┐└┘├┤╭╮╰╯╔╗╚╝╱╲←→«»";
const UP_DOWN: &str = "^v/\\▲▼◢◥◣◤▀▄▖▘▗▝▙▛▟▜▚▞┌└┐┘┬┴╭╰╮╯╔╚╗╝╱╲↑↓";

/// Whether it looks mirrored from left to right, and from top to bottom.
fn flips(place: Transform) -> (bool, bool) {
    let mostly_upright = place.xx.abs() + place.yy.abs() > place.xy.abs() + place.yx.abs();
    (mostly_upright && place.xx < 0.0, mostly_upright && place.yy < 0.0)
}

fn mirrored(glyph: char, (across, down): (bool, bool)) -> char {
    let partner = |glyph: char, pairs: &str| {
        pairs
            .chars()
            .position(|known| known == glyph)
            .and_then(|index| pairs.chars().nth(index ^ 1))
            .unwrap_or(glyph)
    };
    let glyph = if across { partner(glyph, LEFT_RIGHT) } else { glyph };
    if down { partner(glyph, UP_DOWN) } else { glyph }
}

impl Cells {
    /// Its text form while it keeps roughly its size and outline, else its picture in half blocks.
    pub(super) fn sprite(&mut self, spot: Spot, cel: &Cel, tint: Color) {
        let (form, mut flipped) = (if self.ascii { &cel.ascii } else { &cel.text }, (false, false));
        if let Spot::Transformed(place) = spot {
            let ((across, down), width, height) = (place.stretch(), cel.picture.width, cel.picture.height);
            let is_level = place.xy == 0.0 && place.yx == 0.0;
            let keeps_outline = is_level || width.max(height) < 2 * width.min(height);
            if !(keeps_outline && across.min(down) >= 0.5 && across.max(down) <= 1.5) {
                return self.half_blocks(spot, width, &cel.picture.pixels, tint);
            }
            flipped = flips(place);
        }
        let (left, top) = corner(spot, form.columns, form.rows);
        for mark in &form.marks {
            let width = || text::glyph(mark.glyph).map_or(1, |(_, width)| width);
            let column =
                if flipped.0 { form.columns.saturating_sub(mark.column + width()) } else { mark.column };
            let row = if flipped.1 { form.rows - 1 - mark.row } else { mark.row };
            let (color, background) = (mark.color.tinted(tint), mark.background.tinted(tint));
            self.put(
                left + column as i32,
                top + row as i32,
                mirrored(mark.glyph, flipped),
                color,
                background,
            );
        }
    }

    pub(super) fn half_blocks(&mut self, spot: Spot, width: usize, pixels: &[Color], tint: Color) {
        let height = pixels.len().checked_div(width).unwrap_or(0);
        let place = snapped(spot);
        let Some(back) = place.inverse() else { return };
        let seen = self.cells_under(place.bounds(width as f32, height as f32));
        let mut room = std::mem::take(&mut self.shares);
        let sampler = Sampler::new(pixels, width, back, seen, &mut room);
        // A small or thin picture must not vanish, so less ink will do until something shows.
        for least in [HALF_CELL / 4, 1] {
            let mut shows = false;
            for row in seen.y..seen.bottom() {
                for column in seen.x..seen.right() {
                    let Some(mark) = sampler.mark(column, row, least) else { continue };
                    let mark = if self.ascii { mark.to_ascii() } else { mark };
                    self.put(column, row, mark.glyph, mark.color.tinted(tint), mark.background.tinted(tint));
                    shows = true;
                }
            }
            if shows {
                break;
            }
        }
        self.shares = room;
    }

    /// Each cell takes the one of `texture` that lands on its middle. A letter shows only once.
    pub(super) fn texture(&mut self, spot: Spot, texture: &Texture, tint: Color) {
        let (place, tint) = (snapped(spot), premultiplied(tint));
        let (cell_width, cell_height) = (CELL_WIDTH as f32, CELL_HEIGHT as f32);
        let (width, height) = (texture.columns as f32 * cell_width, texture.rows as f32 * cell_height);
        let Some(back) = place.inverse() else { return };
        let (seen, flipped) = (self.cells_under(place.bounds(width, height)), flips(place));
        let onto = |transform: Transform, (column, row): (i32, i32)| {
            let (x, y) =
                transform.apply((column as f32 + 0.5) * cell_width, (row as f32 + 0.5) * cell_height);
            ((x / cell_width).floor() as i32, (y / cell_height).floor() as i32)
        };
        let (all, grows) = (Area::new(0, 0, texture.columns as i32, texture.rows as i32), place.stretch());
        for here in
            (seen.y..seen.bottom()).flat_map(|row| (seen.x..seen.right()).map(move |column| (column, row)))
        {
            let (column, row) = onto(back, here);
            if !all.contains(column, row) {
                continue;
            }
            let Cell { glyph, color, background } =
                texture.cells[row as usize * texture.columns + column as usize];
            let letter = char::from_u32(glyph).unwrap_or(' ');
            let is_echo =
                grows.0.max(grows.1) > 1.01 && letter.is_alphanumeric() && onto(place, (column, row)) != here;
            let glyph = match glyph {
                // The wide character on its left has seen to it.
                COVERED if self.cells[self.index(here.0, here.1)].glyph == COVERED => continue,
                COVERED => SPACE,
                _ if is_echo => SEE_THROUGH,
                _ => mirrored(letter, flipped).into(),
            };
            self.lay(here, Cell { glyph, color: color.tinted(tint), background: background.tinted(tint) });
        }
    }

    fn lay(&mut self, (column, row): (i32, i32), over: Cell) {
        let hides_glyph = (over.glyph != SEE_THROUGH && over.color.a > 0) || over.background.a == 255;
        if hides_glyph {
            let glyph = char::from_u32(over.glyph).filter(|_| over.glyph != SEE_THROUGH).unwrap_or(' ');
            self.place(column, row, glyph, |under| {
                (layered(under, over.color), layered(under, over.background))
            });
        } else if over.background.a > 0 {
            let index = self.index(column, row);
            let Cell { color, background, .. } = &mut self.cells[index];
            (*color, *background) = (layered(*color, over.background), layered(*background, over.background));
        }
    }

    /// Those inside the clip that hold any of these pixels.
    fn cells_under(&self, pixels: Area) -> Area {
        let (x, y) = (pixels.x.div_euclid(CELL_WIDTH), pixels.y.div_euclid(CELL_HEIGHT));
        let (right, bottom) =
            ((pixels.right() - 1).div_euclid(CELL_WIDTH), (pixels.bottom() - 1).div_euclid(CELL_HEIGHT));
        Area::new(x, y, right + 1 - x, bottom + 1 - y).within(self.clip)
    }
}

/// Something that only moves goes to the nearest cell, so that it looks the same wherever it is.
fn snapped(spot: Spot) -> Transform {
    match spot {
        Spot::At(..) => {
            let (column, row) = corner(spot, 0, 0);
            Transform::NONE.moved(column * CELL_WIDTH, row * CELL_HEIGHT)
        }
        Spot::Transformed(place) => place,
    }
}
