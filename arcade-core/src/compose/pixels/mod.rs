//! The pixel view.

mod blur;
mod effects;
mod quad;
mod rasterizer;
mod surface;

pub use rasterizer::Rasterizer;

use super::area::Area;
use super::color::{NO_TINT, straight};
use super::display_list::Cels;
use super::effect::Effect;
use super::frame::Frame;
use super::limits::MAX_PASS_PIXELS;
use super::painter::{Bitmap, Painter, Position, paint_shaded};
use super::shading::{Shading, StandIns};
use super::shape::{Shape, ShapeKind};
use crate::assets::{Cel, Font, Picture};
use crate::text;
use arcade_api::Color;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, ShaderCall};
use blur::Blur;
use std::mem::swap;
use surface::{Alpha, Image, PixelSurface};

/// Paints frames as pixels, and keeps all its memory from one frame to the next.
#[derive(Default)]
pub struct PixelPainter {
    /// The screen. While a pass or a group is painted, its texture is swapped in here.
    pub picture: Picture,
    /// If this is set, text leaves only its background.
    without_glyphs: bool,
    origin: (i32, i32),
    clip: Area,
    passes: Vec<Picture>,
    group: Picture,
    clip_outside_group: Area,
    scratch: Vec<Color>,
    blur: Blur,
}

impl PixelPainter {
    pub(super) fn without_glyphs() -> Self {
        Self { without_glyphs: true, ..Self::default() }
    }

    pub fn paint(&mut self, frame: &Frame, cels: &Cels) {
        self.paint_shaded(frame, cels, &mut StandIns);
    }

    pub fn paint_shaded(&mut self, frame: &Frame, cels: &Cels, shading: &mut dyn Shading) {
        // Each pass keeps the most memory that it has had, which could add up over many frames.
        if self.passes.iter().map(|pass| pass.pixels.capacity()).sum::<usize>() > 2 * MAX_PASS_PIXELS {
            self.passes.clear();
        }
        self.passes.resize_with(frame.list.passes.len().max(self.passes.len()), Picture::default);
        let calls = &frame.list.shader_calls;
        paint_shaded(frame, cels, self, &mut |this, call| this.shade(&calls[call as usize], shading));
    }

    /// Returns false, and changes nothing, if the shader has not run.
    fn shade(&mut self, call: &ShaderCall, shading: &mut dyn Shading) -> bool {
        let (area, mut surface) = (self.clip, PixelSurface::new(&mut self.picture, self.origin, self.clip));
        self.scratch.clear();
        surface.rows(area).for_each(|row| self.scratch.extend_from_slice(row));
        let has_run = shading.apply(call, area.size(), &mut self.scratch);
        if has_run {
            let shaded = self.scratch.chunks(area.width as usize);
            surface.rows(area).zip(shaded).for_each(|(row, new)| row.copy_from_slice(new));
        }
        has_run
    }

    /// Returns a transparent picture with the cels that `draw` paints on it.
    pub(super) fn paint_alone(
        area: Area,
        draw: impl FnOnce(&mut dyn FnMut(Position, &Cel, Color)),
    ) -> Picture {
        let mut painter = Self { clip: area, ..Self::default() };
        painter.reset(area.size().0, area.size().1, Color::NONE);
        draw(&mut |position, cel, tint| painter.cel(position, cel, tint));
        painter
            .picture
            .pixels
            .iter_mut()
            .filter(|pixel| pixel.a < 255)
            .for_each(|pixel| *pixel = straight(*pixel));
        painter.picture
    }

    fn reset(&mut self, width: usize, height: usize, color: Color) {
        (self.picture.width, self.picture.height) = (width, height);
        self.picture.pixels.clear();
        self.picture.pixels.resize(width * height, color);
    }

    fn surface(&mut self) -> PixelSurface<'_> {
        PixelSurface::new(&mut self.picture, self.origin, self.clip)
    }

    fn draw(&mut self, position: Position, image: Image, tint: Color) {
        PixelSurface::new(&mut self.picture, self.origin, self.clip).draw(
            position,
            image,
            tint,
            &mut self.scratch,
        );
    }
}

impl Painter for PixelPainter {
    fn begin(&mut self, pass: Option<usize>, width: usize, height: usize) {
        if let Some(pass) = pass {
            swap(&mut self.picture, &mut self.passes[pass]);
        }
        self.reset(width, height, if pass.is_some() { Color::NONE } else { Color::NIGHT });
    }

