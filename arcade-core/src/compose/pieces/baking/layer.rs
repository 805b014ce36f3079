//! What has been drawn onto the screen or a target so far, as pieces and, where need be, as pixels.

use super::context::Context;
use crate::assets::Picture;
use crate::compose::area::Area;
use crate::compose::pieces::batcher::area_of;
use crate::compose::transform::Transform;
use arcade_api::Color;
use arcade_api::abi::Piece;

/// A piece that shows no target, with the pass that it is drawn in.
#[derive(Clone, Copy)]
pub struct Part {
    pub piece: Piece,
    /// On the screen, this is the index of its pass among the new ones.
    pub pass: usize,
    pub pass_area: Area,
}

impl Part {
    /// Returns the pixels that it may paint.
    pub fn visible(&self) -> Area {
        let bounds = Transform::of_piece(&self.piece, 1.0, 1.0).bounds(1.0, 1.0);
        bounds.intersection(area_of(self.piece.clip)).intersection(self.pass_area)
    }

    /// A world's pieces beyond the screen count as inside whatever covers the world.
    pub fn is_inside(&self, area: Area) -> bool {
        let covers = |inner: Area| !inner.is_empty() && inner.intersection(area) == inner;
        covers(self.pass_area) || covers(self.visible())
    }
}

#[derive(Default)]
pub struct Layer {
    pub area: Area,
    pub is_screen: bool,
    pub parts: Vec<Part>,
    /// A target's pieces are copied only once, since the cost of a frame counts them only once.
    pub was_copied: bool,
    picture: Picture,
    /// Once the picture has been begun, this many of the parts are in it.
    painted: Option<usize>,
    /// The finished picture of a target has this number.
    image: Option<u32>,
}

impl Layer {
    /// Empties it, and keeps its memory.
    pub fn reset(&mut self, area: Area, is_screen: bool) {
        self.parts.clear();
        (self.area, self.is_screen) = (area, is_screen);
        (self.was_copied, self.painted, self.image) = (false, None, None);
    }

    /// Returns the bytes that it keeps.
    pub fn bytes(&self) -> usize {
        self.picture.pixels.capacity() * size_of::<Color>() + self.parts.capacity() * size_of::<Part>()
    }

    /// Returns whether it has a picture. A target's parts then no longer tell how it looks.
    pub fn is_painted(&self) -> bool {
        self.painted.is_some()
    }

    /// Returns the premultiplied picture of all that has been drawn.
    pub fn picture(&mut self, cx: &mut Context) -> &mut Picture {
        let Self { picture, area, .. } = self;
        if self.painted.is_none() {
            (picture.width, picture.height) = area.size();
            picture.pixels.clear();
            let ground = if self.is_screen { Color::NIGHT } else { Color::NONE };
            picture.pixels.resize(picture.width * picture.height, ground);
        }
        for part in &self.parts[self.painted.replace(self.parts.len()).unwrap_or(0)..] {
            cx.lay(picture, part.visible().intersection(*area), &part.piece);
        }
        picture
    }

    /// Returns the image of a target that is finished.
    pub fn image(&mut self, cx: &mut Context) -> u32 {
        let image = self.image.unwrap_or_else(|| {
            self.picture(cx);
            cx.add_part(&self.picture, self.area)
        });
        *self.image.insert(image)
    }

    /// Adds a part that the picture shows already. With `drops_covered`, it replaces those inside its pass.
    pub fn cover(&mut self, patch: Part, drops_covered: bool) {
        if drops_covered {
            self.parts.retain(|part| !part.is_inside(patch.pass_area));
        }
        self.parts.push(patch);
        self.painted = Some(self.parts.len());
    }
}
