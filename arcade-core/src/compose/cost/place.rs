//! Where a command is painted, and what a picture costs there.

use super::weights;
use super::window::Window;
use crate::assets::Cel;
use crate::compose::area::Area;
use crate::compose::transform::Transform;
use std::ops::Range;

/// A sprite larger than this may have a texture to itself, so that drawing it takes a draw call.
const MAX_SHARED_SIDE: usize = 256;

/// All that the cost of drawing a cel depends on.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub size: (usize, usize),
    marks: u64,
}

impl Footprint {
    pub fn of(cel: &Cel) -> Self {
        let marks = cel.text.marks.len().max(cel.ascii.marks.len()) as u64;
        Self { size: (cel.picture.width, cel.picture.height), marks }
    }

    /// Returns the cost that the cel has even where it does not show.
    pub fn fixed_cost(self, place: Place) -> u64 {
        self.marks * if place.transform.is_some() { weights::TRANSFORMED_MARK } else { weights::MARK }
    }
}

#[derive(Clone, Copy)]
pub struct Place {
    pub window: Window,
    pub corner: (i32, i32),
    /// This has its origin at the corner, and is `None` if the command is only moved.
    pub transform: Option<Transform>,
}

impl Place {
    /// Returns the place in this window at which most of an upright picture shows.
    pub fn most_visible(self) -> Self {
        Self { corner: (self.window.whole().x, self.window.whole().y), transform: None, ..self }
    }

    /// Returns the bounds of a part that starts so many pixels into the command.
    pub fn bounds(self, (right, down): (i32, i32), (width, height): (usize, usize)) -> Area {
        match self.transform {
            None => Area::new(self.corner.0 + right, self.corner.1 + down, width as i32, height as i32),
            Some(it) => it.with_origin(right as f32, down as f32).bounds(width as f32, height as f32),
        }
    }

    /// Returns the columns and rows that may show, of a grid with items `step` apart and up to `size`.
    pub fn grid_range(
        self,
        counts: (usize, usize),
        step: (i32, i32),
        size: (usize, usize),
    ) -> [Range<usize>; 2] {
        if self.transform.is_some() {
            return [0..counts.0, 0..counts.1];
        }
        let range = |from: i32, to: i32, count: usize, step: i32, side: usize| {
            let index = |at: i32| ((at.max(0) / step) as usize).min(count);
            index(from - side as i32)..index(to + step - 1)
        };
        let reach = self.window.whole().translated(-self.corner.0, -self.corner.1);
        [
            range(reach.x, reach.right(), counts.0, step.0, size.0),
            range(reach.y, reach.bottom(), counts.1, step.1, size.1),
        ]
    }

    pub fn picture_cost(self, offset: (i32, i32), size: (usize, usize)) -> u64 {
        self.window.picture_cost(self.bounds(offset, size), self.transform)
    }

    /// Leaves out the sprite's fixed cost.
    pub fn sprite_cost(self, offset: (i32, i32), size: (usize, usize)) -> u64 {
        let shown = self.picture_cost(offset, size);
        let has_own_texture = shown > 0 && size.0.max(size.1) > MAX_SHARED_SIDE;
        shown + u64::from(has_own_texture) * weights::DRAW_CALL
    }

    pub fn cel_cost(self, cel: Footprint) -> u64 {
        self.sprite_cost((0, 0), cel.size) + cel.fixed_cost(self)
    }
}
