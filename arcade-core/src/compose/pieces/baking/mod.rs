//! Bakes a scene's effects and targets into its pieces, for a lib that leaves them to the core.
//!
//! Pieces stay apart wherever that gives the same picture. What is left is painted as the pixel view would.

mod context;
mod layer;
mod recolor;

use super::batcher::{Batcher, area_of, edges, effect_of};
use super::groups::translated;
use crate::compose::area::Area;
use crate::compose::color::NO_TINT;
use crate::compose::display_list::Cels;
use crate::compose::effect::Effect;
use crate::compose::frame::Frame;
use crate::compose::pixels::Rasterizer;
use crate::compose::transform::Transform;
use arcade_api::Color;
use arcade_api::abi::{Pass, PassFlags, Piece, PieceKind};
use context::{Context, PIECE_WORK, SPARE_WORK};
use layer::{Layer, Part};
use recolor::Recolorer;
use std::collections::HashMap;
use std::mem::take;
use xxhash_rust::xxh3::xxh3_64;

/// Each layer keeps the most memory that it has had, so all are dropped once that adds up to this.
const MAX_KEPT_BYTES: usize = 128 << 20;

/// Keeps its buffers from one frame to the next.
#[derive(Default)]
pub struct Baker {
    layers: Layers,
    rasterizer: Rasterizer,
    recolorer: Recolorer,
    /// The screen's new passes. The first is for the ground, where an effect has changed its colour.
    passes: Vec<Pass>,
    pairs: Vec<[Color; 2]>,
}

/// The screen and the targets, by the numbers of their images.
#[derive(Default)]
struct Layers {
    all: Vec<Layer>,
    indices: HashMap<u32, usize>,
}

impl Baker {
    /// Leaves `batcher` with only passes of pieces onto the screen, and the images that those show.
    pub fn bake(&mut self, batcher: &mut Batcher, frame: &Frame, cels: &Cels) {
        let Batcher { passes, pieces, swaps, images, .. } = batcher;
        let rasterizer = &mut self.rasterizer;
        let cx = &mut Context { images, list: &frame.list, cels, rasterizer, spare_work: SPARE_WORK };
        self.layers.begin_frame(frame.area());
        self.passes.clear();
        self.passes.push(Pass { area: edges(frame.area()), ..Pass::default() });
        for pass in &*passes {
            let index = self.layers.index_of(pass.target, cx);
            let mut layer = take(&mut self.layers.all[index]);
            if layer.is_screen {
                let Pass { flags, area, focus, .. } = *pass;
                self.passes.push(Pass { flags, area, focus, ..Pass::default() });
            }
            let area = area_of(pass.area).intersection(layer.area);
            let place = Part { piece: Piece::default(), pass: self.passes.len() - 1, pass_area: area };
            for piece in &pieces[pass.first as usize..][..pass.count as usize] {
                self.layers.draw(&mut layer, Part { piece: *piece, ..place }, cx);
            }
            if pass.flags.has(PassFlags::ERASE) {
                erase(&mut layer, area, cx);
            } else if let Some(effect) = effect_of(pass).filter(|_| !area.is_empty()) {
                let swaps = &swaps[pass.first_swap as usize..][..pass.swap_count as usize];
                self.pairs.clear();
                self.pairs.extend(swaps.iter().map(|swap| [swap.from, swap.to]));
                apply(&mut layer, place, (effect, &self.pairs), &mut self.recolorer, cx);
            }
            self.layers.all[index] = layer;
        }
        self.write_screen(batcher);
    }

    fn write_screen(&self, batcher: &mut Batcher) {
        let Batcher { passes, pieces, swaps, images, .. } = batcher;
        passes.clear();
        pieces.clear();
        swaps.clear();
        let mut parts = self.layers.all[0].parts.iter().peekable();
        for (index, pass) in self.passes.iter().enumerate() {
            let first = pieces.len() as u32;
            pieces.extend(std::iter::from_fn(|| Some(parts.next_if(|part| part.pass == index)?.piece)));
            let count = pieces.len() as u32 - first;
            passes.extend((count > 0 || pass.flags.has(PassFlags::FIRST)).then_some(Pass {
                first,
                count,
                ..*pass
            }));
        }
        images.keep_only_those_of(pieces);
    }
}

impl Layers {
    fn begin_frame(&mut self, screen: Area) {
        if self.all.iter().map(Layer::bytes).sum::<usize>() > MAX_KEPT_BYTES {
            self.all.clear();
        }
        self.indices.clear();
        self.add(0, screen);
    }

