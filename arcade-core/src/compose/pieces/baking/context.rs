//! What the steps of baking one frame share.

use crate::assets::Picture;
use crate::compose::area::Area;
use crate::compose::color::straight;
use crate::compose::display_list::{Cels, DisplayList};
use crate::compose::pieces::images::Images;
use crate::compose::pixels::Rasterizer;
use arcade_api::Color;
use arcade_api::abi::Piece;

/// Keeping pieces apart may take this much work in a frame, in pixels. The cost of a frame does not count it.
pub const SPARE_WORK: usize = 1 << 22;
/// Copying or testing a piece counts as this many pixels.
pub const PIECE_WORK: usize = 8;

pub struct Context<'a> {
    pub images: &'a mut Images,
    pub list: &'a DisplayList,
    pub cels: &'a Cels,
    pub rasterizer: &'a mut Rasterizer,
    pub spare_work: usize,
}

impl Context<'_> {
    /// Takes `work` from what the frame has left, if there is that much.
    pub fn afford(&mut self, work: usize) -> bool {
        self.spare_work.checked_sub(work).map(|left| self.spare_work = left).is_some()
    }

    /// Returns `None` for a plain colour and for a target.
    pub fn pixels_of(&self, image: u32) -> Option<&[Color]> {
        (image > 0).then(|| self.images.pixels(&self.images.get(image), self.list, self.cels))?
    }

    pub fn lay(&mut self, picture: &mut Picture, clip: Area, piece: &Piece) {
        let entry = (piece.image > 0).then(|| self.images.get(piece.image));
        let image =
            entry.and_then(|it| Some((it.width as usize, self.images.pixels(&it, self.list, self.cels)?)));
        self.rasterizer.lay(picture, clip, piece, image);
    }

    /// Makes an image for this frame of a part of a premultiplied picture.
    pub fn add_part(&mut self, picture: &Picture, area: Area) -> u32 {
        let rows = picture.pixels.chunks(picture.width).skip(area.y as usize).take(area.height as usize);
        self.images.add_painted(area.size(), |pixels| {
            for row in rows {
                pixels.extend(row[area.x as usize..area.right() as usize].iter().copied().map(straight));
            }
        })
    }
}
