//! The scene view: everything becomes a piece, which is a picture or a colour on a parallelogram.

mod forms;
mod groups;
mod images;
mod things;

use super::{Area, Cels, Effect, Frame, Transform};
use arcade_api::Color;
use arcade_api::abi::{Edges, EffectKind, Pass, PassFlags, Piece, PieceKind, SceneImage, Swap};
use images::Images;

/// The rest are dropped. Only tiles and shapes can make so many.
const MAX_PIECES: usize = 1 << 20;

/// A frame in the scene view. The pixels of its images last as long as it does.
pub struct Listing<'a> {
    pub size: (usize, usize),
    pub passes: &'a [Pass],
    pub pieces: &'a [Piece],
    pub images: &'a [SceneImage],
    pub swaps: &'a [Swap],
}

#[derive(Default)]
pub struct Pieces {
    passes: Vec<Pass>,
    /// They come after all others, though a group's are made in between.
    screen_passes: Vec<Pass>,
    pieces: Vec<Piece>,
    images: Images,
    swaps: Vec<Swap>,
    /// For each of the frame's own passes, its image.
    targets: Vec<u32>,
    /// The pass that is being gathered, its area and its pieces.
    pass: Pass,
    area: Area,
    pending: Vec<Piece>,
    clip: Area,
    /// Its area, and where in `pending` it starts.
    group: Option<(Area, usize)>,
    group_effects: Vec<Pass>,
}

impl Pieces {
    pub fn paint<'a>(&'a mut self, frame: &'a Frame, cels: &'a Cels) -> Listing<'a> {
        self.passes.clear();
        self.pieces.clear();
        self.images.clear();
        self.swaps.clear();
        self.targets.clear();
        frame.paint(cels, self);
        self.flush();
        self.passes.append(&mut self.screen_passes);
        let Self { passes, pieces, swaps, .. } = self;
        Listing { size: frame.area().size(), passes, pieces, images: &self.images.list, swaps }
    }

    fn is_world(&self) -> bool {
        self.pass.flags.has(PassFlags::WORLD)
    }

    fn start(&mut self, target: u32, area: Area, flags: PassFlags) {
        self.flush();
        let focus = [area.x as f32 + area.width as f32 / 2.0, area.y as f32 + area.height as f32 / 2.0];
        (self.pass, self.area) = (Pass { flags, target, area: edges(area), focus, ..Pass::default() }, area);
    }

    /// Makes a pass of what is pending. A world has its first even if that is empty.
    fn flush(&mut self) {
        if !self.pending.is_empty() || self.pass.flags.has(PassFlags::FIRST) {
            let (first, count) = (self.pieces.len() as u32, self.pending.len() as u32);
            self.pieces.append(&mut self.pending);
            self.push(Pass { first, count, ..self.pass });
            self.pass.flags = self.pass.flags.without(PassFlags::FIRST);
        }
    }

    fn push(&mut self, pass: Pass) {
        if pass.target == 0 { &mut self.screen_passes } else { &mut self.passes }.push(pass);
    }

    /// Follows what is pending with a pass that has no pieces.
    fn filter(&mut self, step: Pass, area: Area) {
        self.flush();
        let Pass { flags, target, focus, .. } = self.pass;
        self.push(Pass { flags: flags | step.flags, target, focus, area: edges(area), ..step });
    }

    /// Where a piece must reach to be kept. A camera in perspective sees beyond the screen.
    fn reach(&self) -> Area {
        let Area { x, y, width, height } = self.clip;
        match self.is_world() && self.clip == self.area {
            true => Area::new(x - width / 2, y - height / 2, width * 2, height * 2),
            false => self.clip,
        }
    }

    /// A plain piece of this size, unless nothing of it would show.
    fn piece(
        &self,
        kind: PieceKind,
        place: Transform,
        (width, height): (f32, f32),
        color: Color,
    ) -> Option<Piece> {
        let (reach, has_room) = (self.reach(), self.pieces.len() + self.pending.len() < MAX_PIECES);
        (has_room && !place.bounds(width, height).within(reach).is_empty()).then(|| Piece {
            kind,
            color,
            corner: [place.dx, place.dy],
            across: [place.xx * width, place.yx * width],
            down: [place.xy * height, place.yy * height],
            clip: edges(reach),
            ..Piece::default()
        })
    }

    fn step_for(&mut self, effect: Effect, pairs: &[[Color; 2]]) -> Pass {
        let share = |amount: u8| f32::from(amount) / 255.0;
        let (kind, amount) = match effect {
            Effect::Blur { radius } => (EffectKind::BLUR, radius.into()),
            Effect::Fade { amount, .. } => (EffectKind::FADE, share(amount)),
            Effect::Greyscale { amount } => (EffectKind::GREYSCALE, share(amount)),
            Effect::PaletteSwap { .. } => (EffectKind::PALETTE_SWAP, 0.0),
            Effect::Pixelate { side } => (EffectKind::PIXELATE, side.into()),
            Effect::Scanlines { amount } => (EffectKind::SCANLINES, share(amount)),
            Effect::Crt => (EffectKind::CRT, 0.0),
        };
        let color = if let Effect::Fade { color, .. } = effect { color } else { Color::NONE };
        let (first_swap, swap_count) = (self.swaps.len() as u32, pairs.len() as u32);
        self.swaps.extend(pairs.iter().map(|&[from, to]| Swap { from, to }));
        Pass { effect: kind, amount, color, first_swap, swap_count, ..Pass::default() }
    }
}

fn edges(area: Area) -> Edges {
    Edges {
        left: area.x as f32,
        top: area.y as f32,
        right: area.right() as f32,
        bottom: area.bottom() as f32,
    }
}

/// The piece so many pixels further, and showing only inside `clip`.
fn moved(piece: Piece, [right, down]: [f32; 2], clip: Edges) -> Piece {
    let clip = Edges {
        left: clip.left.max(piece.clip.left + right),
        top: clip.top.max(piece.clip.top + down),
        right: clip.right.min(piece.clip.right + right),
        bottom: clip.bottom.min(piece.clip.bottom + down),
    };
    Piece { corner: [piece.corner[0] + right, piece.corner[1] + down], clip, ..piece }
}
