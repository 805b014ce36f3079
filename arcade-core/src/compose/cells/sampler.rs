//! The half blocks of a picture that lies anywhere on the screen.

use crate::assets::{Mark, half_block, half_block_of};
use crate::compose::{Area, Transform};
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};

/// A half block is square.
const SIDE: i32 = CELL_WIDTH;

/// The picture's columns or rows under one half block, and how many of the screen's show each.
#[derive(Default)]
pub struct Shares {
    all: [(usize, u32); SIDE as usize],
    used: usize,
}

impl Shares {
    /// For the `index`th half block across or down.
    fn new(index: i32, source: impl Fn(f32) -> Option<usize>) -> Self {
        let mut shares = Self::default();
        for source in (index * SIDE..(index + 1) * SIDE).filter_map(|at| source(at as f32 + 0.5)) {
            shares.used += usize::from(shares.iter().last().is_none_or(|(last, _)| *last != source));
            let share = &mut shares.all[shares.used - 1];
            *share = (source, share.1 + 1);
        }
        shares
    }

    fn iter(&self) -> std::slice::Iter<'_, (usize, u32)> {
        self.all[..self.used].iter()
    }
}

pub struct Sampler<'a> {
    pixels: &'a [Color],
    size: (usize, usize),
    /// From the screen to the picture.
    back: Transform,
    cells: Area,
    /// Across and down, unless it is turned. A console's screen that fills a terminal then costs a
    /// few pixels a cell, not 128.
    shares: Option<(&'a [Shares], &'a [Shares])>,
}

impl<'a> Sampler<'a> {
    /// For these `cells` of the screen. `room` is kept between frames, so that none allocates.
    pub fn new(
        pixels: &'a [Color],
        width: usize,
        back: Transform,
        cells: Area,
        room: &'a mut Vec<Shares>,
    ) -> Self {
        let height = pixels.len().checked_div(width).unwrap_or(0);
        let shares = (back.xy == 0.0 && back.yx == 0.0).then(|| {
            let across = |column| Shares::new(column, |x| inside(back.apply(x, 0.0).0, width));
            let down = |half| Shares::new(half, |y| inside(back.apply(0.0, y).1, height));
            room.clear();
            room.extend((cells.x..cells.right()).map(across));
            let columns = room.len();
            room.extend((2 * cells.y..2 * cells.bottom()).map(down));
            room.split_at(columns)
        });
        Self { pixels, size: (width, height), back, cells, shares }
    }

    /// A half shows if at least `least` of its pixels are ink.
    pub fn mark(&self, column: i32, row: i32, least: u32) -> Option<Mark> {
        let Some((across, down)) = &self.shares else {
            let (left, top) = (column * CELL_WIDTH, row * CELL_HEIGHT);
            return half_block(
                |x, y| self.pixel(left + x as i32, top + y as i32).unwrap_or(Color::NONE),
                least,
            );
        };
        let (across, top) = (&across[(column - self.cells.x) as usize], 2 * (row - self.cells.y) as usize);
        let half = |half: usize| {
            down[half].iter().flat_map(|&(y, high)| {
                across.iter().map(move |&(x, wide)| (self.pixels[y * self.size.0 + x], wide * high))
            })
        };
        half_block_of([top, top + 1].map(half), least)
    }

    fn pixel(&self, x: i32, y: i32) -> Option<Color> {
        let (x, y) = self.back.apply(x as f32 + 0.5, y as f32 + 0.5);
        Some(self.pixels[inside(y, self.size.1)? * self.size.0 + inside(x, self.size.0)?])
    }
}

fn inside(at: f32, side: usize) -> Option<usize> {
    (0.0..side as f32).contains(&at).then_some(at as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_api::Rng;

    #[test]
    fn shares_give_the_same_marks_as_every_pixel_does() {
        let (mut rng, cells, mut marks) = (Rng::new(1), Area::new(1, 2, 6, 3), 0);
        for _ in 0..200 {
            let color = |_| Color { a: rng.below(256) as u8, ..Color::hex(rng.below(1 << 24)) };
            let pixels: Vec<_> = (0..20 * 15).map(color).collect();
            let [xx, yy, dx, dy] = [(); 4].map(|()| rng.below(2000) as f32 / 1000.0 - 1.0);
            let back = Transform { xx, yy, dx: dx * 30.0, dy: dy * 30.0, ..Transform::NONE };
            let mut room = Vec::new();
            let quick = Sampler::new(&pixels, 20, back, cells, &mut room);
            let plain = Sampler { shares: None, ..quick };
            for (column, row) in (0..18).map(|index| (cells.x + index % 6, cells.y + index / 6)) {
                assert_eq!(quick.mark(column, row, 16), plain.mark(column, row, 16), "{back:?}");
                marks += usize::from(quick.mark(column, row, 16).is_some());
            }
        }
        assert!(marks > 50, "{marks}");
    }
}
