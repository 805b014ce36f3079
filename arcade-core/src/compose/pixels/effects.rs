//! Effects on pixels.

use super::Pixels;
use super::quad::{Quad, change, combine};
use super::sheet::Sheet;
use crate::compose::mixing::{CRT_SCANLINES, corner_shade, grey, premultiplied, swapped};
use crate::compose::{Area, Effect};
use arcade_api::Color;

const CRT_GLOW_RADIUS: u8 = 5;
const CRT_GLOW: u8 = 120;

impl Pixels {
    pub(super) fn apply(&mut self, effect: Effect, pairs: &[[Color; 2]]) {
        let mut sheet = Sheet::new(&mut self.picture, self.origin, self.clip);
        let area = self.clip;
        if area.is_empty() {
            return;
        }
        match effect {
            Effect::Blur { radius } => {
                let blurred = self.blur.rows(sheet.starting_at(area), sheet.stride(), area.size(), radius);
                sheet.rows(area).zip(blurred).for_each(|(row, new)| row.copy_from_slice(&new[..row.len()]));
            }
            Effect::Fade { color, amount } => {
                let (color, amount) = (Quad::of(premultiplied(color)), Quad::all(amount.into()));
                let fade = |quad: Quad| quad.mix((color * quad.alpha()).over_255(), amount);
                sheet.rows(area).for_each(|row| change(row, fade));
            }
            Effect::Greyscale { amount } => {
                let amount = Quad::all(amount.into());
                sheet.rows(area).for_each(|row| change(row, |quad| quad.mix(quad.grey(), amount)));
            }
            Effect::PaletteSwap { .. } => sheet.rows(area).for_each(|row| swap_colors(row, pairs)),
            Effect::Pixelate { side } => pixelate(&mut sheet, area, side.into()),
            Effect::Scanlines { amount } => {
                let shade = Quad::of(grey(255 - amount));
                let odd_rows = sheet.rows(area).skip(usize::from(area.y % 2 == 0)).step_by(2);
                odd_rows.for_each(|row| change(row, |quad| quad.tinted(shade)));
            }
            Effect::Crt => {
                self.line.clear();
                self.line.extend((0..area.width).map(|x| grey(corner_shade(x, area.width))));
                let glow =
                    self.blur.rows(sheet.starting_at(area), sheet.stride(), area.size(), CRT_GLOW_RADIUS);
                let strength = Quad::of(grey(CRT_GLOW).alpha(0));
                for (y, (row, glow)) in (0..).zip(sheet.rows(area).zip(glow)) {
                    let line = grey(if (area.y + y) % 2 == 0 { 255 } else { 255 - CRT_SCANLINES });
                    let shade = Quad::of(line.tinted(grey(corner_shade(y, area.height))));
                    combine(row, glow, |quad, glow| quad.mix(quad.alpha(), glow.tinted(strength)));
                    combine(row, &self.line, |quad, side| quad.tinted(side).tinted(shade));
                }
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

fn pixelate(sheet: &mut Sheet, area: Area, side: i32) {
    for y in (area.y..area.bottom()).step_by(side as usize) {
        for x in (area.x..area.right()).step_by(side as usize) {
            let square = Area::new(x, y, side, side).within(area);
            let count = (square.width * square.height) as u32;
            let mut sums = [count / 2; 4];
            for Color { r, g, b, a } in sheet.rows(square).flatten() {
                sums.iter_mut().zip([r, g, b, a]).for_each(|(sum, channel)| *sum += u32::from(*channel));
            }
            let [r, g, b, a] = sums.map(|sum| (sum / count) as u8);
            sheet.rows(square).for_each(|row| row.fill(Color { r, g, b, a }));
        }
    }
}
