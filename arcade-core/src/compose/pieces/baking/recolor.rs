//! Puts each piece through an effect on colours by itself, where that looks the same as for all together.

use super::context::{Context, PIECE_WORK};
use super::layer::{Layer, Part};
use crate::assets::Picture;
use crate::compose::area::Area;
use crate::compose::color::{NO_TINT, mix, premultiplied, straight};
use crate::compose::effect::Effect;
use arcade_api::Color;
use arcade_api::abi::{Piece, PieceKind};
use std::collections::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// An image's number, and the colour that multiplies it.
type Look = (u32, Color);

/// An effect that changes each pixel by its colour alone.
#[derive(Clone, Copy)]
struct ColorEffect<'a> {
    effect: Effect,
    pairs: &'a [[Color; 2]],
    /// It is the same for equal effects.
    key: u64,
    /// Pieces overlap, and the effect would not match the colour that a translucent one makes.
    needs_solid_pieces: bool,
}

#[derive(Default)]
pub struct Recolorer {
    /// What each look has become under the effect at hand.
    looks: HashMap<Look, Look>,
    parts: Vec<Part>,
    covered: Vec<bool>,
    picture: Picture,
}

impl Recolorer {
    /// Returns false, and leaves the layer as it was, if its pieces cannot stay apart.
    pub fn try_apply(
        &mut self,
        layer: &mut Layer,
        area: Area,
        (effect, pairs): (Effect, &[[Color; 2]]),
        cx: &mut Context,
    ) -> bool {
        let (numbers, keeps_opacity) = match effect {
            Effect::Greyscale { amount } => ([1, amount, 0, 0, 0, 0], true),
            Effect::Fade { color: Color { r, g, b, a }, amount } => ([2, amount, r, g, b, a], a == 255),
            Effect::PaletteSwap { .. } => ([3, 0, 0, 0, 0, 0], pairs.iter().all(|[_, to]| to.a == 255)),
            _ => return false,
        };
        let straddles = |part: &Part| !part.is_inside(area) && !part.visible().intersection(area).is_empty();
        if layer.is_painted()
            || !cx.afford(layer.parts.len() * PIECE_WORK)
            || layer.parts.iter().any(straddles)
        {
            return false;
        }
        let is_swap = matches!(effect, Effect::PaletteSwap { .. });
        let minds_overlap = (is_swap || !keeps_opacity) && self.may_overlap(layer, cx);
        if minds_overlap && !keeps_opacity {
            return false;
        }
        let key = xxh3_64_with_seed(Color::bytes_of(pairs.as_flattened()), xxh3_64(&numbers));
        let effect = ColorEffect { effect, pairs, key, needs_solid_pieces: minds_overlap };
        self.looks.clear();
        self.parts.clear();
        for mut part in layer.parts.iter().copied() {
            if part.piece.color.a > 0 && part.is_inside(area) {
                let Some(look) = self.look_of(&part.piece, effect, cx) else { return false };
                part.piece = self.with_recolored_mesh(part.piece, effect, cx);
                (part.piece.image, part.piece.color) = look;
            }
            self.parts.push(part);
        }
        layer.parts.copy_from_slice(&self.parts);
        true
    }

    /// Returns what a plain colour becomes.
    pub fn color(&mut self, color: Color, effect: Effect, pairs: &[[Color; 2]], cx: &mut Context) -> Color {
        self.picture.pixels.clear();
        self.picture.pixels.push(premultiplied(color));
        self.finish_picture((1, 1), effect, pairs, cx);
        self.picture.pixels[0]
    }

    /// On the screen, every piece overlaps the ground.
    fn may_overlap(&mut self, layer: &Layer, cx: &mut Context) -> bool {
        let (width, height) = layer.area.size();
        if layer.is_screen || layer.parts.len() < 2 || !cx.afford(width * height / 4) {
            return layer.is_screen || layer.parts.len() >= 2;
        }
        self.covered.clear();
        self.covered.resize(width * height, false);
        layer.parts.iter().filter(|part| part.piece.color.a > 0).any(|part| {
            let area = part.visible().intersection(layer.area);
            (area.y..area.bottom()).any(|y| {
                let row = &mut self.covered[y as usize * width + area.x as usize..][..area.width as usize];
                let is_taken = row.contains(&true);
                row.fill(true);
                is_taken
            })
        })
    }

    /// A mesh whose picture is too much work gives way to the piece's form.
    fn with_recolored_mesh(&mut self, piece: Piece, effect: ColorEffect, cx: &mut Context) -> Piece {
        if piece.mesh == 0 {
            return piece;
        }
        match self.look_of(&Piece { image: piece.mesh_image, ..piece }, effect, cx) {
            Some((mesh_image, _)) => Piece { mesh_image, ..piece },
            None => Piece { mesh: 0, mesh_image: 0, mesh_height: 0.0, ..piece },
        }
    }

    fn look_of(&mut self, piece: &Piece, effect: ColorEffect, cx: &mut Context) -> Option<Look> {
        let Piece { image, color, .. } = *piece;
        if let Some(known) = self.looks.get(&(image, color)) {
            return Some(*known);
        } else if effect.needs_solid_pieces && color.a < 255 {
            return None;
        }
        let look = match effect.effect {
            Effect::Fade { color: Color { a: 0, .. }, amount } => (image, mix(color, color.alpha(0), amount)),
            // These pictures are white, so all their colour is the piece's.
            _ if image == 0 || [PieceKind::GLYPH, PieceKind::SHAPE].contains(&piece.kind) => {
                (image, self.color(color, effect.effect, effect.pairs, cx))
            }
            _ => (self.new_image((image, color), effect, cx)?, NO_TINT),
        };
        Some(*self.looks.entry((image, color)).or_insert(look))
    }

    fn new_image(&mut self, (image, tint): Look, effect: ColorEffect, cx: &mut Context) -> Option<u32> {
        let source = cx.images.get(image);
        let size = (source.width as usize, source.height as usize);
        cx.afford(size.0 * size.1).then_some(())?;
        let pixels = cx.pixels_of(image)?;
        if effect.needs_solid_pieces && pixels.iter().any(|pixel| (1..255).contains(&pixel.a)) {
            return None;
        }
        let key = xxh3_64_with_seed(Color::bytes_of(&[tint]), effect.key);
        let key = xxh3_64_with_seed(&source.id.to_le_bytes(), key);
        if source.id == 0 || !cx.images.has_generated(key) {
            self.picture.pixels.clear();
            self.picture.pixels.extend(pixels.iter().map(|pixel| premultiplied(pixel.tinted(tint))));
            self.finish_picture(size, effect.effect, effect.pairs, cx);
        }
        Some(match source.id {
            0 => cx.images.add_painted(size, |pixels| pixels.extend(&self.picture.pixels)),
            _ => cx.images.add_generated(key, size, |pixels| pixels.copy_from_slice(&self.picture.pixels)),
        })
    }

    /// Puts the premultiplied pixels of `picture` through the effect, and makes their alpha straight.
    fn finish_picture(
        &mut self,
        size: (usize, usize),
        effect: Effect,
        pairs: &[[Color; 2]],
        cx: &mut Context,
    ) {
        (self.picture.width, self.picture.height) = size;
        cx.rasterizer.apply(&mut self.picture, Area::new(0, 0, size.0 as i32, size.1 as i32), effect, pairs);
        self.picture.pixels.iter_mut().for_each(|pixel| *pixel = straight(*pixel));
    }
}
