//! How the pixels of a map or a grid land on a target, and which of them show there.

use crate::compose::area::Area;
use crate::compose::coord::clamp_coord;
use crate::compose::transform::Transform;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Lens {
    to_target: Transform,
    /// Whatever misses this part of the target is left out.
    reach: Area,
    /// The own pixels that may land there.
    pub visible: Area,
}

/// A picture's point `p` lands on `(x, y) + transform.apply(p)`.
#[derive(Clone, Copy)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    pub transform: Transform,
}

impl Lens {
    pub fn new(mut to_target: Transform, reach: Area) -> Self {
        if to_target.is_translation() {
            // Whole pixels keep the tiles on the quick path of each view.
            [to_target.dx, to_target.dy] = [to_target.dx, to_target.dy].map(|at| round(at) as f32);
        }
        let inverse = to_target.inverse().filter(|_| !reach.is_empty());
        let back = |inverse: Transform| {
            inverse
                .with_origin(reach.x as f32, reach.y as f32)
                .bounds(reach.width as f32, reach.height as f32)
        };
        Self { to_target, reach, visible: inverse.map(back).unwrap_or_default() }
    }

    /// Returns the lens for a part whose origin is at this point.
    pub fn with_origin(self, x: f32, y: f32) -> Self {
        Self::new(self.to_target.with_origin(x, y), self.reach)
    }

    /// Returns the own point that is in the middle of the view.
    pub fn center(self) -> [f32; 2] {
        let Area { x, y, width, height } = self.reach;
        let middle =
            |inverse: Transform| inverse.apply((x + width / 2) as f32, (y + height / 2) as f32).into();
        self.to_target.inverse().map(middle).unwrap_or_default()
    }

    /// Returns the columns and the rows that may show, of tiles that reach `overhang` pixels out of their places.
    pub fn places(self, [width, height]: [i32; 2], overhang: i32) -> [Range<i32>; 2] {
        let area = if self.visible.is_empty() { return [0..0, 0..0] } else { self.visible.inset(-overhang) };
        let range = |from: i32, to: i32, side: i32| from.div_euclid(side)..(to - 1).div_euclid(side) + 1;
        [range(area.x, area.right(), width), range(area.y, area.bottom(), height)]
    }

    /// Returns where an upright picture lands, unless it does not show.
    #[inline]
    pub fn place(self, area: Area) -> Option<Spot> {
        if area.intersection(self.visible).is_empty() {
            None
        } else if self.to_target.is_translation() {
            let (x, y) = (area.x + self.to_target.dx as i32, area.y + self.to_target.dy as i32);
            Some(Spot { x, y, transform: Transform::IDENTITY })
        } else {
            self.place_through(Transform::IDENTITY.translated(area.x, area.y), area.size())
        }
    }

    /// Works as [`Lens::place`] does, for a picture that `own` takes to the own pixels.
    pub fn place_through(self, own: Transform, (width, height): (usize, usize)) -> Option<Spot> {
        let whole = self.to_target.with_origin(own.dx, own.dy).with_axes((own.xx, own.yx), (own.xy, own.yy));
        let Transform { xx, xy, yx, yy, dx, dy } = whole;
        let (x, y) = (round(dx), round(dy));
        let shows = [xx, xy, yx, yy, dx, dy].into_iter().all(f32::is_finite)
            && !whole.bounds(width as f32, height as f32).intersection(self.reach).is_empty();
        let transform = if whole.is_translation() { Transform::IDENTITY } else { whole.translated(-x, -y) };
        shows.then_some(Spot { x, y, transform })
    }
}

pub(super) fn round(at: f32) -> i32 {
    clamp_coord((at + 0.5).floor() as i32)
}

pub(super) fn within(range: Range<i32>, bounds: Range<i32>) -> Range<i32> {
    range.start.max(bounds.start)..range.end.min(bounds.end)
}
