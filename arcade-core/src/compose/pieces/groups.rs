//! Groups and off-screen targets. Their pictures are flat, so in a world their pieces are taken out
//! again wherever that looks the same.

use super::{Pieces, edges, moved};
use crate::assets::blend;
use crate::compose::frame::NO_TINT;
use crate::compose::painter::Spot;
use crate::compose::{Area, Transform};
use arcade_api::Color;
use arcade_api::abi::{EffectKind, Pass, PassFlags, Piece, PieceForm, PieceKind, SceneImage};

/// Each of them takes a target.
const MAX_RECOLORED: usize = 64;
const RECOLORING: [EffectKind; 3] = [EffectKind::FADE, EffectKind::GREYSCALE, EffectKind::PALETTE_SWAP];
const SMEARING: [EffectKind; 2] = [EffectKind::BLUR, EffectKind::PIXELATE];

impl Pieces {
    /// A whole world that a game has drawn off the screen first is still a world.
    pub(super) fn show_target(&mut self, piece: Piece, spot: Spot) {
        let mut passes = self.passes.iter().filter(|pass| pass.target == piece.image);
        let size = (piece.across[0] as i32, piece.down[1] as i32);
        match (spot, passes.next(), passes.next()) {
            (Spot::At(x, y), Some(only), None)
                if piece.color.a == 255
                    && only.count > 0
                    && self.is_most_of_the_world(Area::new(x, y, size.0, size.1)) =>
            {
                let room = super::MAX_PIECES.saturating_sub(self.pieces.len() + self.pending.len());
                let parts = self.pieces[only.first as usize..][..only.count as usize].iter().take(room);
                let tinted = parts.map(|part| Piece { color: part.color.tinted(piece.color), ..*part });
                self.pending.extend(tinted.map(|part| moved(part, piece.corner, piece.clip)));
            }
            _ => self.pending.push(piece),
        }
    }

    /// Puts what is pending from `start` on through the group's effects.
    pub(super) fn settle_group(&mut self, area: Area, start: usize) {
        let all_are =
            |kinds: &[EffectKind]| self.group_effects.iter().all(|step| kinds.contains(&step.effect));
        let (beneath, own) = self.pending.split_at(start);
        let is_backdrop = |piece: &Piece| piece.image == 0 && piece.form == PieceForm::FLAT;
        let is_alone = beneath.is_empty() || (all_are(&SMEARING) && beneath.iter().all(is_backdrop));
        if is_alone && self.pass.flags.has(PassFlags::FIRST) && self.is_most_of_the_world(area) {
            self.filter_the_world(area);
        } else if self.is_world()
            && all_are(&RECOLORING)
            && own.iter().any(|piece| piece.form != PieceForm::FLAT)
            && self.recolor(start)
        {
        } else if area.is_empty() {
            self.pending.truncate(start);
        } else {
            let (sheet, first) = (edges(Area { x: 0, y: 0, ..area }), self.pieces.len());
            let shift = [-area.x as f32, -area.y as f32];
            self.pieces.extend(self.pending.drain(start..).map(|piece| moved(piece, shift, sheet)));
            let image = self.images.add(0, area.size(), None);
            self.paint_through_effects(image, first);
            let place = Transform::NONE.moved(area.x, area.y);
            let piece = self.piece(PieceKind::PIXELS, place, (sheet.right, sheet.bottom), NO_TINT);
            self.pending.extend(piece.map(|piece| Piece { image, ..piece }));
        }
    }

    fn is_most_of_the_world(&self, area: Area) -> bool {
        let pixels = |area: Area| i64::from(area.width) * i64::from(area.height);
        self.is_world() && pixels(area.within(self.area)) * 2 >= pixels(self.area)
    }

    /// The screen must stay opaque, so what would become transparent takes its colour.
    fn filter_the_world(&mut self, area: Area) {
        for index in 0..self.group_effects.len() {
            let step = self.group_effects[index];
            for swap in &mut self.swaps[step.first_swap as usize..][..step.swap_count as usize] {
                swap.to = blend(Color::NIGHT, swap.to);
            }
            self.filter(Pass { color: blend(Color::NIGHT, step.color), ..step }, area);
        }
    }

    /// Gives each piece a picture that has been through the effects, unless that takes too many.
    fn recolor(&mut self, start: usize) -> bool {
        let mut looks: Vec<(u32, Color)> = Vec::new();
        for look in self.pending[start..].iter().map(|piece| (piece.image, piece.color)) {
            if !looks.contains(&look) {
                looks.push(look);
            }
            if looks.len() > MAX_RECOLORED {
                return false;
            }
        }
        let plain = self.images.made(0, (1, 1), |pixels| pixels.fill(NO_TINT));
        let first_target = self.images.list.len() as u32 + 1;
        for &(image, color) in &looks {
            let source @ SceneImage { width, height, .. } =
                self.images.list[if image == 0 { plain } else { image } as usize - 1];
            let clip = edges(Area::new(0, 0, width as i32, height as i32));
            let (across, down) = ([clip.right, 0.0], [0.0, clip.bottom]);
            self.pieces.push(Piece { image, color, across, down, clip, ..Piece::default() });
            self.images.list.push(source);
            self.paint_through_effects(self.images.list.len() as u32, self.pieces.len() - 1);
        }
        for piece in &mut self.pending[start..] {
            let look = looks.iter().take_while(|look| **look != (piece.image, piece.color)).count();
            (piece.image, piece.color) = (first_target + look as u32, NO_TINT);
        }
        true
    }

    /// Paints the pieces from `first` on into `target`, and puts that through the group's effects.
    fn paint_through_effects(&mut self, target: u32, first: usize) {
        let SceneImage { width, height, .. } = self.images.list[target as usize - 1];
        let area = edges(Area::new(0, 0, width as i32, height as i32));
        let (first, count) = (first as u32, (self.pieces.len() - first) as u32);
        self.passes.push(Pass { target, area, first, count, ..Pass::default() });
        self.passes.extend(self.group_effects.iter().map(|step| Pass { target, area, ..*step }));
    }
}
