//! Sprites, pixel buffers and off-screen targets, in cells.

use super::sampler::{Sampler, Weights};
use super::surface::{COVERED, CellSurface, SPACE, TRANSPARENT, Texture, top_left_cell};
use crate::assets::{Cel, HALF_CELL, mirrored};
use crate::compose::area::Area;
use crate::compose::color::{composite, premultiplied};
use crate::compose::painter::Position;
use crate::compose::transform::Transform;
use crate::text;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Cell, Color};

/// Returns whether the transform looks like a flip from left to right, and from top to bottom.
pub fn flips(transform: Transform) -> (bool, bool) {
    let mostly_upright = transform.xx.abs() + transform.yy.abs() > transform.xy.abs() + transform.yx.abs();
    (mostly_upright && transform.xx < 0.0, mostly_upright && transform.yy < 0.0)
}

/// Draws the text form while the sprite keeps roughly its size and outline, and otherwise half blocks.
pub fn draw_sprite(
    surface: &mut CellSurface,
    position: Position,
    cel: &Cel,
    tint: Color,
    scratch: &mut Vec<Weights>,
) {
    let (form, mut flipped) = (if surface.ascii { &cel.ascii } else { &cel.text }, (false, false));
    if let Position::Transformed(transform) = position {
        let ((across, down), width, height) = (transform.scale(), cel.picture.width, cel.picture.height);
        let is_unrotated = transform.xy == 0.0 && transform.yx == 0.0;
        let keeps_outline = is_unrotated || width.max(height) < 2 * width.min(height);
        if !(keeps_outline && across.min(down) >= 0.5 && across.max(down) <= 1.5) {
            return draw_half_blocks(surface, position, width, &cel.picture.pixels, tint, scratch);
        }
        flipped = flips(transform);
    }
    let (left, top) = top_left_cell(position, form.columns, form.rows);
    for mark in &form.marks {
        let width = || text::glyph(mark.glyph).map_or(1, |(_, width)| width);
        let column = if flipped.0 { form.columns.saturating_sub(mark.column + width()) } else { mark.column };
        let row = if flipped.1 { form.rows - 1 - mark.row } else { mark.row };
        let (color, background) = (mark.color.tinted(tint), mark.background.tinted(tint));
        surface.put_art(
            left + column as i32,
            top + row as i32,
            mirrored(mark.glyph, flipped),
            color,
            background,
        );
    }
}

pub fn draw_half_blocks(
    surface: &mut CellSurface,
    position: Position,
    width: usize,
    pixels: &[Color],
    tint: Color,
    scratch: &mut Vec<Weights>,
) {
    let height = pixels.len().checked_div(width).unwrap_or(0);
    let transform = snapped(position);
    let Some(inverse) = transform.inverse() else { return };
    let visible = cells_under(surface, transform.bounds(width as f32, height as f32));
    let sampler = Sampler::new(pixels, width, inverse, visible, scratch);
    // A small or thin picture must not vanish, so less ink will do until something shows.
    for min_ink in [HALF_CELL / 4, 1] {
        let mut is_drawn = false;
        for row in visible.y..visible.bottom() {
            for column in visible.x..visible.right() {
                let Some(mark) = sampler.mark(column, row, min_ink) else { continue };
                let mark = if surface.ascii { mark.to_ascii() } else { mark };
                surface.put_art(
                    column,
                    row,
                    mark.glyph,
                    mark.color.tinted(tint),
                    mark.background.tinted(tint),
                );
                is_drawn = true;
            }
        }
        if is_drawn {
            break;
        }
    }
}

/// Each cell takes the one of `texture` that lands on its centre. A letter shows only once.
pub fn draw_texture(surface: &mut CellSurface, position: Position, texture: &Texture, tint: Color) {
    let (transform, tint) = (snapped(position), premultiplied(tint));
    let (cell_width, cell_height) = (CELL_WIDTH as f32, CELL_HEIGHT as f32);
    let (width, height) = (texture.columns as f32 * cell_width, texture.rows as f32 * cell_height);
    let Some(inverse) = transform.inverse() else { return };
    let (visible, flipped) = (cells_under(surface, transform.bounds(width, height)), flips(transform));
    let map_cell = |transform: Transform, (column, row): (i32, i32)| {
        let (x, y) = transform.apply((column as f32 + 0.5) * cell_width, (row as f32 + 0.5) * cell_height);
        ((x / cell_width).floor() as i32, (y / cell_height).floor() as i32)
    };
    let (all, scale) = (Area::new(0, 0, texture.columns as i32, texture.rows as i32), transform.scale());
    for here in (visible.y..visible.bottom())
        .flat_map(|row| (visible.x..visible.right()).map(move |column| (column, row)))
    {
        let (column, row) = map_cell(inverse, here);
        if !all.contains(column, row) {
            continue;
        }
        let Cell { glyph, color, background } =
            texture.cells[row as usize * texture.columns + column as usize];
        let letter = char::from_u32(glyph).unwrap_or(' ');
        let is_duplicate = scale.0.max(scale.1) > 1.01
            && letter.is_alphanumeric()
            && map_cell(transform, (column, row)) != here;
        let glyph = match glyph {
            // The wide character to the left has already covered this cell.
            COVERED if surface.cells[surface.index(here.0, here.1)].glyph == COVERED => continue,
            COVERED => SPACE,
            _ if is_duplicate => TRANSPARENT,
            _ => mirrored(letter, flipped).into(),
        };
        composite_cell(
            surface,
            here,
            Cell { glyph, color: color.tinted(tint), background: background.tinted(tint) },
        );
    }
}

fn composite_cell(surface: &mut CellSurface, (column, row): (i32, i32), over: Cell) {
    let hides_glyph = (over.glyph != TRANSPARENT && over.color.a > 0) || over.background.a == 255;
    if hides_glyph {
        let glyph = char::from_u32(over.glyph).filter(|_| over.glyph != TRANSPARENT).unwrap_or(' ');
        surface.put_with(column, row, glyph, |under| {
            (composite(under, over.color), composite(under, over.background))
        });
    } else if over.background.a > 0 {
        let index = surface.index(column, row);
        let Cell { color, background, .. } = &mut surface.cells[index];
        (*color, *background) = (composite(*color, over.background), composite(*background, over.background));
    }
}

/// Returns the cells inside the clip that hold any of these pixels.
fn cells_under(surface: &CellSurface, pixels: Area) -> Area {
    let (x, y) = (pixels.x.div_euclid(CELL_WIDTH), pixels.y.div_euclid(CELL_HEIGHT));
    let (right, bottom) =
        ((pixels.right() - 1).div_euclid(CELL_WIDTH), (pixels.bottom() - 1).div_euclid(CELL_HEIGHT));
    Area::new(x, y, right + 1 - x, bottom + 1 - y).intersection(surface.clip)
}

/// A picture with no transform goes to the nearest cell, so that it looks the same wherever it is.
fn snapped(position: Position) -> Transform {
    match position {
        Position::At(..) => {
            let (column, row) = top_left_cell(position, 0, 0);
            Transform::IDENTITY.translated(column * CELL_WIDTH, row * CELL_HEIGHT)
        }
        Position::Transformed(transform) => transform,
    }
}
