//! The part of a target that commands can paint, and what it costs to paint one thing there.

use super::weights;
use crate::compose::area::Area;
use crate::compose::shape::{Shape, ShapeKind};
use crate::compose::transform::Transform;
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, SCREEN_HEIGHT, SCREEN_WIDTH};

/// Past this size, rounding can make a thin shape cover any part of the box around it.
const MAX_EXACT_SIDE: i32 = 1 << 16;

#[derive(Clone, Copy)]
pub struct Window {
    /// Some view may show what lies in here.
    reach: Area,
    /// No view shows more than this width and height of it at once.
    size: (i32, i32),
}

impl Window {
    pub fn of_target(width: i32, height: i32) -> Self {
        Self { reach: Area::new(0, 0, width, height), size: (width, height) }
    }

    /// A 3D camera sees past the screen's edges, and so does the menu's preview of a small game.
    pub fn of_screen(width: i32, height: i32) -> Self {
        let size = (width.max(SCREEN_WIDTH), height.max(SCREEN_HEIGHT));
        Self { reach: Area::new(width / 2 - size.0, height / 2 - size.1, 2 * size.0, 2 * size.1), size }
    }

    pub fn clipped(self, clip: Option<Area>) -> Self {
        Self { reach: clip.map_or(self.reach, |clip| clip.intersection(self.reach)), ..self }
    }

    pub fn whole(self) -> Area {
        self.reach
    }

    /// Returns the most pixels of `area` that show at once.
    pub fn pixels(self, area: Area) -> u64 {
        let (width, height) = self.visible(area);
        width * height
    }

    pub fn fill_cost(self, area: Area) -> u64 {
        match self.visible(area) {
            (0, _) => 0,
            (width, height) => weights::PIECE + (width + weights::ROW) * height,
        }
    }

    /// Returns the cost of a picture that covers `bounds`.
    pub fn picture_cost(self, bounds: Area, transform: Option<Transform>) -> u64 {
        let cost = self.fill_cost(bounds);
        let Some(Transform { xy, yx, .. }) = transform.filter(|_| cost > 0) else { return cost };
        let weight = if xy == 0.0 && yx == 0.0 { weights::SCALED_PIXEL } else { weights::TURNED_PIXEL };
        // The cell view samples the whole of each cell that the picture touches.
        let (width, height) = self.visible(bounds);
        cost + (width + CELL_WIDTH as u64) * (height + CELL_HEIGHT as u64) * (weight - 1)
    }

    /// A thin line or outline costs far less than the box around it.
    pub fn shape_cost(self, shape: Shape, transform: Transform) -> u64 {
        let (shape, transform) = shape.line_to_rect(transform);
        let bounds = transform.bounds(shape.width, shape.height);
        let (width, height) = self.visible(bounds);
        let [across, down, thickness] = [shape.width, shape.height, shape.thickness].map(f64::from);
        let own_area = if thickness > 0.0 { 2.0 * (across + down) * thickness } else { across * down };
        let [xx, xy, yx, yy] = [transform.xx, transform.xy, transform.yx, transform.yy].map(f64::from);
        // Unlike the determinant, this sum hides no area when its two terms nearly cancel.
        let stretch = (xx * yy).abs() + (xy * yx).abs();
        let is_exact = bounds.width.max(bounds.height) <= MAX_EXACT_SIDE;
        let covered = if is_exact { (own_area * stretch) as u64 } else { u64::MAX };
        let cost = covered.min(width * height) + (width + height) * weights::ROW;
        match (width, shape.is_parallelogram(), Shape::fits_a_mask(bounds)) {
            (0, ..) => 0,
            (_, true, _) => cost + weights::PIECE,
            (_, _, true) => {
                cost + weights::NEW_PICTURE + (bounds.width * bounds.height) as u64 * weights::MASK_PIXEL
            }
            _ => {
                let runs = if shape.kind == ShapeKind::Ellipse && thickness == 0.0 { 1 } else { 2 };
                cost + runs * bounds.intersection(self.reach).height as u64 * weights::PIECE
            }
        }
    }

    fn visible(self, area: Area) -> (u64, u64) {
        let Area { width, height, .. } = area.intersection(self.reach);
        (width.min(self.size.0) as u64, height.min(self.size.1) as u64)
    }
}