    fn end_pass(&mut self, pass: usize) {
        swap(&mut self.picture, &mut self.passes[pass]);
    }

    fn begin_group(&mut self, area: Area) {
        swap(&mut self.picture, &mut self.group);
        (self.clip_outside_group, self.clip, self.origin) = (self.clip, area, (area.x, area.y));
        self.reset(area.width as usize, area.height as usize, Color::NONE);
    }

    fn end_group(&mut self) {
        swap(&mut self.picture, &mut self.group);
        let (position, group) = (Position::At(self.origin.0, self.origin.1), std::mem::take(&mut self.group));
        (self.clip, self.origin) = (self.clip_outside_group, (0, 0));
        self.draw(position, Image::of(&group, Alpha::Premultiplied), NO_TINT);
        self.group = group;
    }

    fn clip(&mut self, area: Area) {
        self.clip = area;
    }

    fn erase(&mut self) {
        let area = self.clip;
        self.surface().rows(area).for_each(|row| row.fill(Color::NONE));
    }

    fn effect(&mut self, effect: Effect, pairs: &[[Color; 2]]) {
        let mut surface = PixelSurface::new(&mut self.picture, self.origin, self.clip);
        effects::apply(&mut surface, effect, pairs, &mut self.blur, &mut self.scratch);
    }

    fn cel(&mut self, position: Position, cel: &Cel, tint: Color) {
        self.draw(
            position,
            Image::of(&cel.picture, if cel.opaque { Alpha::Opaque } else { Alpha::Straight }),
            tint,
        );
    }

    fn has_text_in_cells(&self) -> bool {
        self.without_glyphs
    }

    fn text(&mut self, position: Position, line: &str, color: Color, background: Color) {
        const WIDTH: usize = CELL_WIDTH as usize;
        const HEIGHT: usize = CELL_HEIGHT as usize;
        if background.a > 0 {
            let width = (text::columns(line) * WIDTH) as f32;
            self.shape(
                position,
                Shape { kind: ShapeKind::Rect, width, height: HEIGHT as f32, thickness: 0.0 },
                background,
            );
        }
        if self.without_glyphs {
            return;
        }
        let mut column = 0;
        for (character, cells) in line.chars().filter_map(text::glyph) {
            let position = position.offset(column * CELL_WIDTH, 0);
            column += cells as i32;
            if character == ' '
                || position.transform().bounds(WIDTH as f32, HEIGHT as f32).intersection(self.clip).is_empty()
            {
                continue;
            }
            let mut rows = [[Color::NONE; WIDTH]; HEIGHT];
            for (row, mut bits) in rows.iter_mut().zip(Font::shared().glyph(character)) {
                while bits != 0 {
                    row[WIDTH - 1 - bits.trailing_zeros() as usize] = color;
                    bits &= bits - 1;
                }
            }
            let glyph =
                Image { width: WIDTH, height: HEIGHT, pixels: rows.as_flattened(), alpha: Alpha::Straight };
            self.draw(position, glyph, NO_TINT);
        }
    }

    fn fill(&mut self, area: Area, color: Color) {
        self.surface().fill(area, color);
    }

    fn shape(&mut self, position: Position, shape: Shape, color: Color) {
        shape.rasterize(position.transform(), self.clip, |y, columns| {
            self.fill(Area::new(columns.start, y, columns.len() as i32, 1), color);
        });
    }

    fn bitmap(&mut self, position: Position, bitmap: Bitmap, tint: Color) {
        let (Bitmap { width, pixels, .. }, height) = (bitmap, bitmap.height());
        let opaque = pixels.iter().fold(255, |all, pixel| all & pixel.a) == 255;
        let (pixels, alpha) =
            (&pixels[..width * height], if opaque { Alpha::Opaque } else { Alpha::Straight });
        self.draw(position, Image { width, height, pixels, alpha }, tint);
    }

    fn target(&mut self, position: Position, pass: usize, tint: Color) {
        let texture = std::mem::take(&mut self.passes[pass]);
        self.draw(position, Image::of(&texture, Alpha::Premultiplied), tint);
        self.passes[pass] = texture;
    }
}
