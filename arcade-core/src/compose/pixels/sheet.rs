//! The pixels that are being painted, and how pictures go onto them.

use super::quad::{Quad, change, combine};
use crate::assets::Picture;
use crate::compose::frame::NO_TINT;
use crate::compose::mixing::premultiplied;
use crate::compose::painter::Spot;
use crate::compose::{Area, Transform};
use arcade_api::Color;

/// Its colours are premultiplied, which on the opaque screen makes no difference.
pub(super) struct Sheet<'a> {
    picture: &'a mut Picture,
    /// Where the picture's top left corner is.
    origin: (i32, i32),
    /// Lies inside the picture.
    clip: Area,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alpha {
    Opaque,
    Straight,
    Premultiplied,
}

#[derive(Clone, Copy)]
pub(super) struct Image<'a> {
    pub width: usize,
    pub height: usize,
    pub pixels: &'a [Color],
    pub alpha: Alpha,
}

impl<'a> Image<'a> {
    pub fn of(picture: &'a Picture, alpha: Alpha) -> Self {
        Self { width: picture.width, height: picture.height, pixels: &picture.pixels, alpha }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(picture: &'a mut Picture, origin: (i32, i32), clip: Area) -> Self {
        Self { picture, origin, clip }
    }

    pub fn stride(&self) -> usize {
        self.picture.width
    }

    /// The pixels from the corner of `area` on.
    pub fn starting_at(&self, area: Area) -> &[Color] {
        &self.picture.pixels[self.index(area)..]
    }

    /// `area` must be inside the clip.
    #[inline(always)]
    pub fn rows(&mut self, area: Area) -> impl Iterator<Item = &mut [Color]> {
        let (start, stride) = (if area.is_empty() { 0 } else { self.index(area) }, self.stride().max(1));
        let rows = self.picture.pixels[start..].chunks_mut(stride).take(area.height as usize);
        rows.map(move |row| &mut row[..area.width as usize])
    }

    pub fn fill(&mut self, area: Area, color: Color) {
        let (rows, over) = (self.rows(area.within(self.clip)), Quad::of(color));
        match color.a {
            0 => {}
            255 => rows.for_each(|row| row.fill(color)),
            _ => rows.for_each(|row| change(row, |quad| quad.under(over))),
        }
    }

    /// `line` is room to work in.
    #[inline(always)]
    pub fn draw(&mut self, spot: Spot, image: Image, tint: Color, line: &mut Vec<Color>) {
        let (plain, tint) =
            (tint == NO_TINT, if image.alpha == Alpha::Premultiplied { premultiplied(tint) } else { tint });
        // Chosen once for the image, so that each row is one tight loop.
        match (image.alpha, plain) {
            (Alpha::Opaque, true) => self.lay(spot, image, line, <[Color]>::copy_from_slice),
            (Alpha::Straight, true) => {
                self.lay(spot, image, line, |row, over| combine(row, over, Quad::under))
            }
            (Alpha::Opaque | Alpha::Straight, false) => self.lay(spot, image, line, |row, over| {
                combine(row, over, |quad, over| quad.under(over.tinted(Quad::of(tint))));
            }),
            (Alpha::Premultiplied, _) => self.lay(spot, image, line, |row, over| {
                combine(row, over, |quad, over| quad.under_premultiplied(over.tinted(Quad::of(tint))));
            }),
        }
    }

    fn lay(&mut self, spot: Spot, image: Image, line: &mut Vec<Color>, lay: impl Fn(&mut [Color], &[Color])) {
        let (x, y) = match spot {
            Spot::At(x, y) => (x, y),
            Spot::Transformed(place) => return self.lay_transformed(place, image, line, &lay),
        };
        let seen = Area::new(x, y, image.width as i32, image.height as i32).within(self.clip);
        if seen.is_empty() {
            return;
        }
        let (mut to, stride, width) = (self.index(seen), self.stride(), seen.width as usize);
        let mut from = (seen.y - y) as usize * image.width + (seen.x - x) as usize;
        for _ in 0..seen.height {
            lay(&mut self.picture.pixels[to..to + width], &image.pixels[from..from + width]);
            (to, from) = (to + stride, from + image.width);
        }
    }

    /// Each pixel takes the one of `image` that lands on its middle, so pixel art stays crisp.
    fn lay_transformed(
        &mut self,
        place: Transform,
        image: Image,
        line: &mut Vec<Color>,
        lay: &dyn Fn(&mut [Color], &[Color]),
    ) {
        let (width, height) = (image.width as f32, image.height as f32);
        let Some(back) = place.inverse().filter(|_| !image.pixels.is_empty()) else { return };
        let seen = place.bounds(width, height).within(self.clip);
        let fixed = |number: f32| (f64::from(number).clamp(-65536.0, 65536.0) * f64::from(1 << 24)) as i64;
        let index = |fixed: i64, side: usize| (fixed >> 24).clamp(0, side as i64 - 1) as usize;
        for (y, row) in (seen.y..).zip(self.rows(seen)) {
            let columns = back.columns_in_box(y, width, height);
            let (left, right) = (columns.start.max(seen.x), columns.end.min(seen.right()));
            if left < right {
                let (u, v) = back.apply(left as f32 + 0.5, y as f32 + 0.5);
                let [u, v, du, dv] = [u, v, back.xx, back.yx].map(fixed);
                line.clear();
                line.extend((0..i64::from(right - left)).map(|step| {
                    image.pixels
                        [index(v + dv * step, image.height) * image.width + index(u + du * step, image.width)]
                }));
                lay(&mut row[(left - seen.x) as usize..(right - seen.x) as usize], line);
            }
        }
    }

    fn index(&self, area: Area) -> usize {
        (area.y - self.origin.1) as usize * self.stride() + (area.x - self.origin.0) as usize
    }
}
