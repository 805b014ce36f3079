//! Effects on cells. They change colours, and leave letters and digits as they are.

use super::{COVERED, Cells, SEE_THROUGH, SPACE};
use crate::compose::mixing::{CRT_SCANLINES, corner_shade, grey, mix, premultiplied, swapped};
use crate::compose::{Area, Effect};
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use arcade_api::{Cell, Color};

impl Cells {
    pub(super) fn apply(&mut self, effect: Effect, pairs: &[[Color; 2]]) {
        let area = self.clip;
        match effect {
            Effect::Blur { radius } => self.blur(radius),
            Effect::Fade { color, amount } => {
                self.recolor(|_, _, old| mix(old, mix(Color::NONE, premultiplied(color), old.a), amount));
                // A terminal with no colours would go on showing what has faded away.
                for index in self.indices(area).filter(|_| amount == 255) {
                    if self.cells[index].color == self.cells[index].background
                        && self.cells[index].color.a == 255
                    {
                        self.set(index, Cell { glyph: SPACE, ..self.cells[index] });
                    }
                }
            }
            Effect::Greyscale { amount } => self.recolor(|_, _, old @ Color { r, g, b, a }| {
                let level = (u32::from(r) * 77 + u32::from(g) * 150 + u32::from(b) * 29) >> 8;
                mix(old, grey(level as u8).alpha(a), amount)
            }),
            Effect::PaletteSwap { .. } => self.recolor(|_, _, old| swapped(old, pairs)),
            Effect::Pixelate { side } => self.pixelate(side.into()),
            // A whole row of text must not go black.
            Effect::Scanlines { amount } => {
                self.recolor(|_, row, old| old.tinted(row_shade(row, amount / 2)))
            }
            Effect::Crt => self.recolor(|column, row, old| {
                // In a few steps, since each change of colour costs the terminal bytes.
                let shade = |step, count| grey(corner_shade(step, count) | 15);
                let corner = shade(column - area.x, area.width).tinted(shade(row - area.y, area.height));
                old.tinted(corner).tinted(row_shade(row, CRT_SCANLINES / 2))
            }),
        }
    }

    fn recolor(&mut self, change: impl Fn(i32, i32, Color) -> Color) {
        for index in self.indices(self.clip) {
            let (column, row) = ((index % self.columns) as i32, (index / self.columns) as i32);
            let Cell { color, background, .. } = &mut self.cells[index];
            (*color, *background) = (change(column, row, *color), change(column, row, *background));
        }
    }

    /// Notes how each cell looks from afar.
    fn squint(&mut self) {
        let from_afar = |cell: &Cell| {
            let ink = match char::from_u32(cell.glyph) {
                _ if [SPACE, SEE_THROUGH].contains(&cell.glyph) => 0,
                Some('█') => 255,
                Some('\u{2580}'..='\u{259f}') => 128,
                _ => 64,
            };
            mix(cell.background, cell.color, ink)
        };
        self.colors.clear();
        self.colors.extend(self.cells.iter().map(from_afar));
    }

    /// How `area`, which is not empty, looked from afar.
    fn mean(&self, area: Area) -> Color {
        let mut sums = [0_usize; 4];
        for Color { r, g, b, a } in self.indices(area).map(|index| self.colors[index]) {
            sums.iter_mut().zip([r, g, b, a]).for_each(|(sum, channel)| *sum += usize::from(channel));
        }
        let [r, g, b, a] = sums.map(|sum| (sum / (area.width * area.height) as usize) as u8);
        Color { r, g, b, a }
    }

    /// Colours bleed into the cells around them, and glyphs lose some of their contrast.
    fn blur(&mut self, radius: u8) {
        self.squint();
        let (area, strength) = (self.clip, radius.saturating_mul(32));
        for row in area.y..area.bottom() {
            for column in area.x..area.right() {
                let (around, index) =
                    (self.mean(Area::new(column - 2, row - 1, 5, 3).within(area)), self.index(column, row));
                let Cell { color, background, .. } = &mut self.cells[index];
                (*color, *background) =
                    (mix(*color, around, strength / 3), mix(*background, around, strength / 4 * 3));
            }
        }
    }

    /// Squares that are smaller than a cell can only make the colours coarser.
    fn pixelate(&mut self, side: i32) {
        if side < CELL_WIDTH {
            let step = 12 * side as u32;
            let coarse =
                |level: u8, most: u8| ((u32::from(level) + step / 2) / step * step).min(most.into()) as u8;
            return self.recolor(|_, _, Color { r, g, b, a }| Color {
                r: coarse(r, a),
                g: coarse(g, a),
                b: coarse(b, a),
                a,
            });
        }
        self.squint();
        let (area, block) = (self.clip, self.shown('█').into());
        let (width, height) = ((side + CELL_WIDTH / 2) / CELL_WIDTH, (side + CELL_HEIGHT / 2) / CELL_HEIGHT);
        for y in (area.y..area.bottom()).step_by(height as usize) {
            for x in (area.x..area.right()).step_by(width as usize) {
                let square = Area::new(x, y, width, height).within(area);
                let mean = self.mean(square);
                for index in self.indices(square) {
                    let cell = Cell { background: mean, ..self.cells[index] };
                    let is_art = ![SPACE, SEE_THROUGH, COVERED].contains(&cell.glyph)
                        && !char::from_u32(cell.glyph).is_some_and(char::is_alphanumeric);
                    match is_art {
                        true => {
                            self.set(index, Cell { glyph: block, color: mix(mean, cell.color, 128), ..cell })
                        }
                        false => self.cells[index] = cell,
                    }
                }
            }
        }
    }
}

fn row_shade(row: i32, amount: u8) -> Color {
    grey(if row % 2 == 0 { 255 } else { 255 - amount })
}
