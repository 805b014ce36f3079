//! Flattens a frame's layers into one picture.

use super::blend::Blend;
use super::document::{Depth, Document, Frame, Image, Palette, Tilemap};
use super::plan::{Area, Plan, Source};
use crate::assets::Picture;
use arcade_api::Color;

struct Renderer<'a> {
    depth: Depth,
    palette: &'a Palette,
    /// Aseprite exports indexed colour as it is, unless the palette changes. Indexes cannot be blended, so
    /// each pixel replaces the one below.
    keeps_indexes: bool,
}

/// What a cel or a group does to a pixel.
enum Ink {
    Nothing,
    Color(Color),
    Erase,
}

pub fn render(document: &Document, frame: &Frame) -> Picture {
    let &Document { width, height, depth, .. } = document;
    let has_background = document.layers.iter().any(|layer| layer.is_background && layer.is_shown);
    let (paper, keeps_indexes) = match depth {
        // A background layer shows the colour of the transparent index.
        Depth::Indexed { transparent } => {
            (frame.palette[usize::from(transparent)].filter(|_| has_background), !document.palette_changes)
        }
        _ => (None, false),
    };
    let renderer = Renderer { depth, palette: &frame.palette, keeps_indexes };
    let canvas = Area { columns: 0..width, rows: 0..height };
    let pixels = renderer.draw(&Plan::of(document, frame), &canvas, paper.unwrap_or(Color::NONE));
    Picture { width, height, pixels }
}

impl Renderer<'_> {
    /// Returns the pixels of `area`, which holds those of all the steps.
    fn draw(&self, plan: &Plan, area: &Area, paper: Color) -> Vec<Color> {
        let mut pixels = vec![paper; area.pixels()];
        let index = |area: &Area, x: usize, y: usize| {
            (y - area.rows.start) * area.columns.len() + x - area.columns.start
        };
        for step in &plan.0 {
            let group = match &step.source {
                Source::Group(plan) => self.draw(plan, &step.area, Color::NONE),
                Source::Cel(_) => Vec::new(),
            };
            for y in step.area.rows.clone() {
                for x in step.area.columns.clone() {
                    let ink = match step.source {
                        Source::Cel(cel) => {
                            self.ink(&cel.image, (x as i64 - cel.x) as usize, (y as i64 - cel.y) as usize)
                        }
                        Source::Group(_) => Ink::of(group[index(&step.area, x, y)]),
                    };
                    self.lay(&mut pixels[index(area, x, y)], ink, step.blend);
                }
            }
        }
        pixels
    }

    fn lay(&self, pixel: &mut Color, ink: Ink, blend: Blend) {
        *pixel = match ink {
            Ink::Nothing => return,
            Ink::Color(color) if self.keeps_indexes => color,
            Ink::Color(color) => blend.apply(*pixel, color),
            Ink::Erase => Color::NONE,
        };
    }

    fn ink(&self, image: &Image, x: usize, y: usize) -> Ink {
        match image {
            Image::Pixels(grid) => self.pixel(&grid.bytes, y * grid.width + x),
            Image::Tiles(tilemap) => self.tile_pixel(tilemap, x, y),
        }
    }

    fn tile_pixel(&self, tilemap: &Tilemap, x: usize, y: usize) -> Ink {
        let Tilemap { map, tileset, .. } = tilemap;
        let (width, height) = (tileset.tiles.width, tileset.tiles.height);
        let tile = u32::from_le_bytes(map.bytes.as_chunks().0[y / height * map.width + x / width]);
        let id = (tile & tilemap.id).unbounded_shr(tilemap.id.trailing_zeros()) as usize;
        if tile == if tileset.zero_is_empty { 0 } else { u32::MAX } {
            return Ink::Nothing;
        }
        let x = if tile & tilemap.x_flip != 0 { width - 1 - x % width } else { x % width };
        let y = if tile & tilemap.y_flip != 0 { height - 1 - y % height } else { y % height };
        let (x, y) = if tile & tilemap.diagonal_flip != 0 { (y, x) } else { (x, y) };
        // An oblong tile does not fill its place once it is flipped diagonally, and Aseprite clears the rest.
        if x >= width || y >= height {
            return Ink::Erase;
        }
        self.pixel(&tileset.tiles.bytes, (id * height + y).saturating_mul(width).saturating_add(x))
    }

    fn pixel(&self, bytes: &[u8], index: usize) -> Ink {
        match bytes.chunks_exact(self.depth.bytes()).nth(index) {
            Some(&[r, g, b, a]) => Ink::of(Color { r, g, b, a }),
            Some(&[grey, a]) => Ink::of(Color { r: grey, g: grey, b: grey, a }),
            Some(&[index]) if self.depth != (Depth::Indexed { transparent: index }) => {
                self.palette[usize::from(index)].map_or(Ink::Nothing, Ink::Color)
            }
            _ => Ink::Nothing,
        }
    }
}

impl Ink {
    fn of(color: Color) -> Self {
        if color.a == 0 { Self::Nothing } else { Self::Color(color) }
    }
}
