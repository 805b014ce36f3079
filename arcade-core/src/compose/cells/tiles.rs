//! Tiles of any size, in cells. Each cell goes to the tile that covers its middle, so a wall has no seams.

use super::pictures::flips;
use super::surface::CellSurface;
use crate::assets::{Cel, GROUND, Mark, WALL, blend, mirrored};
use crate::compose::area::Area;
use crate::compose::coord::clamp_coord;
use crate::compose::transform::Transform;
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};

/// A half block is square.
const HALF: i32 = CELL_WIDTH;

/// `transform` must keep a rectangle upright.
pub fn draw_tile(surface: &mut CellSurface, transform: Transform, cel: &Cel, tint: Color) {
    let (width, height) = (cel.picture.width as f32, cel.picture.height as f32);
    let whole = pixels(transform.edges(width, height));
    if whole.intersection(surface.clip.to_pixels()).is_empty() {
        return;
    }
    // Low tiles share their cells, and only the glyphs of the full form say which part is filled.
    let is_low = whole.height < CELL_HEIGHT;
    let form = if surface.ascii && !is_low { &cel.ascii } else { &cel.text };
    let (across, down) = (width / form.columns as f32, height / form.rows as f32);
    for mark in &form.marks {
        let place = transform.with_origin(mark.column as f32 * across, mark.row as f32 * down);
        let (area, glyph) = (pixels(place.edges(across, down)), mirrored(mark.glyph, flips(transform)));
        let mark =
            Mark { glyph, color: mark.color.tinted(tint), background: mark.background.tinted(tint), ..*mark };
        match (is_low, glyph) {
            (true, _) => draw_low(surface, area, mark),
            (false, GROUND) => surface.fill(area.to_cells(), mark.background),
            (false, _) => for_each(area.to_cells().intersection(surface.clip), |column, row| {
                surface.put_art(column, row, glyph, mark.color, mark.background);
            }),
        }
    }
}

fn draw_low(surface: &mut CellSurface, area: Area, mark: Mark) {
    let nearest = |edge: i32| (edge + HALF / 2).div_euclid(HALF);
    let (left, top, clip) = (nearest(area.x), nearest(area.y), surface.clip);
    let halves = Area::new(left, top, nearest(area.right()) - left, nearest(area.bottom()) - top);
    for_each(halves.intersection(Area { y: 2 * clip.y, height: 2 * clip.height, ..clip }), |column, half| {
        let (row, is_upper) = (half / 2, half % 2 == 0);
        let index = surface.index(column, row);
        let cell = &mut surface.cells[index];
        match mark.glyph {
            GROUND => cell.background = blend(cell.background, mark.background),
            WALL | '█' | '▀' | '▄' => {
                let under = char::from_u32(cell.glyph).unwrap_or(' ');
                let (own, other) = if is_upper { ('▀', '▄') } else { ('▄', '▀') };
                let is_full = [other, WALL].map(|glyph| surface.displayable(glyph)).contains(&under);
                let glyph = surface.displayable(if is_full { WALL } else { own });
                surface.put_art(column, row, glyph, mark.color, Color::NONE);
            }
            glyph => surface.put_art(column, row, surface.displayable(glyph), mark.color, mark.background),
        }
    });
}

fn pixels(edges: [f32; 4]) -> Area {
    let [left, top, right, bottom] = edges.map(|edge| clamp_coord((edge + 0.5).floor() as i32));
    Area::new(left, top, right - left, bottom - top)
}

fn for_each(area: Area, mut visit: impl FnMut(i32, i32)) {
    (area.y..area.bottom()).for_each(|row| (area.x..area.right()).for_each(|column| visit(column, row)));
}
