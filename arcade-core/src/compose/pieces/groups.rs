//! Groups and off-screen targets in the scene view.
//!
//! Their pictures are flat, so in a world their pieces are drawn directly wherever that looks the same.

use super::batcher::{Batcher, edges};
use super::images::ImageEntry;
use crate::assets::blend;
use crate::compose::area::Area;
use crate::compose::color::NO_TINT;
use crate::compose::painter::Position;
use crate::compose::transform::Transform;
use arcade_api::Color;
use arcade_api::abi::{Edges, EffectKind, Pass, PassFlags, Piece, PieceForm, PieceKind};

/// A group may recolour this many pictures, since each takes a target.
const MAX_RECOLORED: usize = 64;
/// A frame may recolour this many pixels, and a small picture counts as one of the second size.
const MAX_RECOLORED_PIXELS: usize = 1 << 20;
const MIN_RECOLORED_PIXELS: usize = 64 * 64;
const COLOR_EFFECTS: [EffectKind; 3] = [EffectKind::FADE, EffectKind::GREYSCALE, EffectKind::PALETTE_SWAP];
const SPATIAL_EFFECTS: [EffectKind; 2] = [EffectKind::BLUR, EffectKind::PIXELATE];

/// Draws an off-screen target. A whole world that a game has drawn off the screen first stays a world.
pub fn add_target(batcher: &mut Batcher, position: Position, image: u32, tint: Color) {
    let source = batcher.images.get(image);
    let size = (source.width as f32, source.height as f32);
    let Some(piece) = batcher.piece(PieceKind::PIXELS, position.transform(), size, tint) else { return };
    let (width, height) = (piece.across[0] as i32, piece.down[1] as i32);
    let covers = |x, y| covers_most_of_world(batcher, Area::new(x, y, width, height));
    // A target's pieces are copied only once, since the cost of a frame counts them only once.
    let is_a_world = tint.a == 255
        && matches!(position, Position::At(x, y) if covers(x, y))
        && !batcher.inlined.contains(&image);
    let mut passes = batcher.passes.iter().filter(|pass| pass.target == image);
    match is_a_world.then(|| (passes.next(), passes.next())) {
        Some((Some(only), None)) if only.count > 0 => {
            batcher.inlined.push(image);
            let parts = &batcher.pieces[only.first as usize..][..only.count as usize];
            let parts = parts.iter().take(batcher.remaining());
            let tinted = parts.map(|part| Piece { color: part.color.tinted(tint), ..*part });
            batcher.pending.extend(tinted.map(|part| translated(part, piece.corner, piece.clip)));
        }
        _ => batcher.pending.push(Piece { image, ..piece }),
    }
}

/// Puts the pending pieces from `start` on, which are a group that covers `area`, through its effects.
pub fn apply_effects(batcher: &mut Batcher, effects: &[Pass], area: Area, start: usize) {
    // A shader must get the same picture as in the pixel view, with nothing of what lies beneath.
    if effects.iter().any(|pass| pass.effect == EffectKind::SHADER) {
        return flatten(batcher, effects, area, start);
    }
    let all_are = |kinds: &[EffectKind]| effects.iter().all(|pass| kinds.contains(&pass.effect));
    let (beneath, group) = batcher.pending.split_at(start);
    let is_backdrop = |piece: &Piece| piece.image == 0 && piece.form == PieceForm::FLAT;
    let is_alone = beneath.is_empty() || (all_are(&SPATIAL_EFFECTS) && beneath.iter().all(is_backdrop));
    if is_alone && batcher.pass.flags.has(PassFlags::FIRST) && covers_most_of_world(batcher, area) {
        return filter_world(batcher, effects, area);
    }
    let keeps_forms = batcher.is_world() && all_are(&COLOR_EFFECTS) && group.iter().any(stands);
    // A solid takes no opacity from its picture, so a fade to nothing goes into the pieces' colours.
    let (fades, recolors): (Vec<Pass>, Vec<Pass>) =
        effects.iter().partition(|pass| pass.effect == EffectKind::FADE && pass.color.a == 0);
    if !(keeps_forms && (recolors.is_empty() || try_recolor(batcher, &recolors, start))) {
        return flatten(batcher, effects, area, start);
    }
    let opacity: f32 = fades.iter().map(|pass| 1.0 - pass.amount).product();
    for piece in &mut batcher.pending[start..] {
        piece.color.a = (f32::from(piece.color.a) * opacity).round() as u8;
    }
}

fn stands(piece: &Piece) -> bool {
    piece.form != PieceForm::FLAT || piece.mesh != 0
}

/// Returns the part of a piece's colour that goes into its recoloured picture, and the part that it keeps.
fn split_color(piece: &Piece) -> (Color, Color) {
    match stands(piece) {
        true => (piece.color.alpha(255), NO_TINT.alpha(piece.color.a)),
        false => (piece.color, NO_TINT),
    }
}

fn covers_most_of_world(batcher: &Batcher, area: Area) -> bool {
    let pixels = |area: Area| i64::from(area.width) * i64::from(area.height);
    batcher.is_world() && pixels(area.intersection(batcher.area)) * 2 >= pixels(batcher.area)
}

