//! The frame that the terminal shows: which of its cells the next one changes, and their dots.

use crate::layout::{Axis, Layout};
use arcade_api::{Color, Patch};
use std::ops::Range;

/// A row that has changed is searched in long stretches, and those in short ones.
const STRETCHES: [usize; 2] = [64, 4];

pub struct Picture {
    pub layout: Layout,
    pixels: Vec<Color>,
    /// For each of the terminal's cells.
    changed: Vec<bool>,
}

impl Picture {
    /// All of it counts as changed.
    pub fn new(layout: Layout, pixels: &[Color]) -> Self {
        let changed = vec![false; layout.x.room * layout.y.room];
        let mut picture = Self { layout, pixels: pixels.to_vec(), changed };
        picture.mark(layout.cells());
        picture
    }

    /// Takes on the next frame, which has the same size.
    pub fn update(&mut self, pixels: &[Color]) {
        self.changed.fill(false);
        let Layout { x, y } = self.layout;
        for row in 0..y.side {
            let line = row * x.side..(row + 1) * x.side;
            let (new, old) = (&pixels[line.clone()], &self.pixels[line.clone()]);
            let differs = |part: &Range<usize>| {
                Color::bytes_of(&new[part.clone()]) != Color::bytes_of(&old[part.clone()])
            };
            if differs(&(0..x.side)) {
                let long = split(0..x.side, STRETCHES[0]).filter(differs);
                for part in long.flat_map(|part| split(part, STRETCHES[1])).filter(differs) {
                    for row in y.cells_of(row..row + 1) {
                        self.changed[row * x.room..][x.cells_of(part.clone())].fill(true);
                    }
                }
                self.pixels[line].copy_from_slice(new);
            }
        }
    }

    fn mark(&mut self, cells: Patch) {
        for row in cells.rows {
            self.changed[row * self.layout.x.room..][cells.columns.clone()].fill(true);
        }
    }

    /// For each of the terminal's cells in this row.
    pub fn changes(&self, row: usize) -> &[bool] {
        &self.changed[row * self.layout.x.room..][..self.layout.x.room]
    }

    /// The dots of these cells, row by row.
    pub fn dots(&self, cells: &Patch) -> Vec<Color> {
        let Layout { x, y } = self.layout;
        let (width, height) = self.layout.dots_in(cells);
        let (columns, rows) = (within(x, &cells.columns), within(y, &cells.rows));
        let mut dots = vec![Color::NIGHT; width * height];
        let lines = dots.chunks_mut(width).zip(rows);
        if x.shown < x.side || y.shown < y.side {
            for (line, row) in lines {
                line.iter_mut().zip(columns.clone()).for_each(|(dot, column)| *dot = self.blend(column, row));
            }
        } else {
            let sources: Vec<_> = columns.map(|column| column * x.side / x.shown).collect();
            for (line, row) in lines {
                let pixels = &self.pixels[row * y.side / y.shown * x.side..];
                line.iter_mut().zip(&sources).for_each(|(dot, source)| *dot = pixels[*source]);
            }
        }
        dots
    }

    /// The pixels under a dot, each by its share.
    fn blend(&self, column: usize, row: usize) -> Color {
        let Layout { x, y } = self.layout;
        let (mut mean, across) = (Mean::default(), shares(x, column));
        for (row, height) in shares(y, row) {
            let line = &self.pixels[row * x.side..];
            across.clone().for_each(|(column, width)| mean.add(line[column], width * height));
        }
        mean.color()
    }
}

pub fn split(whole: Range<usize>, most: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    whole.clone().step_by(most).map(move |start| start..whole.end.min(start + most))
}

/// The dots of `cells` that show the frame, counted from its edge.
fn within(axis: Axis, cells: &Range<usize>) -> Range<usize> {
    cells.start * axis.cell - axis.start..(cells.end * axis.cell - axis.start).min(axis.shown)
}

/// The frame's pixels under a dot, and how much of each.
fn shares(Axis { side, shown, .. }: Axis, dot: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    let (start, end) = (dot * side, (dot + 1) * side);
    (start / shown..end.div_ceil(shown))
        .map(move |pixel| (pixel, end.min((pixel + 1) * shown) - start.max(pixel * shown)))
}

/// Averages light rather than its codes, or small bright things would vanish in the dark.
#[derive(Default)]
pub struct Mean {
    squares: [u64; 3],
    weight: u64,
}

impl Mean {
    pub fn add(&mut self, Color { r, g, b, .. }: Color, weight: usize) {
        let (square, weight) = (|channel: u8| u64::from(channel) * u64::from(channel), weight as u64);
        self.squares[0] += square(r) * weight;
        self.squares[1] += square(g) * weight;
        self.squares[2] += square(b) * weight;
        self.weight += weight;
    }

    pub fn color(&self) -> Color {
        let [r, g, b] = self.squares.map(|sum| ((sum as f32 / self.weight as f32).sqrt() + 0.5) as u8);
        Color { r, g, b, a: 255 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::Shape;
    use arcade_api::Rng;

    #[test]
    fn no_cell_changes_unnoticed_at_any_size() {
        let mut rng = Rng::new(1);
        for round in 0..300 {
            let mut size = |most: u32| (rng.below(most) as usize + 1, rng.below(most) as usize + 1);
            let (frame, room, cell) = (size(90), size(20), size(9));
            let layouts = [
                Layout::of_images(Shape::new(frame, 1.0), room, cell, None),
                Layout::of_blocks(Shape::new(frame, 1.0), room, None),
            ];
            let (layout, mut pixels) = (layouts[round % 2], vec![Color::hex(0); frame.0 * frame.1]);
            let (before, mut after) = (Picture::new(layout, &pixels), Picture::new(layout, &pixels));
            pixels[rng.below((frame.0 * frame.1) as u32) as usize] = Color::WHITE;
            after.update(&pixels);
            for row in layout.cells().rows {
                for column in layout.cells().columns.filter(|column| !after.changes(row)[*column]) {
                    let cell = Patch { columns: column..column + 1, rows: row..row + 1 };
                    assert_eq!(before.dots(&cell), after.dots(&cell), "{layout:?}");
                }
            }
            assert_eq!(after.pixels, pixels);
            after.update(&pixels);
            assert!(!after.changed.contains(&true));
        }
    }

    #[test]
    fn shrinking_keeps_flat_colours_and_a_trace_of_small_things() {
        let mut pixels = vec![Color::hex(0); 8 * 16];
        pixels[..64].fill(Color::TEAL);
        pixels[100] = Color::hex(0xff_ffff);
        let picture = Picture::new(Layout::of_blocks(Shape::new((8, 16), 1.0), (1, 1), None), &pixels);
        assert_eq!(picture.dots(&picture.layout.cells()), [Color::TEAL, Color::hex(0x20_2020)]);
    }
}
