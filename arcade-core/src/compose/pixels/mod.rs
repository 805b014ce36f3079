//! The pixel view.

mod blur;
mod effects;
mod quad;
mod sheet;

use super::frame::NO_TINT;
use super::painter::{Painter, Spot};
use super::{Area, Cels, Effect, Form, Frame, Shape};
use crate::assets::{Cel, Font, Picture};
use crate::text;
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH};
use blur::Blur;
use sheet::{Alpha, Image, Sheet};
use std::mem::swap;

/// It keeps all its memory from one frame to the next.
#[derive(Default)]
pub struct Pixels {
    /// The screen. While a pass or a group is painted, that takes its place.
    pub picture: Picture,
    /// Text leaves only its background.
    pub(super) without_glyphs: bool,
    origin: (i32, i32),
    clip: Area,
    passes: Vec<Picture>,
    group: Picture,
    clip_outside_group: Area,
    line: Vec<Color>,
    blur: Blur,
}

impl Pixels {
    pub fn paint(&mut self, frame: &Frame, cels: &Cels) {
        self.passes.resize_with(frame.passes.len().max(self.passes.len()), Picture::default);
        frame.paint(cels, self);
    }

    fn blank(&mut self, width: usize, height: usize, color: Color) {
        (self.picture.width, self.picture.height) = (width, height);
        self.picture.pixels.clear();
        self.picture.pixels.resize(width * height, color);
    }

    fn sheet(&mut self) -> Sheet<'_> {
        Sheet::new(&mut self.picture, self.origin, self.clip)
    }

    fn draw(&mut self, spot: Spot, image: Image, tint: Color) {
        Sheet::new(&mut self.picture, self.origin, self.clip).draw(spot, image, tint, &mut self.line);
    }
}

impl Painter for Pixels {
    fn begin(&mut self, pass: Option<usize>, width: usize, height: usize) {
        if let Some(pass) = pass {
            swap(&mut self.picture, &mut self.passes[pass]);
        }
        self.blank(width, height, if pass.is_some() { Color::NONE } else { Color::NIGHT });
    }

    fn end_pass(&mut self, pass: usize) {
        swap(&mut self.picture, &mut self.passes[pass]);
    }

    fn begin_group(&mut self, area: Area) {
        swap(&mut self.picture, &mut self.group);
        (self.clip_outside_group, self.clip, self.origin) = (self.clip, area, (area.x, area.y));
        self.blank(area.width as usize, area.height as usize, Color::NONE);
    }

    fn end_group(&mut self) {
        swap(&mut self.picture, &mut self.group);
        let (spot, group) = (Spot::At(self.origin.0, self.origin.1), std::mem::take(&mut self.group));
        (self.clip, self.origin) = (self.clip_outside_group, (0, 0));
        self.draw(spot, Image::of(&group, Alpha::Premultiplied), NO_TINT);
        self.group = group;
    }

    fn clip(&mut self, area: Area) {
        self.clip = area;
    }

    fn erase(&mut self) {
        let area = self.clip;
        self.sheet().rows(area).for_each(|row| row.fill(Color::NONE));
    }

    fn effect(&mut self, effect: Effect, pairs: &[[Color; 2]]) {
        self.apply(effect, pairs);
    }

    fn cel(&mut self, spot: Spot, cel: &Cel, tint: Color) {
        self.draw(
            spot,
            Image::of(&cel.picture, if cel.opaque { Alpha::Opaque } else { Alpha::Straight }),
            tint,
        );
    }

    fn text(&mut self, spot: Spot, words: &str, color: Color, background: Color) {
        const WIDTH: usize = CELL_WIDTH as usize;
        const HEIGHT: usize = CELL_HEIGHT as usize;
        if background.a > 0 {
            let width = (text::columns(words) * WIDTH) as f32;
            self.shape(
                spot,
                Shape { form: Form::Rect, width, height: HEIGHT as f32, thickness: 0.0 },
                background,
            );
        }
        if self.without_glyphs {
            return;
        }
        let mut column = 0;
        for (character, cells) in words.chars().filter_map(text::glyph) {
            let spot = spot.part(column * CELL_WIDTH, 0);
            column += cells as i32;
            if character == ' '
                || spot.transform().bounds(WIDTH as f32, HEIGHT as f32).within(self.clip).is_empty()
            {
                continue;
            }
            let ink =
                |bits: u8| std::array::from_fn(|x| if bits & (0x80 >> x) != 0 { color } else { Color::NONE });
            let rows: [[Color; WIDTH]; HEIGHT] = Font::shared().glyph(character).map(ink);
            let glyph =
                Image { width: WIDTH, height: HEIGHT, pixels: rows.as_flattened(), alpha: Alpha::Straight };
            self.draw(spot, glyph, NO_TINT);
        }
    }

    fn fill(&mut self, area: Area, color: Color) {
        self.sheet().fill(area, color);
    }

    fn shape(&mut self, spot: Spot, shape: Shape, color: Color) {
        shape.cover(spot.transform(), self.clip, |y, columns| {
            self.fill(Area::new(columns.start, y, columns.len() as i32, 1), color);
        });
    }

    fn pixels(&mut self, spot: Spot, width: usize, pixels: &[Color], tint: Color) {
        let height = pixels.len().checked_div(width).unwrap_or(0);
        let opaque = pixels.iter().fold(255, |least, pixel| least & pixel.a) == 255;
        let (pixels, alpha) =
            (&pixels[..width * height], if opaque { Alpha::Opaque } else { Alpha::Straight });
        self.draw(spot, Image { width, height, pixels, alpha }, tint);
    }

    fn target(&mut self, spot: Spot, pass: usize, tint: Color) {
        let texture = std::mem::take(&mut self.passes[pass]);
        self.draw(spot, Image::of(&texture, Alpha::Premultiplied), tint);
        self.passes[pass] = texture;
    }
}
