//! Collects pieces into passes.

use super::images::Images;
use crate::compose::area::Area;
use crate::compose::effect::Effect;
use crate::compose::span::Span;
use crate::compose::transform::Transform;
use arcade_api::Color;
use arcade_api::abi::{Edges, EffectKind, Pass, PassFlags, Piece, PieceKind, Swap};

/// Pieces past this limit are dropped. Only tiles and shapes can make so many.
const MAX_PIECES: usize = 1 << 20;

#[derive(Default)]
pub struct Batcher {
    pub passes: Vec<Pass>,
    /// The screen's passes go after all others, though a group's are made in between.
    screen_passes: Vec<Pass>,
    pub pieces: Vec<Piece>,
    pub images: Images,
    pub swaps: Vec<Swap>,
    /// The open pass, with its area and its pieces so far.
    pub pass: Pass,
    pub area: Area,
    pub pending: Vec<Piece>,
    pub clip: Area,
    /// The targets whose pieces have been copied into the world.
    pub inlined: Vec<u32>,
    /// The work of the frame's recoloured pictures so far, in pixels.
    pub recolored: usize,
}

impl Batcher {
    pub fn begin_frame(&mut self) {
        self.passes.clear();
        self.pieces.clear();
        self.images.clear();
        self.swaps.clear();
        self.inlined.clear();
        self.recolored = 0;
    }

    pub fn end_frame(&mut self) {
        self.flush();
        self.passes.append(&mut self.screen_passes);
    }

    pub fn is_world(&self) -> bool {
        self.pass.flags.has(PassFlags::WORLD)
    }

    /// Returns how many more pieces the frame may have.
    pub fn remaining(&self) -> usize {
        MAX_PIECES.saturating_sub(self.pieces.len() + self.pending.len())
    }

    pub fn begin_pass(&mut self, target: u32, area: Area, flags: PassFlags) {
        self.flush();
        let focus = [area.x as f32 + area.width as f32 / 2.0, area.y as f32 + area.height as f32 / 2.0];
        (self.pass, self.area) = (Pass { flags, target, area: edges(area), focus, ..Pass::default() }, area);
    }

    /// Makes a pass of the pending pieces. A world gets its first pass even if that is empty.
    pub fn flush(&mut self) {
        if !self.pending.is_empty() || self.pass.flags.has(PassFlags::FIRST) {
            let (first, count) = (self.pieces.len() as u32, self.pending.len() as u32);
            self.pieces.append(&mut self.pending);
            self.push(Pass { first, count, ..self.pass });
            self.pass.flags = self.pass.flags.without(PassFlags::FIRST);
        }
    }

    /// Follows the pending pieces with a pass that has none, and only changes what is in `area`.
    pub fn filter(&mut self, filter: Pass, area: Area) {
        self.flush();
        let Pass { flags, target, focus, .. } = self.pass;
        self.push(Pass { flags: flags | filter.flags, target, focus, area: edges(area), ..filter });
    }

    /// Returns the area that a piece must touch to be kept. A camera in perspective sees beyond the screen.
    pub fn cull_area(&self) -> Area {
        match self.is_world() && self.clip == self.area {
            true => self.clip.seen_in_perspective(),
            false => self.clip,
        }
    }

    /// Returns a piece of this size with no image, or `None` if nothing of it would show.
    pub fn piece(
        &self,
        kind: PieceKind,
        transform: Transform,
        (width, height): (f32, f32),
        color: Color,
    ) -> Option<Piece> {
        let cull_area = self.cull_area();
        (self.remaining() > 0 && !transform.bounds(width, height).intersection(cull_area).is_empty()).then(
            || Piece {
                kind,
                color,
                corner: [transform.dx, transform.dy],
                across: [transform.xx * width, transform.yx * width],
                down: [transform.xy * height, transform.yy * height],
                clip: edges(cull_area),
                ..Piece::default()
            },
        )
    }

    /// Returns a pass that applies `effect`, and is yet to be given a target and an area.
    pub fn effect_pass(&mut self, effect: Effect, pairs: &[[Color; 2]]) -> Pass {
        let fraction = |amount: u8| f32::from(amount) / 255.0;
        let (kind, amount) = match effect {
            Effect::Blur { radius } => (EffectKind::BLUR, radius.into()),
            Effect::Fade { amount, .. } => (EffectKind::FADE, fraction(amount)),
            Effect::Greyscale { amount } => (EffectKind::GREYSCALE, fraction(amount)),
            Effect::PaletteSwap { .. } => (EffectKind::PALETTE_SWAP, 0.0),
            Effect::Pixelate { side } => (EffectKind::PIXELATE, side.into()),
            Effect::Scanlines { amount } => (EffectKind::SCANLINES, fraction(amount)),
            Effect::Crt => (EffectKind::CRT, 0.0),
            Effect::Shader { .. } => (EffectKind::default(), 0.0),
        };
        let color = if let Effect::Fade { color, .. } = effect { color } else { Color::NONE };
        let (first_swap, swap_count) = (self.swaps.len() as u32, pairs.len() as u32);
        self.swaps.extend(pairs.iter().map(|&[from, to]| Swap { from, to }));
        Pass { effect: kind, amount, color, first_swap, swap_count, ..Pass::default() }
    }

    fn push(&mut self, pass: Pass) {
        if pass.target == 0 { &mut self.screen_passes } else { &mut self.passes }.push(pass);
    }
}

pub fn edges(area: Area) -> Edges {
    Edges {
        left: area.x as f32,
        top: area.y as f32,
        right: area.right() as f32,
        bottom: area.bottom() as f32,
    }
}

pub fn area_of(Edges { left, top, right, bottom }: Edges) -> Area {
    Area::new(left as i32, top as i32, (right - left) as i32, (bottom - top) as i32)
}

/// Undoes [`Batcher::effect_pass`], but for the colours of a palette swap.
pub fn effect_of(pass: &Pass) -> Option<Effect> {
    let (pixels, amount) = (pass.amount as u8, (pass.amount * 255.0).round() as u8);
    Some(match pass.effect {
        EffectKind::BLUR => Effect::Blur { radius: pixels },
        EffectKind::FADE => Effect::Fade { color: pass.color, amount },
        EffectKind::GREYSCALE => Effect::Greyscale { amount },
        EffectKind::PALETTE_SWAP => Effect::PaletteSwap { pairs: Span(0, 0) },
        EffectKind::PIXELATE => Effect::Pixelate { side: pixels },
        EffectKind::SCANLINES => Effect::Scanlines { amount },
        EffectKind::CRT => Effect::Crt,
        _ => return None,
    })
}