    fn index_of(&mut self, target: u32, cx: &Context) -> usize {
        self.indices.get(&target).copied().unwrap_or_else(|| {
            let image = cx.images.get(target);
            self.add(target, Area::new(0, 0, image.width as i32, image.height as i32))
        })
    }

    fn add(&mut self, target: u32, area: Area) -> usize {
        let index = self.indices.len();
        self.all.resize_with(self.all.len().max(index + 1), Layer::default);
        self.all[index].reset(area, target == 0);
        *self.indices.entry(target).or_insert(index)
    }

    /// Adds a part. In place of a target it adds that target's own parts, or else its picture.
    fn draw(&mut self, onto: &mut Layer, part: Part, cx: &mut Context) {
        let piece = part.piece;
        if piece.image == 0 || !cx.images.is_target(piece.image) {
            return onto.parts.push(part);
        }
        let Some(index) = self.indices.get(&piece.image) else { return };
        let source = &mut self.all[*index];
        let transform = Transform::of_piece(&piece, source.area.width as f32, source.area.height as f32);
        let can_copy = transform.whole_move().is_some() && piece.color.a == 255 && !source.is_painted();
        if can_copy && !source.was_copied && cx.afford(source.parts.len() * PIECE_WORK) {
            source.was_copied = true;
            let copies = source.parts.iter().filter(|own| !own.visible().is_empty()).map(|own| {
                let tinted = Piece { color: own.piece.color.tinted(piece.color), ..own.piece };
                Part { piece: translated(tinted, piece.corner, piece.clip), ..part }
            });
            onto.parts.extend(copies.filter(|copy| !area_of(copy.piece.clip).is_empty()));
        } else {
            onto.parts.push(Part { piece: Piece { image: source.image(cx), ..piece }, ..part });
        }
    }
}

fn erase(layer: &mut Layer, area: Area, cx: &mut Context) {
    if area == layer.area { layer.reset(area, false) } else { Rasterizer::erase(layer.picture(cx), area) }
}

/// Puts the area of `place` through an effect. Any new piece goes into the pass of `place`.
fn apply(
    layer: &mut Layer,
    place: Part,
    (effect, pairs): (Effect, &[[Color; 2]]),
    recolorer: &mut Recolorer,
    cx: &mut Context,
) {
    let area = place.pass_area;
    let over_area = |kind, image, color| {
        let (corner, clip) = ([area.x as f32, area.y as f32], edges(area));
        let (across, down) = ([area.width as f32, 0.0], [0.0, area.height as f32]);
        Part { piece: Piece { kind, image, color, corner, across, down, clip, ..Piece::default() }, ..place }
    };
    match effect {
        // The screen is opaque, so these two are the same as a translucent piece over it.
        Effect::Fade { color, amount } if layer.is_screen && color.a == 255 => {
            layer.parts.push(over_area(PieceKind::SHAPE, 0, color.alpha(amount)));
        }
        Effect::Scanlines { amount } if layer.is_screen => {
            layer.parts.push(over_area(PieceKind::SHAPE, odd_rows(area, cx), Color::NONE.alpha(amount)));
        }
        _ if recolorer.try_apply(layer, area, (effect, pairs), cx) => {
            if layer.is_screen {
                let color = recolorer.color(Color::NIGHT, effect, pairs, cx);
                layer.parts.insert(0, Part { pass: 0, ..over_area(PieceKind::SHAPE, 0, color) });
            }
        }
        _ => {
            let is_screen = layer.is_screen;
            let picture = layer.picture(cx);
            cx.rasterizer.apply(picture, area, effect, pairs);
            if is_screen {
                let patch = over_area(PieceKind::PIXELS, cx.add_part(picture, area), NO_TINT);
                layer.cover(patch, cx.afford(layer.parts.len() * PIECE_WORK));
            }
        }
    }
}

/// Returns an image one pixel wide, which is white in the odd rows of the screen.
fn odd_rows(area: Area, cx: &mut Context) -> u32 {
    let first = usize::from(area.y % 2 == 0);
    let key = xxh3_64([first as i32, area.height].map(i32::to_le_bytes).as_flattened());
    cx.images.add_generated(key, (1, area.height as usize), |pixels| {
        pixels.iter_mut().skip(first).step_by(2).for_each(|pixel| *pixel = NO_TINT);
    })
}