/// The screen must stay opaque, so what would become transparent takes the screen's colour.
fn filter_world(batcher: &mut Batcher, effects: &[Pass], area: Area) {
    for pass in effects {
        for swap in &mut batcher.swaps[pass.first_swap as usize..][..pass.swap_count as usize] {
            swap.to = blend(Color::NIGHT, swap.to);
        }
        batcher.filter(Pass { color: blend(Color::NIGHT, pass.color), ..*pass }, area);
    }
}

/// Gives each piece a picture that has been through the effects. Returns false if that takes too many.
fn try_recolor(batcher: &mut Batcher, effects: &[Pass], start: usize) -> bool {
    let mut variants: Vec<(u32, Color)> = Vec::new();
    let of_piece = |piece: &Piece| {
        let (color, _) = split_color(piece);
        (piece.mesh != 0).then_some((piece.mesh_image, color)).into_iter().chain([(piece.image, color)])
    };
    for variant in batcher.pending[start..].iter().flat_map(of_piece) {
        if !variants.contains(&variant) {
            variants.push(variant);
        }
        if variants.len() > MAX_RECOLORED {
            return false;
        }
    }
    let pixels = |&(image, _): &(u32, Color)| {
        let entry = (image > 0).then(|| batcher.images.get(image));
        entry.map_or(0, |entry| entry.width as usize * entry.height as usize).max(MIN_RECOLORED_PIXELS)
    };
    let recolored = batcher.recolored + variants.iter().map(pixels).sum::<usize>();
    if recolored > MAX_RECOLORED_PIXELS {
        return false;
    }
    batcher.recolored = recolored;
    let white = batcher.images.add_generated(0, (1, 1), |pixels| pixels.fill(NO_TINT));
    let first_target = batcher.images.entries().len() as u32 + 1;
    for &(image, color) in &variants {
        let target = batcher.images.add_copy(if image == 0 { white } else { image });
        let clip = edges_of(batcher.images.get(target));
        let (across, down) = ([clip.right, 0.0], [0.0, clip.bottom]);
        batcher.pieces.push(Piece { image, color, across, down, clip, ..Piece::default() });
        paint_through_effects(batcher, effects, (target, clip), batcher.pieces.len() - 1);
    }
    for piece in &mut batcher.pending[start..] {
        let (color, kept) = split_color(piece);
        let target_for =
            |image| first_target + variants.iter().take_while(|own| **own != (image, color)).count() as u32;
        (piece.image, piece.color) = (target_for(piece.image), kept);
        if piece.mesh != 0 {
            piece.mesh_image = target_for(piece.mesh_image);
        }
    }
    true
}

/// Replaces the group's pieces with one flat picture of them.
pub fn flatten(batcher: &mut Batcher, effects: &[Pass], area: Area, start: usize) {
    if area.is_empty() {
        return batcher.pending.truncate(start);
    }
    // An empty row on top keeps the odd rows odd, for the effects that darken those.
    let has_rows = effects.iter().any(|pass| [EffectKind::SCANLINES, EffectKind::CRT].contains(&pass.effect));
    let top = if has_rows { area.y & 1 } else { 0 };
    let (clip, first) = (edges(Area { x: 0, y: top, ..area }), batcher.pieces.len());
    let area = Area { y: area.y - top, height: area.height + top, ..area };
    let shift = [-area.x as f32, -area.y as f32];
    batcher.pieces.extend(batcher.pending.drain(start..).map(|piece| translated(piece, shift, clip)));
    let image = batcher.images.add_target(area.size());
    paint_through_effects(batcher, effects, (image, clip), first);
    let transform = Transform::IDENTITY.translated(area.x, area.y);
    let piece = batcher.piece(PieceKind::PIXELS, transform, (clip.right, clip.bottom), NO_TINT);
    batcher.pending.extend(piece.map(|piece| Piece { image, ..piece }));
}

/// Paints the pieces from `first` on into an area of `target`, and puts that through the effects.
fn paint_through_effects(
    batcher: &mut Batcher,
    effects: &[Pass],
    (target, area): (u32, Edges),
    first: usize,
) {
    let (first, count) = (first as u32, (batcher.pieces.len() - first) as u32);
    batcher.passes.push(Pass { target, area, first, count, ..Pass::default() });
    batcher.passes.extend(effects.iter().map(|pass| Pass { target, area, ..*pass }));
}

fn edges_of(image: ImageEntry) -> Edges {
    edges(Area::new(0, 0, image.width as i32, image.height as i32))
}

/// Moves a piece by so many pixels, and lets it show only inside `clip`.
pub fn translated(piece: Piece, [right, down]: [f32; 2], clip: Edges) -> Piece {
    let clip = Edges {
        left: clip.left.max(piece.clip.left + right),
        top: clip.top.max(piece.clip.top + down),
        right: clip.right.min(piece.clip.right + right),
        bottom: clip.bottom.min(piece.clip.bottom + down),
    };
    Piece { corner: [piece.corner[0] + right, piece.corner[1] + down], clip, ..piece }
}
