//! Effects on cells. They change colours, and leave letters and digits as they are.

use super::surface::{COVERED, CellSurface, SPACE, TRANSPARENT};
use crate::compose::area::Area;
use crate::compose::color::{CRT_SCANLINES, grey, mix, premultiplied, swapped, vignette};
use crate::compose::effect::Effect;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Cell, Color};

/// Puts all inside the surface's clip through `effect`.
pub fn apply(surface: &mut CellSurface, effect: Effect, pairs: &[[Color; 2]], scratch: &mut Vec<Color>) {
    let area = surface.clip;
    match effect {
        Effect::Shader { .. } => {}
        Effect::Blur { radius } => blur(surface, radius, scratch),
        Effect::Fade { color, amount } => {
            recolor(surface, |_, _, old| mix(old, mix(Color::NONE, premultiplied(color), old.a), amount));
            // A terminal with no colours would go on showing what has faded away.
            for index in surface.indices(area).filter(|_| amount == 255) {
                if surface.cells[index].color == surface.cells[index].background
                    && surface.cells[index].color.a == 255
                {
                    surface.set(index, Cell { glyph: SPACE, ..surface.cells[index] });
                }
            }
        }
        Effect::Greyscale { amount } => recolor(surface, |_, _, old @ Color { r, g, b, a }| {
            let level = (u32::from(r) * 77 + u32::from(g) * 150 + u32::from(b) * 29) >> 8;
            mix(old, grey(level as u8).alpha(a), amount)
        }),
        Effect::PaletteSwap { .. } => recolor(surface, |_, _, old| swapped(old, pairs)),
        Effect::Pixelate { side } => pixelate(surface, side.into(), scratch),
        // Scanlines are half as dark here, since a whole row of text must not go black.
        Effect::Scanlines { amount } => {
            recolor(surface, |_, row, old| old.tinted(row_shade(row, amount / 2)))
        }
        Effect::Crt => recolor(surface, |column, row, old| {
            // The shade has only a few steps, since each change of colour costs the terminal bytes.
            let shade = |step, count| grey(vignette(step, count) | 15);
            let corner = shade(column - area.x, area.width).tinted(shade(row - area.y, area.height));
            old.tinted(corner).tinted(row_shade(row, CRT_SCANLINES / 2))
        }),
    }
}

fn recolor(surface: &mut CellSurface, change: impl Fn(i32, i32, Color) -> Color) {
    for index in surface.indices(surface.clip) {
        let (column, row) = ((index % surface.columns) as i32, (index / surface.columns) as i32);
        let Cell { color, background, .. } = &mut surface.cells[index];
        (*color, *background) = (change(column, row, *color), change(column, row, *background));
    }
}

/// Returns the colour that each cell has from afar, where its glyph blends with its background.
fn apparent_colors<'a>(surface: &CellSurface, scratch: &'a mut Vec<Color>) -> &'a [Color] {
    let apparent = |cell: &Cell| {
        let ink = match char::from_u32(cell.glyph) {
            _ if [SPACE, TRANSPARENT].contains(&cell.glyph) => 0,
            Some('█') => 255,
            Some('\u{2580}'..='\u{259f}') => 128,
            _ => 64,
        };
        mix(cell.background, cell.color, ink)
    };
    scratch.clear();
    scratch.extend(surface.cells.iter().map(apparent));
    scratch
}

/// Returns the mean of `colors` over `area`, which must not be empty.
fn mean(surface: &CellSurface, colors: &[Color], area: Area) -> Color {
    let mut sums = [0_usize; 4];
    for Color { r, g, b, a } in surface.indices(area).map(|index| colors[index]) {
        sums.iter_mut().zip([r, g, b, a]).for_each(|(sum, channel)| *sum += usize::from(channel));
    }
    let [r, g, b, a] = sums.map(|sum| (sum / (area.width * area.height) as usize) as u8);
    Color { r, g, b, a }
}

/// Colours bleed into the cells around them, and glyphs lose some of their contrast.
fn blur(surface: &mut CellSurface, radius: u8, scratch: &mut Vec<Color>) {
    let colors = apparent_colors(surface, scratch);
    let (area, strength) = (surface.clip, radius.saturating_mul(32));
    for row in area.y..area.bottom() {
        for column in area.x..area.right() {
            let (around, index) = (
                mean(surface, colors, Area::new(column - 2, row - 1, 5, 3).intersection(area)),
                surface.index(column, row),
            );
            let Cell { color, background, .. } = &mut surface.cells[index];
            (*color, *background) =
                (mix(*color, around, strength / 3), mix(*background, around, strength / 4 * 3));
        }
    }
}

/// Squares that are smaller than a cell can only make the colours coarser.
fn pixelate(surface: &mut CellSurface, side: i32, scratch: &mut Vec<Color>) {
    if side < CELL_WIDTH {
        let step = 12 * side as u32;
        let coarse = |level: u8, max: u8| ((u32::from(level) + step / 2) / step * step).min(max.into()) as u8;
        return recolor(surface, |_, _, Color { r, g, b, a }| Color {
            r: coarse(r, a),
            g: coarse(g, a),
            b: coarse(b, a),
            a,
        });
    }
    let colors = apparent_colors(surface, scratch);
    let (area, block) = (surface.clip, surface.displayable('█').into());
    let (width, height) = ((side + CELL_WIDTH / 2) / CELL_WIDTH, (side + CELL_HEIGHT / 2) / CELL_HEIGHT);
    for y in (area.y..area.bottom()).step_by(height as usize) {
        for x in (area.x..area.right()).step_by(width as usize) {
            let square = Area::new(x, y, width, height).intersection(area);
            let mean = mean(surface, colors, square);
            for index in surface.indices(square) {
                let cell = Cell { background: mean, ..surface.cells[index] };
                let is_art = ![SPACE, TRANSPARENT, COVERED].contains(&cell.glyph)
                    && !char::from_u32(cell.glyph).is_some_and(char::is_alphanumeric);
                match is_art {
                    true => {
                        let color = mix(mean, cell.color, 128);
                        let background = if surface.ascii { mean } else { color };
                        surface.set(index, Cell { glyph: block, color, background })
                    }
                    false => surface.cells[index] = cell,
                }
            }
        }
    }
}

fn row_shade(row: i32, amount: u8) -> Color {
    grey(if row % 2 == 0 { 255 } else { 255 - amount })
}
