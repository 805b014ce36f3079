//! Effects on pixels.

use super::blur::Blur;
use super::quad::{Quad, map_row, zip_rows};
use super::surface::PixelSurface;
use crate::compose::area::Area;
use crate::compose::color::{CRT_SCANLINES, grey, premultiplied, swapped, vignette};
use crate::compose::effect::Effect;
use arcade_api::Color;

const CRT_GLOW_RADIUS: u8 = 5;
const CRT_GLOW: u8 = 120;

/// Puts all inside the surface's clip through `effect`.
pub fn apply(
    surface: &mut PixelSurface,
    effect: Effect,
    pairs: &[[Color; 2]],
    blur: &mut Blur,
    scratch: &mut Vec<Color>,
) {
    let area = surface.clip;
    if area.is_empty() {
        return;
    }
    match effect {
        Effect::Shader { .. } => {}
        Effect::Blur { radius } => {
            let blurred = blur.rows(surface.pixels_from(area), surface.stride(), area.size(), radius);
            surface.rows(area).zip(blurred).for_each(|(row, new)| row.copy_from_slice(&new[..row.len()]));
        }
        Effect::Fade { color, amount } => {
            let (color, amount) = (Quad::of(premultiplied(color)), Quad::splat(amount.into()));
            let fade = |quad: Quad| quad.mix((color * quad.alpha()).div_255(), amount);
            surface.rows(area).for_each(|row| map_row(row, fade));
        }
        Effect::Greyscale { amount } => {
            let amount = Quad::splat(amount.into());
            surface.rows(area).for_each(|row| map_row(row, |quad| quad.mix(quad.grey(), amount)));
        }
        Effect::PaletteSwap { .. } => surface.rows(area).for_each(|row| swap_colors(row, pairs)),
        Effect::Pixelate { side } => pixelate(surface, area, side.into()),
        Effect::Scanlines { amount } => {
            let shade = Quad::of(grey(255 - amount));
            let odd_rows = surface.rows(area).skip(usize::from(area.y % 2 == 0)).step_by(2);
            odd_rows.for_each(|row| map_row(row, |quad| quad.tinted(shade)));
        }
        Effect::Crt => {
            scratch.clear();
            scratch.extend((0..area.width).map(|x| grey(vignette(x, area.width))));
            let glow = blur.rows(surface.pixels_from(area), surface.stride(), area.size(), CRT_GLOW_RADIUS);
            let strength = Quad::of(grey(CRT_GLOW).alpha(0));
            for (y, (row, glow)) in (0..).zip(surface.rows(area).zip(glow)) {
                let line = grey(if (area.y + y) % 2 == 0 { 255 } else { 255 - CRT_SCANLINES });
                let shade = Quad::of(line.tinted(grey(vignette(y, area.height))));
                zip_rows(row, glow, |quad, glow| quad.mix(quad.alpha(), glow.tinted(strength)));
                zip_rows(row, scratch, |quad, side| quad.tinted(side).tinted(shade));
            }
        }
    }
}

/// Pixel art comes in runs, so each run is looked up once.
fn swap_colors(row: &mut [Color], pairs: &[[Color; 2]]) {
    for run in row.chunk_by_mut(|a, b| a == b) {
        run.fill(swapped(run[0], pairs));
    }
}

fn pixelate(surface: &mut PixelSurface, area: Area, side: i32) {
    for y in (area.y..area.bottom()).step_by(side as usize) {
        for x in (area.x..area.right()).step_by(side as usize) {
            let square = Area::new(x, y, side, side).intersection(area);
            let count = (square.width * square.height) as u32;
            let mut sums = [count / 2; 4];
            for Color { r, g, b, a } in surface.rows(square).flatten() {
                sums.iter_mut().zip([r, g, b, a]).for_each(|(sum, channel)| *sum += u32::from(*channel));
            }
            let [r, g, b, a] = sums.map(|sum| (sum / count) as u8);
            surface.rows(square).for_each(|row| row.fill(Color { r, g, b, a }));
        }
    }
}
